// The order of the player's hand: one of three sorts, or the player's own for the rest of that hand.

/** @import { Position } from "./position.js" */
import { RANKS } from "./words/cards.js";

/** @typedef {"melds" | "suit" | "rank"} Sort */
/** @typedef {{sort: Sort, own: {hand: number, order: string[]} | null}} Arrangement */
/** @typedef {Pick<Position, "hand_number" | "cards" | "melds">} Hand */

/** @type {Sort[]} */
const SORTS = ["melds", "suit", "rank"];
const ALTERNATING_SUITS = "SHCD";

const rankOf = (/** @type {string} */ card) => RANKS.indexOf(card[0]);
const suitOf = (/** @type {string} */ card) => ALTERNATING_SUITS.indexOf(card[1]);

/** @param {string[]} cards */
export function byRank(cards) {
  return [...cards].sort((a, b) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b));
}

/** @param {string[]} cards */
export function bySuit(cards) {
  return [...cards].sort((a, b) => suitOf(a) - suitOf(b) || rankOf(a) - rankOf(b));
}

/** @param {Pick<Position, "cards" | "melds">} layout Another's cards, to show: the melds, then the rest by suit. */
export function laidOut({ cards, melds }) {
  return [...new Set([...melds.flat(), ...bySuit(cards)])];
}

/**
 * Reads the arrangement in a save, which may be missing or damaged.
 * @param {any} stored
 * @returns {Arrangement}
 */
export function readArrangement(stored) {
  return {
    sort: SORTS.includes(stored?.sort) ? stored.sort : "melds",
    own: Array.isArray(stored?.own?.order) ? stored.own : null,
  };
}

/**
 * @param {Hand} hand
 * @param {Arrangement} arrangement
 * @returns {string[]}
 */
export function arranged({ hand_number, cards, melds }, { sort, own }) {
  if (own?.hand === hand_number) return [...new Set([...own.order.filter((card) => cards.includes(card)), ...cards])];
  if (sort === "suit") return bySuit(cards);
  if (sort === "rank") return byRank(cards);
  return [...new Set([...melds.flatMap(byRank), ...byRank(cards)])];
}

/**
 * @param {Hand} hand
 * @param {Arrangement} arrangement
 * @returns {Arrangement}
 */
export function nextSort(hand, { sort, own }) {
  const index = own?.hand === hand.hand_number ? 0 : (SORTS.indexOf(sort) + 1) % SORTS.length;
  return { sort: SORTS[index], own: null };
}

/**
 * @param {string[]} order
 * @param {string} card
 * @param {number} index Where the card is to lie.
 */
export function movedTo(order, card, index) {
  return order.filter((other) => other !== card).toSpliced(Math.max(index, 0), 0, card);
}

/** @typedef {{cards: string[], meld: string[] | null}} Group Neighbours that share a meld, or are in none. */

/**
 * @param {string[]} order
 * @param {string[][]} melds
 */
export function grouped(order, melds) {
  /** @type {Group[]} */
  const groups = [];
  for (const card of order) {
    const meld = melds.find((cards) => cards.includes(card)) ?? null;
    const group = groups.at(-1);
    if (group?.meld === meld) group.cards.push(card);
    else groups.push({ cards: [card], meld });
  }
  return groups;
}
