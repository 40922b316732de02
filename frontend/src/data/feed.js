// Follows the server's feed of the player's changed matches, and puts each into the cache.

import { success } from "./messages.js";

/** @import { Result, Schemas } from "../model/types.js" */
/** @import { Game } from "./index.js" */

const LONGEST_WAIT_MS = 25_000;
const SHORTEST_WAIT_MS = 5000;

/** @param {Game} parts */
export function createFeed({ platform, store, saves, player, records, copies, matches }) {
  /** It shrinks behind a proxy that cuts a long poll short. */
  let longestWaitMs = LONGEST_WAIT_MS;
  /** What to add to this device's time to get the server's. */
  let serverAheadMs = 0;
  let freshStarts = 0;

  /**
   * Reads the feed to its end, having waited for a change if `mayWait`.
   * @type {(mayWait: boolean, signal: AbortSignal) => Promise<Result<unknown>>}
   */
  async function listen(mayWait, signal) {
    const unconfirmed = saves.held().filter(({ state }) => state === "unconfirmed");
    /** The saves that the server lacks, unless it names them before the end. */
    const doubted = new Set(unconfirmed.map(({ match }) => match.id));
    const [starts, first] = [freshStarts, await store.load("cursor")];
    let [cursor, isListing] = [first, false];
    let waitMs = mayWait && doubted.size === 0 ? Math.min(longestWaitMs, ...dueIn().map(({ ms }) => ms)) : 0;
    for (let isMore = true; isMore; waitMs = 0) {
      const page = await ask(cursor, Math.max(waitMs, 0), signal);
      if (!page.ok) return page;
      const { items, reset, fingerprints } = page.value;
      if (reset) {
        isListing = true;
        for (const id of await saves.ids()) if (saves.peek(id)?.state !== "unconfirmed") doubted.add(id);
        const rejoined = await player.rejoin(fingerprints ?? [], page.value.recovery_fingerprint);
        if (!rejoined.ok) return rejoined;
      }
      await player.learnName(page.value.player.name);
      for (const match of items) {
        const taken = await copies.takeIn(match, { isListed: isListing });
        if (!taken.ok) return taken;
        doubted.delete(match.id);
      }
      [cursor, isMore] = [page.value.cursor, page.value.more];
    }
    for (const id of doubted) await copies.markAhead(id);
    // Last, so that a listing that is cut short begins again. A cursor that another tab has changed stays.
    if (player.token() && starts === freshStarts)
      await store.update("cursor", (latest) => (latest === first ? cursor : latest));
    if (isListing)
      await Promise.all([records.refreshBests(), saves.unloadOld([platform.tabMatch.get(), store.peek("current")])]);
    return fetchDue();
  }

  /** @type {(cursor: string | null, waitMs: number, signal: AbortSignal) => Promise<Result<Schemas["Feed"]>>} */
  async function ask(cursor, waitMs, signal) {
    const query = new URLSearchParams({ ...(cursor && { cursor }), wait: String(waitMs / 1000) });
    const askedAt = platform.now();
    const options = { patient: true, mayBeCut: waitMs > 0, signal, timeoutMs: waitMs + 15_000 };
    const page = await player.request("GET", `/players/me/feed?${query}`, undefined, options);
    if (page.ok) {
      serverAheadMs = Date.parse(page.value.now) - platform.now();
      longestWaitMs = Math.min(longestWaitMs + 100, LONGEST_WAIT_MS);
    }
    if (page.ok || waitMs === 0 || signal.aborted) return page;
    const lastedMs = platform.now() - askedAt;
    if (lastedMs > SHORTEST_WAIT_MS) longestWaitMs = Math.max(Math.min(lastedMs, waitMs) * 0.8, SHORTEST_WAIT_MS);
    return page.code === "unreachable" ? ask(cursor, 0, signal) : page;
  }

  /** Lists the matches that time alone will change, each with how soon by the server's clock. */
  function dueIn() {
    const now = platform.now() + serverAheadMs;
    return saves
      .held()
      .flatMap(({ match, state }) =>
        match.changes_at && state !== "lost" ? { match, ms: Date.parse(match.changes_at) - now } : [],
      );
  }

  /** @returns {Promise<Result<unknown>>} */
  async function fetchDue() {
    for (const { match } of dueIn().filter(({ ms }) => ms <= 0)) {
      const fetched = await matches.fetch(match.path);
      if (!fetched.ok && fetched.code === "not_found") await copies.markAhead(match.id);
      if (!fetched.ok) return fetched;
    }
    return success(null);
  }

  /** Has the next reading list every match again, which also joins the player's tokens. */
  function startAfresh() {
    freshStarts += 1;
    return store.set("cursor", null);
  }

  return { listen, startAfresh };
}
