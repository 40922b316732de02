import { isTemporary } from "./api.js";
import { success } from "./messages.js";

/** @import { Game } from "./index.js" */
/** @import { Bests, Leaderboard, Match, Result } from "./types.js" */

const NO_BESTS = {};

/** Personal bests and Top 10s, kept for use offline. */
export class Records {
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @returns {Bests} */
  get bests() {
    return this.#game.store.peek("bests") ?? NO_BESTS;
  }

  /** @param {Bests} others The better of each figure is kept. */
  merge(others) {
    return this.#game.store.update("bests", (/** @type {Bests | null} */ own) => {
      const better = Object.entries(others).map(([opponent, { fastest_ms, fewest_hands }]) => [
        opponent,
        {
          fastest_ms: least(own?.[opponent]?.fastest_ms, fastest_ms),
          fewest_hands: least(own?.[opponent]?.fewest_hands, fewest_hands),
        },
      ]);
      return { ...own, ...Object.fromEntries(better) };
    });
  }

  async refreshBests() {
    const [token] = this.#game.player.identity.tokens;
    const reply = token ? await this.#game.api("GET", "/players/me/records", { token }) : success(null);
    if (reply.ok && token) await this.merge(reply.value);
    return reply.ok ? success(this.bests) : reply;
  }

  /**
   * Keeps the bests of a win. The server may have forgotten a better one, so its word on "improved" is checked.
   * Only a better one overrules it: an equal one may be this very win, which a sync or another tab has counted first.
   * @param {Match} match
   * @returns {Match}
   */
  countWin(match) {
    if (!match.records || match.assisted) return match;
    const { fastest, fewest_hands } = match.records;
    const before = this.bests[match.opponent];
    const isFastest = match.elapsed_ms <= (before?.fastest_ms ?? Infinity);
    const isFewest = match.hands.length <= (before?.fewest_hands ?? Infinity);
    this.merge({ [match.opponent]: { fastest_ms: match.elapsed_ms, fewest_hands: match.hands.length } });
    const records = {
      fastest: { ...fastest, improved: fastest.improved && isFastest },
      fewest_hands: { ...fewest_hands, improved: fewest_hands.improved && isFewest },
    };
    return { ...match, records };
  }

  /** @type {(opponent: string) => Promise<Result<{board: Leaderboard, fresh: boolean}>>} */
  async leaderboard(opponent) {
    const { api, store, player } = this.#game;
    const key = `board:${opponent}/person`;
    const path = `/leaderboards/${encodeURIComponent(opponent)}?kind=person`;
    const reply = await api("GET", path, { token: player.identity.tokens[0] });
    if (reply.ok) await store.set(key, reply.value);
    const board = reply.ok ? reply.value : isTemporary(reply) && (await store.load(key));
    return board ? success({ board, fresh: reply.ok }) : reply;
  }
}

/** @param {(number | null | undefined)[]} figures */
function least(...figures) {
  const known = figures.filter((figure) => typeof figure === "number");
  return known.length > 0 ? Math.min(...known) : null;
}
