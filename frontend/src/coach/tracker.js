// The card tracker: where each of the 52 cards is, as far as visible play tells.

/** @import { Position } from "../table/position.js" */
import { suitIcon } from "../art/cards.js";
import { drawn, h } from "../view/vdom.js";
import { RANKS, rankLabel, suitName } from "../words/cards.js";

/** @typedef {"held" | "discarded" | "known" | "unseen"} Whereabouts */

/**
 * Read off the moves and not `known_cards`, so that it keeps pace with a turn that is still being shown.
 * @param {Pick<Position, "cards" | "discard_pile" | "moves">} position
 * @param {string} card
 * @returns {Whereabouts}
 */
export function whereabouts({ cards, discard_pile, moves }, card) {
  if (cards.includes(card)) return "held";
  if (discard_pile.includes(card)) return "discarded";
  return moves.some((move) => move.source === "upcard" && move.card === card) ? "known" : "unseen";
}

/**
 * @param {Position} position
 * @param {string} opponent
 */
export function trackerView(position, opponent) {
  const names = { held: "Yours", known: `${opponent}’s`, discarded: "Discarded", unseen: "Unseen" };
  const cell = (/** @type {string} */ card) => {
    const place = whereabouts(position, card);
    return h(
      "td",
      { "data-tracked": card },
      h("span.spot", { class: place }, rankLabel(card)),
      h("span.spoken", null, ` ${names[place]}`),
    );
  };
  const row = (/** @type {string} */ suit) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        drawn(suit, () => suitIcon(suit)),
        h("span.spoken", null, suitName(suit)),
      ),
      [...RANKS].map((rank) => cell(rank + suit)),
    );
  const key = Object.entries(names).map(([place, name]) => h("span", null, h("span.spot", { class: place }), name));
  return h(
    "div.tracker",
    null,
    h("table", { "aria-label": "Card tracker" }, h("tbody", null, [..."SHCD"].map(row))),
    h("p", { "aria-hidden": true }, key),
  );
}
