// The choice of opponent and mode, in the lobby and in New match.

/** @import { State } from "../state.js" */
import { changeDraft, startDraft } from "../actions/matches.js";
import { todaysNumber } from "../match-number.js";
import { button, choices, form } from "./controls.js";
import { h } from "./vdom.js";

/** @type {[State["draft"]["mode"], string, string][]} */
const MODES = [
  ["ranked", "Ranked", "Counts for the Top\u00a010s."],
  ["practice", "Practice", "With hints and undo."],
  ["numbered", "Numbered", "Same deals for everyone."],
];

/**
 * @param {State} state
 * @param {string} id Of the form, for its Play button.
 */
export function matchPicker({ game, draft }, id) {
  return form(
    startDraft,
    { id, class: "picker" },
    choices({
      name: "opponents",
      legend: "Your opponent",
      look: "tiles",
      options: game.opponents.map((opponent, index) => ({
        value: opponent.id,
        label: [strength(index + 1, game.opponents.length), described(opponent.name, opponent.description)],
      })),
      chosen: draft.opponent,
      choose: (opponent) => changeDraft({ opponent }),
    }),
    choices({
      name: "modes",
      legend: "Kind of match",
      look: "tiles",
      options: MODES.map(([value, name, line]) => ({ value, label: described(name, line) })),
      chosen: draft.mode,
      choose: (mode) => changeDraft({ mode }),
    }),
    draft.mode === "numbered" && numberField(draft.number),
  );
}

/**
 * The choice of whose records or statistics to show.
 * @param {State["game"]["opponents"]} opponents
 * @param {string} chosen
 * @param {(opponent: string) => unknown} choose
 */
export function rivalPicker(opponents, chosen, choose) {
  const options = opponents.map(({ id, name }) => ({ value: id, label: name }));
  return choices({ name: "rivals", legend: "Against", look: "segments", options, chosen, choose });
}

/**
 * @param {State} state
 * @param {string} formId
 */
export function playButton({ opening }, formId) {
  const props = {
    type: "submit",
    form: formId,
    class: "primary",
    "aria-disabled": opening !== null,
    "data-home": true,
  };
  return button("Play", undefined, props);
}

/**
 * @param {string} name
 * @param {string} line
 */
function described(name, line) {
  return [h("strong", null, name), " ", h("small", null, line)];
}

/**
 * @param {number} level
 * @param {number} levels
 */
function strength(level, levels) {
  const pips = Array.from({ length: levels }, (_, index) => h("i", { class: index < level && "filled" }));
  return h("span.strength", { "aria-hidden": true }, pips);
}

/** @param {string} value */
function numberField(value) {
  return h(
    "div.field",
    { onmount: (/** @type {HTMLElement} */ field) => field.scrollIntoView({ block: "nearest" }) },
    h("label.field-label", { for: "match-number" }, "Match number"),
    h("input.field-input", {
      id: "match-number",
      inputmode: "numeric",
      autocomplete: "off",
      value,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => changeDraft({ number: target.value }),
    }),
    button("Today’s", () => changeDraft({ number: String(todaysNumber(new Date())) })),
  );
}
