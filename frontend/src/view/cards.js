// Cards on the page: drawn in full, or named in a sentence.

import { cardBack, cardFace, suitIcon } from "../art/cards.js";
import { cardName, rankLabel, splitAtCards } from "../words/cards.js";
import { drawn, h } from "./vdom.js";

/**
 * @param {string | null} card Null for one that is face down.
 * @param {import("./vdom.js").Props} [props]
 * @param {import("./vdom.js").Child[]} marks
 */
export function cardView(card, props, ...marks) {
  const art = card ? drawn(card, () => cardFace(card)) : drawn("back", cardBack);
  return h("span.card", props, art, marks);
}

/** @param {string} card */
export function cardChip(card) {
  const suit = drawn(card, () => suitIcon(card[1]));
  return h("span.chip.on-ivory", { role: "img", "aria-label": cardName(card) }, rankLabel(card), suit);
}

/** @param {string} sentence */
export function withCards(sentence) {
  return splitAtCards(sentence).map((part) => (typeof part === "string" ? part : cardChip(part.card)));
}
