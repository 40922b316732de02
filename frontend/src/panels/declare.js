/**
 * @import { Match } from "../data/types.js"
 * @import { PanelNamed } from "../state.js"
 */
import { closePanel, updatePanel } from "../actions/panels.js";
import { declare } from "../actions/turn.js";
import { byRank } from "../table/arrangement.js";
import { declarations } from "../table/position.js";
import { cardChip } from "../view/cards.js";
import { button, choices } from "../view/controls.js";
import { layoutView } from "../view/showdown.js";
import { h } from "../view/vdom.js";

/** @typedef {Match["knock_options"][number]} KnockOption */

/**
 * @param {import("../table/position.js").Position} position
 * @param {PanelNamed<"declare">} panel
 * @returns {import("./frame.js").Content}
 */
export function declarePanel(position, { discard, chosen }) {
  const options = declarations(position, discard);
  const option = options[chosen];
  const verb = option.deadwood === 0 ? "Declare gin" : `Knock with ${option.deadwood}`;
  return {
    title: "Declare your hand",
    size: "wide",
    body: declarationChoices(options, chosen, (index) => updatePanel("declare", { chosen: index })),
    buttons: [
      button("Cancel", closePanel),
      button(verb, () => declare(option), { class: "primary", "data-home": true }),
    ],
  };
}

/**
 * @param {KnockOption[]} options All with the same discard.
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function declarationChoices(options, chosen, choose) {
  const layouts = options.length === 1 ? "this layout" : "one of these layouts";
  return choices({
    name: "declarations",
    legend: ["Discard ", cardChip(options[0].discard), ` and show ${layouts}`],
    look: "tiles",
    options: options.map((option, value) => ({ value, label: optionView(option) })),
    chosen,
    choose,
  });
}

/** @param {KnockOption} option */
function optionView(option) {
  const { deadwood, layoff_cards } = option;
  const risk = layoff_cards.length
    ? ["Could be laid off on it: ", byRank(layoff_cards).map((card) => [cardChip(card), " "])]
    : "Nothing can be laid off on it.";
  return [
    h("strong", null, deadwood === 0 ? "Gin" : `Deadwood ${deadwood}`),
    " ",
    layoutView(option),
    h("small", null, risk),
  ];
}
