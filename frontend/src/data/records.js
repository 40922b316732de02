import { isTemporary } from "./api.js";
import { success } from "./messages.js";

/** @import { Bests, Leaderboard, Match, Result } from "./types.js" */
/** @import { Api } from "./api.js" */
/** @import { Store } from "./store.js" */

/** Personal bests and Top 10s, kept for use offline. */
export class Records {
  #api;
  #store;

  /**
   * @param {Api} api
   * @param {Store} store
   */
  constructor(api, store) {
    this.#api = api;
    this.#store = store;
  }

  /** @returns {Bests} */
  get bests() {
    return this.#store.get("bests") ?? {};
  }

  /**
   * Keeps the better of each figure.
   * @param {Bests} others
   */
  merge(others) {
    const bests = new Map(Object.entries(this.bests));
    for (const [opponent, other] of Object.entries(others)) {
      const own = bests.get(opponent);
      bests.set(opponent, {
        fastest_ms: least(own?.fastest_ms, other.fastest_ms),
        fewest_hands: least(own?.fewest_hands, other.fewest_hands),
      });
    }
    this.#store.set("bests", Object.fromEntries(bests));
  }

  /** @param {string | undefined} token */
  async refreshBests(token) {
    const reply = token ? await this.#api("GET", "/players/me/records", { token }) : success({});
    if (!reply.ok) return reply;
    if (token) this.merge(reply.value);
    return success(this.bests);
  }

  /**
   * Keeps the bests of a win. The server may have forgotten a better one, so its word on "improved" is checked.
   * @param {Match} match
   * @returns {Match}
   */
  countWin(match) {
    if (!match.records || match.assisted) return match;
    const { fastest, fewest_hands } = match.records;
    const before = this.bests[match.opponent];
    const isFastest = match.elapsed_ms < (before?.fastest_ms ?? Infinity);
    const isFewest = match.hands.length < (before?.fewest_hands ?? Infinity);
    this.merge({ [match.opponent]: { fastest_ms: match.elapsed_ms, fewest_hands: match.hands.length } });
    const records = {
      fastest: { ...fastest, improved: fastest.improved && isFastest },
      fewest_hands: { ...fewest_hands, improved: fewest_hands.improved && isFewest },
    };
    return { ...match, records };
  }

  /**
   * @param {string} opponent
   * @param {"person" | "bot"} kind
   * @returns {Promise<Result<{board: Leaderboard, fresh: boolean}>>}
   */
  async leaderboard(opponent, kind) {
    const key = `board:${opponent}/${kind}`;
    const reply = await this.#api("GET", `/leaderboards/${encodeURIComponent(opponent)}?kind=${kind}`);
    if (reply.ok) this.#store.set(key, reply.value);
    const board = reply.ok || isTemporary(reply) ? this.#store.get(key) : null;
    return board ? success({ board, fresh: reply.ok }) : reply;
  }
}

/** @param {(number | null | undefined)[]} figures */
function least(...figures) {
  const known = figures.filter((figure) => typeof figure === "number");
  return known.length > 0 ? Math.min(...known) : null;
}
