import { continues, hasEnded, transcribed, withHintsOf } from "./lines.js";

/** @import { Game } from "./index.js" */
/** @import { Choice, Kept, Match, Opponent, Review, Save, Transcript } from "./types.js" */

const LISTED_AT_ONCE = 20;
const USUAL_MODES = /** @type {const} */ (["ranked", "practice"]);

/** @param {Choice} choice */
export function slotOf({ opponent, mode, number }) {
  return `${opponent}/${mode === "numbered" ? number : mode}`;
}

/** @type {(a: Match, b: Match) => boolean} A line that splits off gets an id of its own, with the same seed and start. */
function isSameMatch(a, b) {
  return a.id === b.id || (a.commitment === b.commitment && a.started_at === b.started_at);
}

/** @param {Kept} save The one statement of what has become of it. */
export function stateOf({ match, lost }) {
  if (match.winner) return match.winner === "you" ? "won" : "defeated";
  if (match.phase === "abandoned") return "abandoned";
  return lost ? "forgotten" : "playing";
}

/** @param {Kept} save Its clock is counted on from the last reading, so that a device's wrong time doesn't show. */
export function elapsedMs(save, now = Date.now()) {
  return save.match.elapsed_ms + (stateOf(save) === "playing" ? Math.max(0, now - save.seenAt) : 0);
}

/** @param {Kept} save Whether it has moves, played on this device, that the server has yet to be sent. */
export function isUnsent({ base, lost }) {
  return base !== null && !lost;
}

/** The saved matches, one to a slot. Only those in use are read, so that years of them cost nothing. */
export class Saves {
  hasMore = false;
  #listed = 0;
  #store;
  #changed;

  /** @param {Pick<Game, "store" | "changed">} game */
  constructor({ store, changed }) {
    this.#store = store;
    this.#changed = changed;
  }

  /** @returns {Kept[]} Those that have been loaded, last played first. */
  held() {
    const saves = this.#store.held("save:").map((key) => this.#store.peek(key));
    return saves.sort((a, b) => b.playedAt - a.playedAt);
  }

  async loadMore(count = LISTED_AT_ONCE) {
    const keys = await this.#store.keysBy("recency", Math.min(this.#listed + count + 1, 2 ** 31));
    // Not an offset: deleting or playing a save moves the others in this order.
    this.#listed = Math.min(this.#listed + count, keys.length);
    this.hasMore = keys.length > this.#listed;
    await this.#store.reload(keys.slice(0, this.#listed).filter((key) => !this.#store.peek(key)));
    this.#changed();
  }

  /** Each opponent's Ranked and Practice saves. */
  async loadUsual() {
    const opponents = /** @type {Opponent[]} */ (this.#store.peek("opponents") ?? []);
    await Promise.all(opponents.flatMap(({ id }) => USUAL_MODES.map((mode) => this.lookUp({ opponent: id, mode }))));
  }

  /** @param {Choice} choice Brings its save, if it has one, into the snapshot. */
  lookUp(choice) {
    return this.load(slotOf(choice));
  }

  /** @type {(slot: string) => Kept | null} */
  peek(slot) {
    return this.#store.peek(`save:${slot}`);
  }

  /** @type {(slot: string) => Promise<Kept | null>} */
  load(slot) {
    return this.#store.load(`save:${slot}`);
  }

  /** @param {Kept} save As it is now, or null if its slot no longer holds that match. */
  latest(save) {
    const latest = this.peek(save.slot);
    return latest && isSameMatch(latest.match, save.match) ? latest : null;
  }

  /**
   * @param {string} slot
   * @param {Match} match
   * @param {Transcript} [played] Of a match that was dealt on this device.
   */
  async begin(slot, match, played, replaced = this.peek(slot)) {
    await this.#retire(replaced);
    const now = Date.now();
    const blank = { arrangement: null, outbox: null, lost: false, transcript: played ?? null, base: played ? 0 : null };
    const save = { slot, match, seenAt: now, playedAt: now, ...blank };
    await this.#store.set(`save:${slot}`, save);
    return save;
  }

  /**
   * Changes the latest state of a save: another tab may have played since `save` was read.
   * @param {Kept} save
   * @param {(latest: Kept) => Partial<Kept>} change
   * @param {Record<number, Review>} [reviews]
   */
  async update(save, change, reviews) {
    await this.#store.update(`save:${save.slot}`, (/** @type {Kept | null} */ latest) =>
      latest && isSameMatch(latest.match, save.match) ? transcribed({ ...latest, ...change(latest) }, reviews) : latest,
    );
    return this.latest(save);
  }

