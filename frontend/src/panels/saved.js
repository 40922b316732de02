/** @import { Opponent, Save } from "../data/types.js" */
import { resume } from "../actions/matches.js";
import { askToDelete, exportSaves, importSaves } from "../actions/player.js";
import { button, iconView } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { dayName, matchName } from "../words/labels.js";

/**
 * @param {import("../state.js").State} state
 * @returns {import("./frame.js").Content}
 */
export function savedPanel({ game }) {
  const rows = game.saves.map((save) => row(save, game.opponents, save.slot === game.table?.slot));
  return {
    title: "Saved matches",
    isReading: rows.length === 0,
    body: [
      rows.length ? h("ul.rows", null, rows) : h("p.empty", null, "No matches yet. Every move you play is saved here."),
      h(
        "p.note",
        null,
        "Export writes every save to a file, to import on another device. The file carries your player’s key: keep it private.",
      ),
    ],
    buttons: [importButton(), button("Export", exportSaves, { icon: "download" })],
  };
}

/**
 * @param {Save} save
 * @param {Opponent[]} opponents
 * @param {boolean} isAtTable
 */
function row(save, opponents, isAtTable) {
  const { match } = save;
  const name = matchName(opponents, match);
  const day = dayName(save.playedAt);
  const progress = match.winner ? { you: "Won", opponent: "Lost" }[match.winner] : `Hand ${match.hand_number}`;
  return h(
    "li",
    { key: save.slot, "data-slot": save.slot },
    h(
      "button.row",
      { type: "button", "data-home": isAtTable, onclick: () => resume(save) },
      h(
        "span",
        null,
        h("strong", null, name),
        " ",
        h("small", null, `${progress} · ${isAtTable ? "At the table" : day}`),
      ),
      " ",
      h("span.score", null, `${match.score.you}–${match.score.opponent}`),
    ),
    button("Delete", () => askToDelete(save), { class: "link delete", "aria-label": `Delete ${name}` }),
  );
}

function importButton() {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.files?.[0]) await importSaves(target.files[0]);
    // So that choosing the same file again is a change too.
    target.value = "";
  };
  return h("label.button", null, iconView("upload"), "Import", h("input", { type: "file", onchange }));
}
