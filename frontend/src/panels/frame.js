// What every panel shares: a heading, a body that may scroll, and buttons that stay in view.

/** @import { Child } from "../view/vdom.js" */
import { withCards } from "../view/cards.js";
import { iconButton } from "../view/controls.js";
import { h } from "../view/vdom.js";

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {Child} [eyebrow] A small line above the title.
 * @property {Child} body
 * @property {Child} [buttons]
 * @property {string} [describedBy] The id of what a screen reader should read out with the title.
 * @property {"narrow" | "wide"} [size]
 * @property {boolean} [isReading] The body takes the focus, so that keys scroll it.
 */

/**
 * @param {Content} content
 * @param {{name: string, message?: string, close: () => void, clock?: Child}} frame
 */
export function panelFrame(
  { title, eyebrow, body, buttons, size, isReading, describedBy },
  { name, message, close, clock },
) {
  const titleId = `${name}-title`;
  const reading = isReading && { tabindex: 0, role: "region", "aria-labelledby": titleId, "data-home": true };
  return h(
    "dialog.panel",
    {
      key: name,
      class: size,
      "data-panel": name,
      "aria-labelledby": titleId,
      "aria-describedby": describedBy,
      // The system's Back gesture arrives as `cancel`, and a tap on the backdrop as a click on the dialog itself.
      oncancel: (/** @type {Event} */ event) => {
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        close();
      },
      onclick: (/** @type {Event} */ event) => void (event.target === event.currentTarget && close()),
    },
    h(
      "div.panel-head",
      null,
      h("div", null, eyebrow && h("p.eyebrow", null, eyebrow), h("h2", { id: titleId }, title)),
      clock,
      iconButton("close", "Close", close, { class: "quiet" }),
    ),
    h("div.panel-body", reading || null, body),
    h("div.panel-message", { id: `${name}-message`, role: "status" }, message && h("p", null, withCards(message))),
    buttons && h("div.panel-buttons", null, buttons),
  );
}