  /** @param {string} slot */
  async remove(slot) {
    await Promise.all([this.#retire(this.peek(slot)), this.#store.set(`save:${slot}`, null)]);
  }

  /** @type {(save: Kept) => Save} */
  withReviews(save) {
    return { ...save, reviews: this.#store.peek(reviewsKey(save)) ?? {} };
  }

  /** @type {(save: Kept) => Promise<Record<number, Review>>} */
  async loadReviews(save) {
    return (await this.#store.load(reviewsKey(save))) ?? {};
  }

  /** @type {(save: Kept, reviews: Record<number, Review> | null) => Promise<unknown>} Null drops them all. */
  keepReviews(save, reviews) {
    return this.#store.update(reviewsKey(save), (kept) => reviews && { ...kept, ...reviews });
  }

  /** @type {(choice: Choice) => Promise<Kept[]>} The one in its usual slot, and any that are kept beside it. */
  async ofKind(choice) {
    const usual = `save:${slotOf(choice)}`;
    return (await this.#store.reload([usual, ...(await this.#store.keys(`${usual}/`))])).filter(Boolean);
  }

  /**
   * Adds a save from elsewhere, and loses no move of either side's.
   * @param {Kept & {reviews?: Record<number, Review>}} other
   * @returns {Promise<boolean>} Whether it brought anything new.
   */
  async add({ reviews, ...other }) {
    const { match } = other;
    const usual = slotOf(match);
    const own = (await this.ofKind(match)).filter((save) => isSameMatch(save.match, match));
    const marked = withHintsOf(match, ...own.map((save) => save.match));
    const current = own.find((save) => covers(save, other));
    if (current) {
      if (marked.assisted) await this.update(current, (latest) => ({ match: withHintsOf(latest.match, marked) }));
      return false;
    }
    if (reviews && Object.keys(reviews).length) await this.keepReviews(other, reviews);
    const names = [usual, `${usual}/${match.id}`, `${usual}/${match.id}/${Date.now()}`];
    const slot = own.find((save) => covers(other, save))?.slot ?? names.find((name) => !this.peek(name));
    await this.#store.set(`save:${slot}`, { ...other, slot, match: marked, outbox: other.outbox ?? null });
    return true;
  }

  /** @param {Kept | null} save Is kept out of sight, if the server has yet to be sent it. */
  async #retire(save) {
    if (!save) return;
    const aside = `${save.slot}/${save.match.id}`;
    const retired = { ...save, slot: aside, outbox: null, retired: true };
    if (isUnsent(save) && !save.retired) await this.#store.set(`save:${aside}`, transcribed(retired));
    await this.keepReviews(save, null);
  }
}

/** @param {Kept} save */
function reviewsKey({ match }) {
  return `reviews:${match.started_at}/${match.id}`;
}

/** @type {(a: Kept, b: Kept) => boolean} Whether nothing is lost by keeping `a` in the place of `b`. */
function covers(a, b) {
  const isOneLine = a.match.id === b.match.id && !isUnsent(a) && !isUnsent(b);
  const isOver = hasEnded(b.match) && !hasEnded(a.match);
  return a.match.version >= b.match.version && !isOver && (isOneLine || continues(a, b.match));
}
