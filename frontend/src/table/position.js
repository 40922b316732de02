// A position is what the table shows. A match is one, and so is a moment between its moves.

/** @import { Action, Match, Move } from "../data/types.js" */

/**
 * @typedef {Pick<Match, "hand_number" | "hands" | "score" | "winner" | "cards" | "melds" | "deadwood_cards" | "deadwood"
 *   | "discard_pile" | "stock_count" | "locked_card" | "discard_options" | "knock_options" | "moves">
 *   & {phase: Match["phase"] | "waiting"}} Position
 */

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

/** @param {Position} position */
function unscored(position) {
  const result = position.hands.find((hand) => hand.number === position.hand_number);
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

/** @param {Position} position */
export function isHandOver({ phase }) {
  return phase === "hand_over" || phase === "match_over" || phase === "abandoned";
}
