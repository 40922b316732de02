// The coach's help during a hand. Using it marks the match as assisted.

import { isSameMatch } from "../data/index.js";
import { game, state, update } from "../state.js";
import { hintObstacle, undoObstacle } from "../table/obstacles.js";
import { closeAllPanels, openPanel, report, topPanel, updatePanel } from "./panels.js";
import { skipPlayback } from "./playback.js";
import { refuse } from "./speech.js";
import { send } from "./turn.js";

export function openCoach() {
  if (isCoachOffered(state)) openPanel({ name: "coach" });
}

/** @param {import("../state.js").State} current A Ranked match has only the card tracker. */
export function isCoachOffered({ game: { table }, settings }) {
  return table !== null && (table.match.mode !== "ranked" || settings.tracker);
}

export async function askForHint() {
  const save = state.game.table;
  if (!save) return;
  const obstacle = hintObstacle(save);
  updatePanel("coach", { message: obstacle ?? undefined, isThinking: !obstacle });
  if (obstacle) return;
  skipPlayback();
  const result = await game.hint();
  updatePanel("coach", { isThinking: false });
  const match = state.game.table?.match;
  if (!match || !isSameMatch(match, save.match)) return;
  if (!result.ok) {
    report(result.message);
    return;
  }
  if (match.version !== save.match.version) return;
  const hint = result.value.options;
  const { action, card } = hint[0].move;
  update({ hint, remark: null, selected: action === "draw" ? null : card });
}

/** Until the match has had help, the key only opens Coach, which says what an undo costs. */
export function undoByKey() {
  const match = state.game.table?.match;
  if (match?.mode === "ranked") refuse("A Ranked match has no undo.");
  else if (match?.assisted) undo();
  else openCoach();
}

export function undo() {
  const save = state.game.table;
  if (!save) return;
  const obstacle = undoObstacle(save);
  if (obstacle) {
    (topPanel() ? report : refuse)(obstacle);
    return;
  }
  closeAllPanels();
  send({ action: "undo" });
}
