// Buttons, switches and choices. All are native elements underneath, so keys and screen readers know them.

/** @import { Child, Props } from "./vdom.js" */
import { icon } from "../art/icons.js";
import { drawn, h } from "./vdom.js";

/** @typedef {Parameters<typeof icon>[0]} IconName */

/** @param {IconName} name */
export function iconView(name) {
  return drawn(name, () => icon(name));
}

/**
 * @param {Child} label
 * @param {(() => unknown) | undefined} action
 * @param {Props & {icon?: IconName}} [props]
 */
export function button(label, action, { icon: name, ...props } = {}) {
  const onclick = action && (() => void action());
  return h("button.button", { type: "button", onclick, ...props }, name && iconView(name), h("span", null, label));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Props} [props]
 */
export function iconButton(name, label, action, props) {
  const onclick = () => void action();
  return h(
    "button.button.round",
    { type: "button", "aria-label": label, title: label, onclick, ...props },
    iconView(name),
  );
}

/**
 * One choice among several, as radio buttons.
 * @template {string | number} Value
 * @param {object} group
 * @param {string} group.name Unique in the document.
 * @param {Child} group.legend
 * @param {"segments" | "tiles"} group.look
 * @param {{value: Value, label: Child}[]} group.options
 * @param {Value} group.chosen
 * @param {(value: Value) => unknown} group.choose
 */
export function choices({ name, legend, look, options, chosen, choose }) {
  const option = (/** @type {{value: Value, label: Child}} */ { value, label }) =>
    h(
      "label.choice",
      { key: value },
      h("input", {
        type: "radio",
        name,
        value: String(value),
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      label,
    );
  return h("fieldset", { class: name }, h("legend", null, legend), h(`div.${look}`, null, options.map(option)));
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} hint
 * @param {boolean} on
 * @param {(on: boolean) => void} set
 */
export function toggle(id, label, hint, on, set) {
  return h(
    "div.toggle",
    { key: id },
    h("label", { for: id }, label),
    h("small", { id: `${id}-hint` }, hint),
    h("input", {
      id,
      type: "checkbox",
      role: "switch",
      checked: on,
      "aria-describedby": `${id}-hint`,
      onchange: () => set(!on),
    }),
  );
}

/**
 * @param {(fields: FormData) => unknown} submit
 * @param {Props} props
 * @param {Child[]} children
 */
export function form(submit, props, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  };
  return h("form", { novalidate: true, onsubmit, ...props }, children);
}
