// Cards on the page: drawn in full, or named in a sentence.

/** @import { ComponentChildren } from "preact" */
import { cardName, rankLabel, splitAtCards } from "../model/words/cards.js";
import { backMarkup, faceMarkup } from "./art/deck.js";
import { SUITS } from "./art/shapes.js";

const CARD_BOX = "-100 -140 200 280";
const OPENING_MARKS = /[(“]+$/;
const CLOSING_MARKS = /^[.,:;!?)”…]+/;

/** @type {Map<string, {__html: string}>} */
const drawings = new Map();

/** @param {{name: string, class: string, draw: () => string}} props The markup is our own, never a user's text. */
function Art({ name, class: className, draw }) {
  const markup = drawings.get(name) ?? { __html: draw() };
  drawings.set(name, markup);
  return <svg class={className} viewBox={CARD_BOX} aria-hidden="true" dangerouslySetInnerHTML={markup} />;
}

/** The back, drawn once for every face-down card to refer to. */
export function CardBackArt() {
  return <Art name="sprite" class="art-sprite" draw={() => `<defs><g id="art-back">${backMarkup()}</g></defs>`} />;
}

/** @param {{card: string | null, style?: Record<string, string | number>, children?: ComponentChildren}} props Null is face down. */
export function Card({ card, style, children }) {
  return (
    <span class="card" style={style}>
      {card ? (
        <Art name={card} class={`card-art art-${card[1]} art-of-${card[0]}`} draw={() => faceMarkup(card)} />
      ) : (
        <Art name="back" class="card-art" draw={() => '<use href="#art-back"/>'} />
      )}
      {children}
    </span>
  );
}

/** @param {{suit: string}} props C, D, H or S, to set in a line of text. */
export function Suit({ suit }) {
  return (
    <svg class={`suit-icon art-${suit}`} viewBox="-22 -22 44 44" aria-hidden="true">
      <path d={SUITS[suit]} />
    </svg>
  );
}

/** @param {{card: string}} props */
export function Chip({ card }) {
  return (
    <span class="chip on-ivory" role="img" aria-label={cardName(card)}>
      <span translate={false}>{rankLabel(card)}</span>
      <Suit suit={card[1]} />
    </span>
  );
}

/** @param {string[]} cards */
export function chips(cards) {
  return cards.map((card) => [<Chip key={card} card={card} />, " "]);
}

/** @param {string} sentence Its cards, written as "K♦", are drawn. */
export function withCards(sentence) {
  return inlaid(splitAtCards(sentence), ({ card }) => <Chip card={card} />);
}

/**
 * Sets elements among text. A line may break on either side of one, so the punctuation that touches it is tied to it.
 * @template {object} Part
 * @param {(string | Part)[]} parts
 * @param {(part: Part) => ComponentChildren} element
 * @param {(text: string) => ComponentChildren} [text]
 */
export function inlaid(parts, element, text = (plain) => plain) {
  /** @type {(index: number, marks: RegExp) => string} */
  const marksOf = (index, marks) => (typeof parts[index] === "string" && marks.exec(parts[index])?.[0]) || "";
  const isElement = (/** @type {number} */ index) => typeof parts[index] === "object";
  return parts.map((part, index) => {
    if (typeof part === "string") {
      const rest = isElement(index - 1) ? part.replace(CLOSING_MARKS, "") : part;
      return text(isElement(index + 1) ? rest.replace(OPENING_MARKS, "") : rest);
    }
    return (
      <span class="tied">
        {marksOf(index - 1, OPENING_MARKS)}
        {element(part)}
        {marksOf(index + 1, CLOSING_MARKS)}
      </span>
    );
  });
}
