// What a first visit sees, and any visit with no match at the table.

/** @import { State } from "../state.js" */
import { startDemo } from "../actions/demo.js";
import { openPanel } from "../actions/panels.js";
import { cardView } from "./cards.js";
import { button, iconButton } from "./controls.js";
import { matchPicker, playButton } from "./match-picker.js";
import { noticesView } from "./notices.js";
import { h } from "./vdom.js";

const EMBLEM = ["TH", "JH", "QH", "KH", "KS"];

/** @param {State} state */
export function lobbyView(state) {
  // New match has the same fields, and names and ids may be in the document only once.
  const isPicking = !state.panels.some((panel) => panel.name === "new-match");
  return h(
    "main.lobby",
    { tabindex: -1 },
    iconButton("menu", "Menu", () => openPanel({ name: "menu" }), { class: "quiet" }),
    h(
      "div.lobby-body",
      null,
      h(
        "header",
        null,
        h(
          "div.emblem",
          null,
          EMBLEM.map((card, index) => cardView(card, { style: { "--index": index - 2 } })),
        ),
        h("h1", null, "Gin Rummy"),
        h("p", null, "Ten cards each. First to a hundred."),
      ),
      isPicking && matchPicker(state, "lobby-picker"),
    ),
    noticesView(state),
    h(
      "div.lobby-actions",
      null,
      playButton(state, "lobby-picker"),
      button("Watch how to play", startDemo, { class: "quiet", icon: "play" }),
      button("Rules", () => openPanel({ name: "rules" }), { class: "quiet", icon: "rules" }),
    ),
  );
}
