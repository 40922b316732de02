// Choosing, starting, resuming and restarting a match.

/**
 * @import { Choice, Save } from "../data/types.js"
 * @import { State } from "../state.js"
 */
import { hasEnded } from "../data/index.js";
import { NUMBER_ADVICE, readNumber } from "../match-number.js";
import { game, state, update } from "../state.js";
import { ask, closeAllPanels, openPanel, report } from "./panels.js";

/** @param {Partial<State["draft"]>} changes */
export function changeDraft(changes) {
  update({ draft: { ...state.draft, ...changes } });
}

export function openNewMatch() {
  const match = state.game.table?.match;
  if (match) changeDraft({ opponent: match.opponent, mode: match.mode });
  openPanel({ name: "new-match" });
}

/**
 * The unfinished save that Play would resume.
 * @param {State} current
 */
export function draftedSave({ draft, game: { saves } }) {
  const number = draft.mode === "numbered" ? readNumber(draft.number) : null;
  return saves.find(
    ({ match }) =>
      match.opponent === draft.opponent && match.mode === draft.mode && match.number === number && !hasEnded(match),
  );
}

export function startDraft() {
  const { opponent, mode } = state.draft;
  const number = mode === "numbered" ? readNumber(state.draft.number) : null;
  if (mode === "numbered" && !number) report(NUMBER_ADVICE);
  else start({ opponent, mode, number });
}

/** @param {Choice} choice */
export function start(choice) {
  return openMatch("choice", () => game.start(choice));
}

/**
 * @param {NonNullable<State["opening"]>} opening
 * @param {() => Promise<import("../data/types.js").Result<unknown>>} command
 */
export async function openMatch(opening, command) {
  if (state.opening) return;
  update({ opening, warning: null });
  const result = await command();
  update({ opening: null });
  if (result.ok || result.code === "queued") closeAllPanels();
  else report(result.message);
}

/** @param {Save} save */
export function resume({ slot }) {
  game.resume(slot);
  closeAllPanels();
}

export function askToRestart(save = state.game.table) {
  if (!save) return;
  const deals = save.match.mode === "numbered" ? "the same deals" : "new deals";
  ask({
    title: "Restart this match?",
    text: `The score and the clock go back to zero, with ${deals}. An unfinished match sets no record.`,
    verb: "Restart",
    onConfirm: () => {
      game.resume(save.slot);
      openMatch("choice", () => game.play({ action: "restart" }));
    },
  });
}
