// The coach's help during a hand. Using it marks the match as assisted.

import { game, state, update } from "../state.js";
import { hintObstacle, undoObstacle } from "../table/obstacles.js";
import { closeAllPanels, openPanel, report, updatePanel } from "./panels.js";
import { skipPlayback } from "./playback.js";
import { refuse } from "./speech.js";

export function openCoach() {
  if (isCoachOffered(state)) openPanel({ name: "coach" });
}

/** @param {import("../state.js").State} current A Ranked match has only the card tracker. */
export function isCoachOffered({ game: { table }, settings }) {
  return table !== null && (table.match.mode !== "ranked" || settings.tracker);
}

/** @param {import("../state.js").State} current The hint for the position at the table, if one was given. */
export function currentHint({ hint, game: { table } }) {
  return hint && hint.version === table?.match.version && !table.outbox ? hint.options : null;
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
  if (state.game.table?.slot !== save.slot) return;
  if (!result.ok) {
    report(result.message);
    return;
  }
  update({ hint: { version: save.match.version, options: result.value.options } });
  const best = currentHint(state)?.[0].move;
  if (best && best.action !== "draw") update({ selected: best.card, remark: null });
}

export async function undo() {
  const save = state.game.table;
  if (!save) return;
  const obstacle = undoObstacle(save);
  if (obstacle) {
    report(obstacle);
    return;
  }
  closeAllPanels();
  const result = await game.play({ action: "undo" });
  if (!result.ok && result.code !== "queued") refuse(result.message);
}
