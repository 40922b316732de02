// A player's level, in words.

/** @import { Opponent, Schemas } from "../types.js" */
import { counted, opponentName } from "./labels.js";
import { chance, lost } from "./study.js";

/** @typedef {Schemas["Level"]} Level */

const HANDS_THAT_COUNT = "against the computer, in matches with no hint or undo";

/**
 * The level as one short line: "Club player: 52% to beat Careful".
 * @param {Level} level
 */
export function tellLevel(level) {
  if (level.chance !== null) return `${bandName(level)}: ${chance(level.chance)} to beat Careful`;
  if (level.pending >= level.hands_to_go) return "The coach has yet to go over your hands";
  return `${counted(level.hands_to_go, level.hands ? "more hand" : "hand")} without help to find your level`;
}

/** @param {Level} level */
export function bandName({ band, provisional }) {
  return provisional ? `${band} (provisional)` : String(band);
}

/** @param {Level} level One with too few hands. */
export function tellNoLevel({ hands, hands_to_go }) {
  const toGo = counted(hands_to_go, hands ? "more hand" : "hand");
  return `Your level is your chance of beating Careful. To find it, play ${toGo} ${HANDS_THAT_COUNT}.`;
}

/** @param {Level} level */
export function tellBasis({ hands, provisional, hands_to_go }) {
  const settling = provisional ? ` It is provisional for ${counted(hands_to_go, "more hand")}.` : "";
  return `An estimate from your last ${hands} hands ${HANDS_THAT_COUNT}. It allows for whom you played.${settling}`;
}

/**
 * @param {Level} level
 * @param {Opponent[]} opponents
 */
export function tellEvenMatch({ even_match }, opponents) {
  return `${opponentName(opponents, String(even_match))} would give you the most even match.`;
}

/**
 * @param {Schemas["LevelChange"]} change
 * @param {Opponent[]} opponents
 */
export function tellChange({ better, opponent, before, now, kinds }, opponents) {
  const shifts = kinds.map(
    (kind) =>
      `${kind.title}: ${lost(kind.now)} points lost a hand, ${better ? "down" : "up"} from ${lost(kind.before)}.`,
  );
  const cause = shifts.length > 0 ? shifts.join(" ") : "No one kind of error accounts for it.";
  const moved = `your hands against ${opponentName(opponents, opponent)} went from ${chance(before)} to ${chance(now)}`;
  return `${better ? "Better" : "Lower"} than last month: the level of ${moved}. ${cause}`;
}
