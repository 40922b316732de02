// Cards as they are written ("10♥") and spoken ("ten of hearts").

export const RANKS = "A23456789TJQK";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUITS = "CDHS";
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];
const SUIT_SYMBOLS = "♣♦♥♠";
const WRITTEN_CARD = /((?:10|[2-9AJQK])[♣♦♥♠])/;

/** @param {string} card */
export function rankLabel(card) {
  return card[0] === "T" ? "10" : card[0];
}

/** @param {string} card */
export function written(card) {
  return rankLabel(card) + SUIT_SYMBOLS[SUITS.indexOf(card[1])];
}

/** @param {string} card */
export function cardName(card) {
  return `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${suitName(card[1])}`;
}

/** @param {string} suit */
export function suitName(suit) {
  return SUIT_NAMES[SUITS.indexOf(suit)];
}

/** @param {string[]} cards */
export function cardNames(cards) {
  return cards.map(cardName).join(", ");
}

/** @param {string[]} meld */
export function meldKind(meld) {
  return meld[0][0] === meld[1][0] ? "set" : "run";
}

/**
 * Splits a sentence around the cards written in it.
 * @param {string} sentence
 * @returns {(string | {card: string})[]}
 */
export function splitAtCards(sentence) {
  return sentence.split(WRITTEN_CARD).map((part, index) => {
    if (index % 2 === 0) return part;
    return { card: part.slice(0, -1).replace("10", "T") + SUITS[SUIT_SYMBOLS.indexOf(part.slice(-1))] };
  });
}

/** @param {string} sentence */
export function spoken(sentence) {
  return splitAtCards(sentence)
    .map((part) => (typeof part === "string" ? part : cardName(part.card)))
    .join("");
}
