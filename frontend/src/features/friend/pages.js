/** @import { Result } from "../../model/types.js" */

/**
 * Reads the first pages of one of the API's lists, as one.
 * @template Item
 * @param {(cursor: string) => Promise<Result<{items: Item[], next_cursor: string | null}>>} ask Given a query's text.
 * @param {number} count
 * @returns {Promise<Result<{items: Item[], hasMore: boolean}>>}
 */
export async function firstPages(ask, count) {
  const items = [];
  for (let [number, cursor] = [1, ""]; ; number += 1) {
    const page = await ask(cursor);
    if (!page.ok) return page;
    items.push(...page.value.items);
    const { next_cursor } = page.value;
    if (!next_cursor || number >= count) return { ok: true, value: { items, hasMore: Boolean(next_cursor) } };
    cursor = `cursor=${next_cursor}`;
  }
}
