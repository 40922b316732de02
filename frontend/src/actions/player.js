// What belongs to the player rather than to a match: records, statistics, the name, and the saves as a whole.

/** @import { Save } from "../data/types.js" */
import { game, state } from "../state.js";
import { matchName } from "../words/labels.js";
import { ask, closeAllPanels, openPanel, report, topPanel, updatePanel } from "./panels.js";

function likelyOpponent() {
  return state.game.table?.match.opponent ?? state.draft.opponent;
}

export async function openStatistics() {
  openPanel({ name: "statistics", opponent: likelyOpponent() });
  const result = await game.stats();
  updatePanel("statistics", result.ok ? { results: result.value } : { message: result.message });
}

export async function openRecords(opponent = likelyOpponent()) {
  openPanel({ name: "records", opponent });
  game.refreshBests();
  const result = await game.leaderboard(opponent);
  const panel = topPanel();
  if (panel?.name !== "records" || panel.opponent !== opponent) return;
  if (!result.ok) report(result.message);
  else {
    const message = result.value.fresh ? undefined : "No connection: these are the Top 10s as last seen.";
    updatePanel("records", { board: result.value.board, message });
  }
}

/** @param {string} name */
export async function rename(name) {
  if (!name.trim()) {
    report("Type a name first.");
    return;
  }
  const result = await game.rename(name);
  report(result.ok ? `The Top 10s now show you as ${state.game.name}.` : result.message);
}

export function askToErase() {
  ask({
    title: "Erase everything?",
    text: "Your matches, records and name are deleted, from this browser and from the server. It can’t be undone.",
    verb: "Erase",
    onConfirm: async () => {
      const result = await game.eraseMe();
      if (result.ok) closeAllPanels();
      report(result.ok ? "Your matches and records have been erased." : result.message);
    },
  });
}

/** @param {Save} save */
export function askToDelete({ slot, match }) {
  ask({
    title: "Delete this save?",
    text: `${matchName(state.game.opponents, match)} will be gone. Records stay.`,
    verb: "Delete",
    onConfirm: () => game.deleteSave(slot),
  });
}

export function exportSaves() {
  const { filename, text } = game.exportSaves();
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  URL.revokeObjectURL(href);
  report(`Exported as ${filename}. Keep it private.`);
}

/** @param {File} file */
export async function importSaves(file) {
  const result = await game.importSaves(file);
  report(result.ok ? result.value.message : result.message);
}
