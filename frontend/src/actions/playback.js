// Takes in each new snapshot of the game, and plays out, one at a time, the moves that the table hasn't shown yet.

/** @import { Match, Snapshot } from "../data/types.js" */
import { isSameMatch } from "../data/index.js";
import { PACE_MS } from "../settings.js";
import { playEffect } from "../sound/index.js";
import { state, update } from "../state.js";
import { isHandOver } from "../table/position.js";
import { opponentName } from "../words/labels.js";
import { tellLatest, tellLayout, tellMoves, tellNextStep, tellScore, tellUpcard } from "../words/narration.js";
import { openReview } from "./reviews.js";
import { announce } from "./speech.js";

const EVERY_MOVE = Number.POSITIVE_INFINITY;
const TAKEN_BACK = "Your move was taken back.";
const PANELS_OF_A_TURN = ["declare", "confirm"];
const PANELS_OF_A_MATCH = [...PANELS_OF_A_TURN, "coach", "review", "result", "score-sheet", "check-deal"];

/** @type {number | undefined} */
let timer;

/** @param {Snapshot} snapshot */
export function receive(snapshot) {
  const [before, after] = [state.game.table, snapshot.table];
  update({ game: snapshot });
  if (!after || !before || !isSameMatch(before.match, after.match) || hasLostHands(before.match, after.match)) {
    if (before || after) sitDown(after?.match);
  } else if (before.match.version !== after.match.version) {
    advance(before.match, after.match);
  }
}

/**
 * A server that was set back to a backup may reopen a hand that had finished.
 * @param {Match} before
 * @param {Match} after
 */
function hasLostHands(before, after) {
  return after.hands.length < before.hands.length;
}

export function skipPlayback() {
  clearTimeout(timer);
  update({ shownMoves: EVERY_MOVE });
}

/** @param {Match | undefined} match */
function sitDown(match) {
  skipPlayback();
  update({ analyses: {}, replay: null });
  clearAway(PANELS_OF_A_MATCH);
  if (match && !isHandOver(match) && afterOwnMoves(match) === 0) deal(match);
}

/**
 * @param {Match} before
 * @param {Match} after
 */
function advance(before, after) {
  clearAway(PANELS_OF_A_TURN);
  const isNewHand = after.hand_number !== before.hand_number;
  if (isNewHand && afterOwnMoves(after) === 0) {
    deal(after);
    return;
  }
  if (!isNewHand && after.moves.length < before.moves.length) {
    skipPlayback();
    if (!state.replay) update({ remark: `${TAKEN_BACK} ${tellNextStep(after, nameIn(after))}` });
    announce(TAKEN_BACK, tellLayout(after), tellUpcard(after), ...outlook(after));
    return;
  }
  announce(tellMoves(after.moves.slice(isNewHand ? 0 : before.moves.length), nameIn(after)), ...outlook(after));
  show(after, afterOwnMoves(after));
}

/**
 * How many moves to show at once. The player's own are never played out, even those made on another device.
 * @param {Match} match
 */
function afterOwnMoves({ moves }) {
  return moves.findLastIndex((move) => move.seat === "you") + 1;
}

/** @param {string[]} stale The panels that would now be about something else. */
function clearAway(stale) {
  const isHeld = state.selected && state.game.table?.match.cards.includes(state.selected);
  const panels = state.panels.filter((panel) => !stale.includes(panel.name));
  update({ panels, hint: null, remark: null, selected: isHeld ? state.selected : null });
}

/** @param {Match} match */
function deal(match) {
  update({ selected: null });
  playEffect("deal");
  const opening = tellMoves(match.moves, nameIn(match));
  announce(`Hand ${match.hand_number}.`, tellLayout(match), opening, tellUpcard(match), ...outlook(match));
  show(match, 0);
}

/**
 * @param {Match} match
 * @param {number} count
 */
function show(match, count) {
  clearTimeout(timer);
  update({ shownMoves: count });
  const pace = PACE_MS[state.settings.speed];
  const next = match.moves[count];
  if (next) {
    const showNext = () => {
      playEffect(next.action);
      show(match, count + 1);
    };
    timer = setTimeout(showNext, count === 0 ? 1.5 * pace : pace);
  } else if (isHandOver(match)) {
    timer = setTimeout(() => finish(match), 1.5 * pace);
  }
}

/** @param {Match} match */
function finish(match) {
  const result = match.hands.find((hand) => hand.number === match.hand_number);
  if (!result || state.demo || state.replay) return;
  if (result.winner) playEffect(result.winner === "you" ? "win" : "lose");
  if (state.panels.length === 0) openReview(match.hand_number);
}

/** @param {Match} match */
function outlook(match) {
  const opponent = nameIn(match);
  const ending = isHandOver(match) ? [tellLatest(match, opponent), tellScore(match, opponent)] : [];
  return [...ending, tellNextStep(match, opponent)];
}

/** @param {Match} match */
function nameIn(match) {
  return opponentName(state.game.opponents, match.opponent);
}
