/** @import { Match, Review } from "../model/types.js" */
/** @import { Game } from "./index.js" */

/**
 * Keeps each match's reviews, by hand. They are stored apart from its save, as they are large and can be fetched again.
 * @param {Game} parts
 */
export function createReviews({ store }) {
  const keyOf = (/** @type {Match} */ { started_at, id }) => `reviews:${started_at}/${id}`;
  return {
    /** @type {(match: Match) => Record<number, Review>} Those that have been loaded. */
    peek: (match) => store.peek(keyOf(match)) ?? {},
    /** @type {(match: Match) => Promise<Record<number, Review>>} */
    load: async (match) => (await store.load(keyOf(match))) ?? {},
    /** @type {(match: Match, more: Record<number, Review>) => Promise<unknown>} */
    keep: (match, more) => store.update(keyOf(match), (kept) => ({ ...kept, ...more })),
    /** @param {Match} match */
    drop: (match) => store.set(keyOf(match), null),
  };
}
