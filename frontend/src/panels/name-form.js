import { rename } from "../actions/player.js";
import { button, form } from "../view/controls.js";
import { h } from "../view/vdom.js";

/** @param {string | null} name */
export function nameForm(name) {
  return form(
    (fields) => rename(String(fields.get("name"))),
    { class: "field" },
    h("label.field-label", { for: "player-name" }, "Your name on the Top 10s"),
    h("input.field-input", {
      id: "player-name",
      name: "name",
      autocomplete: "nickname",
      placeholder: name ?? "Anonymous",
    }),
    button("Save name", undefined, { type: "submit" }),
  );
}
