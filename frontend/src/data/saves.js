import { continues, hasEnded, transcribed, withHintsOf } from "./lines.js";

/** @import { Choice, Match, Opponent, Review } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Kept, Transcript } from "./types.js" */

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

/**
 * The saved matches, one to a slot. Only those in use are read, so that years of them cost nothing.
 * @param {Game} parts
 */
export function createSaves({ store, reviews, changed }) {
  let listed = 0;
  let counted = 0;

  /** @type {(slot: string) => Kept | null} */
  const peek = (slot) => store.peek(`save:${slot}`);
  /** @type {(slot: string) => Promise<Kept | null>} */
  const load = (slot) => store.load(`save:${slot}`);
  /** @param {Choice} choice Brings its save, if it has one, into the snapshot. */
  const lookUp = (choice) => load(slotOf(choice));
  const hasMore = () => counted > listed;

  /** @returns {Kept[]} Those that have been loaded, last played first. */
  function held() {
    const saves = store.held("save:").map((key) => store.peek(key));
    return saves.sort((a, b) => b.playedAt - a.playedAt);
  }

  async function loadMore(count = LISTED_AT_ONCE) {
    const keys = await store.keysBy("recency", Math.min(listed + count + 1, 2 ** 31));
    // Not an offset: deleting or playing a save moves the others in this order.
    listed = Math.min(listed + count, keys.length);
    counted = keys.length;
    await store.reload(keys.slice(0, listed).filter((key) => !store.peek(key)));
    changed();
  }

  /** Each opponent's Ranked and Practice saves. */
  async function loadUsual() {
    const opponents = /** @type {Opponent[]} */ (store.peek("opponents") ?? []);
    await Promise.all(opponents.flatMap(({ id }) => USUAL_MODES.map((mode) => lookUp({ opponent: id, mode }))));
  }

  /** @param {Kept} save As it is now, or null if its slot no longer holds that match. */
  function latest(save) {
    const found = peek(save.slot);
    return found && isSameMatch(found.match, save.match) ? found : null;
  }

  /**
   * @param {string} slot
   * @param {Match} match
   * @param {Transcript} [played] Of a match that was dealt on this device.
   */
  async function begin(slot, match, played, replaced = peek(slot)) {
    await retire(replaced);
    const now = Date.now();
    const blank = { arrangement: null, outbox: null, lost: false, transcript: played ?? null, base: played ? 0 : null };
    const save = { slot, match, seenAt: now, playedAt: now, ...blank };
    await store.set(`save:${slot}`, save);
    return save;
  }

  /**
   * Changes the latest state of a save: another tab may have played since `save` was read.
   * @param {Kept} save
   * @param {(latest: Kept) => Partial<Kept>} change
   * @param {Record<number, Review>} [reviewed]
   */
  async function update(save, change, reviewed) {
    await store.update(`save:${save.slot}`, (/** @type {Kept | null} */ found) =>
      found && isSameMatch(found.match, save.match) ? transcribed({ ...found, ...change(found) }, reviewed) : found,
    );
    return latest(save);
  }

  /** @param {string} slot */
  async function remove(slot) {
    await Promise.all([retire(peek(slot)), store.set(`save:${slot}`, null)]);
  }

  /** @type {(choice: Choice) => Promise<Kept[]>} The one in its usual slot, and any that are kept beside it. */
  async function ofKind(choice) {
    const usual = `save:${slotOf(choice)}`;
    return (await store.reload([usual, ...(await store.keys(`${usual}/`))])).filter(Boolean);
  }

  /**
   * Adds a save from elsewhere, and loses no move of either side's.
   * @param {Kept & {reviews?: Record<number, Review>}} other
   * @returns {Promise<boolean>} Whether it brought anything new.
   */
  async function add({ reviews: reviewed, ...other }) {
    const { match } = other;
    const usual = slotOf(match);
    const own = (await ofKind(match)).filter((save) => isSameMatch(save.match, match));
    const marked = withHintsOf(match, ...own.map((save) => save.match));
    const current = own.find((save) => covers(save, other));
    if (current) {
      if (marked.assisted) await update(current, ({ match }) => ({ match: withHintsOf(match, marked) }));
      return false;
    }
    if (reviewed && Object.keys(reviewed).length) await reviews.keep(other, reviewed);
    const names = [usual, `${usual}/${match.id}`, `${usual}/${match.id}/${Date.now()}`];
    const slot = own.find((save) => covers(other, save))?.slot ?? names.find((name) => !peek(name));
    await store.set(`save:${slot}`, { ...other, slot, match: marked, outbox: other.outbox ?? null });
    return true;
  }

  /** @param {Kept | null} save Is kept out of sight, if the server has yet to be sent it. */
  async function retire(save) {
    if (!save) return;
    const aside = `${save.slot}/${save.match.id}`;
    const retired = { ...save, slot: aside, outbox: null, retired: true };
    if (isUnsent(save) && !save.retired) await store.set(`save:${aside}`, transcribed(retired));
    await reviews.drop(save);
  }

  return { peek, load, lookUp, held, loadMore, hasMore, loadUsual, latest, ofKind, begin, update, add, remove };
}

/** @type {(a: Kept, b: Kept) => boolean} Whether nothing is lost by keeping `a` in the place of `b`. */
function covers(a, b) {
  const isOneLine = a.match.id === b.match.id && !isUnsent(a) && !isUnsent(b);
  const isOver = hasEnded(b.match) && !hasEnded(a.match);
  return a.match.version >= b.match.version && !isOver && (isOneLine || continues(a, b.match));
}
