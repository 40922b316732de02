import { closePanel } from "../actions/panels.js";
import { withCards } from "../view/cards.js";
import { button } from "../view/controls.js";
import { h } from "../view/vdom.js";

/**
 * @param {import("../state.js").Question} question
 * @returns {import("./frame.js").Content}
 */
export function confirmPanel({ title, text, verb, onConfirm }) {
  const confirm = () => {
    closePanel();
    onConfirm();
  };
  return {
    title,
    size: "narrow",
    describedBy: "question",
    body: h("p", { id: "question" }, withCards(text)),
    buttons: [button("Cancel", closePanel, { "data-home": true }), button(verb, confirm, { class: "primary" })],
  };
}
