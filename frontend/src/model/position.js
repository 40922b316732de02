// A position is what the table shows. A match is one, and so is a moment between its moves.

/** @import { Action, KnockOption, Match, Move, Review } from "./types.js" */
import { byRank } from "./arrangement.js";
import { meldKind, RANKS } from "./words/cards.js";

/**
 * @typedef {Pick<Match, "hand_number" | "hands" | "score" | "winner" | "cards" | "melds" | "deadwood_cards" | "deadwood"
 *   | "discard_pile" | "stock_count" | "locked_card" | "discard_options" | "knock_options" | "moves">
 *   & {phase: Match["phase"] | "waiting"}} Position
 */

const LAST_STOCK = 2;
const LAST_TURN = 200;

/**
 * The table as it stood after the hand's first `count` moves. Only the opponent's moves can be taken back.
 * @param {Position} position
 * @param {number} count
 * @returns {Position}
 */
export function rewound(position, count) {
  if (count >= position.moves.length) return position;
  const pile = [...position.discard_pile];
  let stock = position.stock_count;
  for (const move of position.moves.slice(count).reverse()) {
    if (move.action !== "draw") pile.pop();
    else if (move.source === "upcard" && move.card) pile.push(move.card);
    else stock += 1;
  }
  const moves = position.moves.slice(0, count);
  return { ...unscored(position), phase: "waiting", discard_pile: pile, stock_count: stock, moves };
}

/**
 * The table with a discard on the pile that the server has yet to confirm, so that it needn't wait for the network.
 * @param {Position} position
 * @param {Action | null} pending
 * @returns {Position}
 */
export function anticipated(position, pending) {
  if (pending?.action !== "discard") return position;
  const { card } = pending;
  const others = (/** @type {string[]} */ cards) => cards.filter((other) => other !== card);
  return {
    ...position,
    phase: "waiting",
    cards: others(position.cards),
    melds: position.melds.filter((meld) => !meld.includes(card)),
    deadwood_cards: others(position.deadwood_cards),
    deadwood: deadwoodAfter(position, card) ?? position.deadwood,
    discard_pile: [...position.discard_pile, card],
    locked_card: null,
    moves: [...position.moves, /** @type {Move} */ ({ seat: "you", action: "discard", card })],
  };
}

/**
 * The position without its own hand's result.
 * @template {Position} P
 * @param {P} position
 * @returns {P}
 */
export function unscored(position) {
  const result = resultOf(position);
  if (!result) return position;
  const score = { ...position.score };
  if (result.winner) score[result.winner] -= result.points;
  return { ...position, score, winner: null, hands: position.hands.filter((hand) => hand !== result) };
}

/**
 * The draw of a turn that `seat` is in the middle of.
 * @param {Position} position
 * @param {Move["seat"]} seat
 */
export function openDraw({ moves }, seat) {
  const move = moves.at(-1);
  return move?.seat === seat && move.action === "draw" ? move : null;
}

/**
 * @param {Position} position
 * @param {string | null} card
 */
export function deadwoodAfter(position, card) {
  if (position.phase !== "discard") return null;
  return position.discard_options.find((option) => option.card === card)?.deadwood ?? null;
}

/**
 * The layouts that can be declared with a discard (with any, if it is null), smallest first.
 * @param {Position} position
 * @param {string | null} discard
 */
export function declarations(position, discard) {
  if (position.phase !== "discard") return [];
  return position.knock_options
    .filter((option) => discard === null || option.discard === discard)
    .sort((a, b) => a.deadwood - b.deadwood);
}

/** @param {Position} position The declarations that are gin: one for each discard that gives it. */
export function gins(position) {
  return declarations(position, null).filter((option) => option.deadwood === 0);
}

/**
 * What could be laid off on a declaration. Each chain is a card that fits it, and those that could then follow on a run.
 * @param {KnockOption} option
 * @param {Pick<Position, "cards" | "discard_pile">} position
 * @returns {string[][]}
 */
export function layoffChains({ melds, layoff_cards }, { cards, discard_pile }) {
  const inRuns = melds.filter((meld) => meldKind(meld) === "run").flat();
  const beside = (/** @type {string} */ [rank, suit], /** @type {number} */ step) =>
    RANKS[RANKS.indexOf(rank) + step]?.concat(suit);
  return byRank(layoff_cards).map((first) => {
    const chain = [first];
    const step = [1, -1].find((away) => inRuns.includes(beside(first, -away)));
    if (!step) return chain;
    const isOut = (/** @type {string} */ card) => card && !cards.includes(card) && !discard_pile.includes(card);
    for (let next = beside(first, step); isOut(next); next = beside(next, step)) chain.push(next);
    return chain;
  });
}

/** @param {Position} position Whether a plain discard would now cancel the hand. */
export function isLastTurn(position) {
  return turnsLeft(position) <= 0;
}

/** @param {Position} position Whether, after a plain discard, the opponent's turn could be the hand's last. */
export function mayBeLastTurn(position) {
  return turnsLeft(position) === 1;
}

/** @param {Position} position The fewest turns after this one that would end the hand with no knock. */
function turnsLeft({ stock_count, moves }) {
  return Math.min(stock_count - LAST_STOCK, LAST_TURN - moves.filter((move) => move.action === "draw").length);
}

/** @param {Position} position Whether a draw from the stock would make this turn the last. */
export function isLastDraw({ stock_count }) {
  return stock_count === LAST_STOCK + 1;
}

/** @param {Pick<Position, "hands" | "hand_number">} position The result of its hand, once that is over. */
export function resultOf({ hands, hand_number }) {
  return hands.find((hand) => hand.number === hand_number);
}

/**
 * A finished hand as it was scored, which isn't always its smallest layout.
 * @param {Position} position
 * @param {Review | undefined} review
 * @returns {Position}
 */
export function asScored(position, review) {
  if (review) {
    const { melds, deadwood_cards, deadwood } = review.you;
    return { ...position, melds, deadwood_cards, deadwood };
  }
  const last = position.moves.at(-1);
  if (last?.seat !== "you" || last.action !== "knock" || areSameMelds(last.melds, position.melds)) return position;
  const deadwood_cards = position.cards.filter((card) => !last.melds.flat().includes(card));
  return { ...position, melds: last.melds, deadwood_cards, deadwood: Number.NaN };
}

/** @param {string[][][]} layouts Two lists of melds, in any order. */
export function areSameMelds(...layouts) {
  const [a, b] = layouts.map((melds) => String(melds.map((meld) => meld.toSorted().join("")).sort()));
  return a === b;
}

/**
 * Where a card is, as far as the table tells. It is read off the moves and not `known_cards`, so that it keeps pace
 * with a turn that is still being shown.
 * @param {Pick<Position, "cards" | "discard_pile" | "moves">} position
 * @param {string} card
 * @param {string[]} [faceUp] The opponent's cards that are on show, or otherwise known.
 */
export function whereabouts({ cards, discard_pile, moves }, card, faceUp = []) {
  if (cards.includes(card)) return "held";
  if (discard_pile.includes(card)) return "discarded";
  const isTaken = moves.some((move) => move.source === "upcard" && move.card === card);
  return isTaken || faceUp.includes(card) ? "known" : "unseen";
}

/** @param {Pick<Position, "phase">} position */
export function isHandOver({ phase }) {
  return phase === "hand_over" || phase === "match_over" || phase === "abandoned";
}
