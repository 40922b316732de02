/** @import { State } from "../state.js" */
import { game, update } from "../state.js";
import { button, iconButton, iconView } from "./controls.js";
import { h } from "./vdom.js";

/** @param {State} state */
export function noticesView({ game: { notices }, warning }) {
  return h(
    "div.notices",
    { role: "status" },
    notices.map(({ code, message, dismissible }) => notice(code, message, dismissible && (() => game.dismiss(code)))),
    warning && notice("warning", warning, () => update({ warning: null })),
  );
}

/**
 * @param {string} code
 * @param {string} message
 * @param {(() => void) | false} dismiss
 */
function notice(code, message, dismiss) {
  return h(
    "div.notice",
    { key: code, "data-notice": code },
    !dismiss && iconView("offline"),
    h("p", null, message),
    code === "update_ready" && button("Update", () => game.applyUpdate()),
    dismiss && iconButton("close", "Dismiss", dismiss),
  );
}
