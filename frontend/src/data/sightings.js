// What this browser first saw of a match's cards, so that "Check the deal" needn't take the server's word for it.

/** @import { Match } from "../model/types.js" */

/**
 * @typedef {object} Sightings
 * @property {string} seal
 * @property {Record<number, SeenHand>} hands By number.
 * @typedef {{you: string[], upcard: string, drawn: Record<number, string>}} SeenHand `drawn` is by place in the stock.
 */

/**
 * Adds what a hand in play shows. Nothing that was seen before is replaced.
 * @type {(seen: Sightings | undefined, match: Match) => Sightings | undefined}
 */
export function withSightings(seen, match) {
  if (match.phase !== "draw" && match.phase !== "discard") return seen;
  const draws = match.moves.filter(({ source }) => source === "stock");
  const drawn = Object.fromEntries(draws.flatMap(({ card }, place) => (card ? [[place, card]] : [])));
  const known = seen?.hands[match.hand_number] ?? { ...dealOf(match), drawn };
  const hand = { ...known, drawn: { ...drawn, ...known.drawn } };
  return { seal: seen?.seal ?? match.commitment, hands: { ...seen?.hands, [match.hand_number]: hand } };
}

/** @param {Match} match Takes the hand's moves back, to find the player's first cards and the first upcard. */
function dealOf({ cards, discard_pile, moves }) {
  const held = new Set(cards);
  for (const { seat, action, card } of [...moves].reverse())
    if (seat === "you" && card) action === "draw" ? held.delete(card) : held.add(card);
  // Only the first move can take the first upcard from the foot of the pile.
  return { you: [...held], upcard: (moves[0]?.source === "upcard" && moves[0].card) || discard_pile[0] };
}
