// The order of play: every card that has lain on top of the pile, who put it there, and whether the next turn took it.

/**
 * @import { Position } from "./position.js"
 * @import { Move } from "./types.js"
 */

/**
 * @typedef {object} Turn
 * @property {Move["seat"]} seat
 * @property {string} upcard
 * @property {boolean} took
 * @property {Move} [discard] Or the knock. A turn under way has none.
 */

/**
 * @param {Pick<Position, "moves" | "discard_pile">} position
 * @returns {string} It is still at the bottom of the pile, unless the first turn took it.
 */
export function firstUpcard({ moves, discard_pile }) {
  return (moves[0]?.source === "upcard" && moves[0].card) || discard_pile[0];
}

/**
 * @param {Pick<Position, "moves" | "discard_pile">} position
 * @returns {Turn[]}
 */
export function turnsSoFar(position) {
  const { moves } = position;
  return moves.flatMap(({ seat, action, source }, index) => {
    const upcard = moves[index - 1]?.card ?? firstUpcard(position);
    return action === "draw" ? { seat, upcard, took: source === "upcard", discard: moves[index + 1] } : [];
  });
}
