import { isTemporary } from "./api.js";
import { success } from "./messages.js";

/** @import { Leaderboard, Match, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Bests } from "./types.js" */

/**
 * Keeps personal bests and Top 10s, for use offline.
 * @param {Game} parts
 */
export function createRecords({ api, store, player }) {
  /** @type {() => Bests} */
  const bests = () => store.peek("bests") ?? {};

  /** @param {Bests} others The better of each figure is kept. */
  function merge(others) {
    return store.update("bests", (/** @type {Bests | null} */ own) => {
      const better = Object.entries(others).map(([opponent, best]) => [opponent, betterOf(best, own?.[opponent])]);
      return { ...own, ...Object.fromEntries(better) };
    });
  }

  async function refreshBests() {
    const reply = player.token() ? await player.request("GET", "/players/me/records") : null;
    if (reply?.ok) await merge(reply.value);
  }

  /**
   * Keeps the bests of a win. The server may have forgotten a better one, so its word on "improved" is checked.
   * Only a better one overrules it: an equal one may be this very win, which a sync or another tab has counted first.
   * @param {Match} match
   * @returns {Match}
   */
  function countWin(match) {
    if (!match.records || match.assisted || match.imported_hands === match.hands.length) return match;
    const { fastest, fewest_hands } = match.records;
    const before = bests()[match.opponent];
    const isFastest = match.elapsed_ms <= (before?.fastest_ms ?? Infinity);
    const isFewest = match.hands.length <= (before?.fewest_hands ?? Infinity);
    const earned = {
      fastest_ms: fastest.improved ? match.elapsed_ms : null,
      fewest_hands: fewest_hands.improved ? match.hands.length : null,
    };
    merge({ [match.opponent]: earned });
    const records = {
      fastest: { ...fastest, improved: fastest.improved && isFastest },
      fewest_hands: { ...fewest_hands, improved: fewest_hands.improved && isFewest },
    };
    return { ...match, records };
  }

  /** @type {(opponent: string) => Promise<Result<{board: Leaderboard, fresh: boolean}>>} */
  async function leaderboard(opponent) {
    const key = `board:${opponent}/person`;
    const reply = await api.request("GET", `/leaderboards/${encodeURIComponent(opponent)}?kind=person`);
    if (reply.ok) await store.set(key, reply.value);
    const board = reply.ok ? reply.value : isTemporary(reply) && (await store.load(key));
    return board || reply.ok ? success({ board, fresh: reply.ok }) : reply;
  }

  return { bests, merge, refreshBests, countWin, leaderboard };
}

/** @type {(a: Bests[string], b?: Bests[string]) => Bests[string]} */
function betterOf(a, b) {
  return { fastest_ms: least(a.fastest_ms, b?.fastest_ms), fewest_hands: least(a.fewest_hands, b?.fewest_hands) };
}

/** @param {(number | null | undefined)[]} figures */
function least(...figures) {
  const known = figures.filter((figure) => typeof figure === "number");
  return known.length > 0 ? Math.min(...known) : null;
}
