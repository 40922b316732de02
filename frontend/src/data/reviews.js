/** @import { Review } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Kept, Save } from "./types.js" */

/**
 * Each save's reviews, by hand. They are stored apart from it, as they are large and can be fetched again.
 * @param {Game} parts
 */
export function createReviews({ store }) {
  const keyOf = (/** @type {Kept} */ { match }) => `reviews:${match.started_at}/${match.id}`;
  return {
    /** @type {(save: Kept) => Save} With those that have been loaded. */
    attach: (save) => ({ ...save, reviews: store.peek(keyOf(save)) ?? {} }),
    /** @type {(save: Kept) => Promise<Record<number, Review>>} */
    load: async (save) => (await store.load(keyOf(save))) ?? {},
    /** @type {(save: Kept, more: Record<number, Review>) => Promise<unknown>} */
    keep: (save, more) => store.update(keyOf(save), (kept) => ({ ...kept, ...more })),
    /** @param {Kept} save */
    drop: (save) => store.set(keyOf(save), null),
  };
}
