// The cache: this browser's copy of each of the player's matches, by id.

import { hasEnded } from "./transcripts.js";

/** @import { Choice, Opponent } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Save } from "./types.js" */

const KEY = "match:";
const LISTED_AT_ONCE = 20;
const USUAL_MODES = ["ranked", "practice"];

/** @param {Choice} choice Names a kind of match. Play carries on with the newest live match of its slot. */
export function slotOf({ opponent, mode, number }) {
  return `${opponent}/${number ?? mode}`;
}

/** @param {Save} save Tells whether moves can be played in it. */
export function isInPlay({ match, state }) {
  return !hasEnded(match) && state !== "lost";
}

/** @type {(save: Save, now: number) => number} Counts on from the last reading, so that a wrong date doesn't show. */
export function elapsedMs(save, now) {
  return save.match.elapsed_ms + (isInPlay(save) ? Math.max(0, now - save.seenAt) : 0);
}

/** @param {Save} save Names what it calls the player for, if anything. The name changes with each new cause. */
export function callOf({ match, state }) {
  if (state === "lost") return match.winner || !hasEnded(match) ? "lost" : null;
  return match.needs_you && `${match.needs_you} ${match.hand_number} ${match.moves.length}`;
}

/** @param {Save["match"]} match Tells whether it needs the player only to see what has happened. */
export function isOnlyNews({ needs_you }) {
  return ["start", "result", "declined"].includes(needs_you ?? "");
}

/** @param {Save} save Gives its keys in the database's indexes. */
export function indexesOf(save) {
  const { match, state, playedAt, dismissed } = save;
  const isUnsettled = state === "lost" ? callOf(save) !== dismissed : state !== "synced";
  return {
    recency: -playedAt,
    slot: `${slotOf(match)} ${rankInSlot(save)}`,
    ...((isUnsettled || (state !== "lost" && (match.needs_you || match.changes_at))) && { waiting: 1 }),
  };
}

/** @param {Save} save Sorts live matches after the others, and then by their start. */
function rankInSlot(save) {
  return `${Number(isInPlay(save))} ${new Date(save.match.started_at).toISOString()}`;
}

/**
 * Makes the cache. Only the saves in use are read, so that years of them cost nothing.
 * @param {Game} parts
 */
export function createSaves({ store, changed }) {
  let listed = 0;
  let counted = 0;

  /** @type {(id: string) => Save | null} */
  const peek = (id) => store.peek(KEY + id);
  /** @type {(id: string) => Promise<Save | null>} Reads it afresh, as another tab may have written it. */
  const load = (id) => store.load(KEY + id);
  const ids = async () => (await store.keys(KEY)).map((key) => key.slice(KEY.length));
  const hasMore = () => counted > listed;

  /** @returns {Save[]} Those that have been loaded, last played first. All that wait for something are among them. */
  function held() {
    const saves = store.held(KEY).map((key) => store.peek(key));
    return saves.sort((a, b) => b.playedAt - a.playedAt);
  }

  /** @type {(slot: string) => Save | null} Of those loaded, the slot's newest live match, or else its newest. */
  function inSlot(slot) {
    const ofKind = held().filter(({ match }) => slotOf(match) === slot);
    return ofKind.sort((a, b) => Number(rankInSlot(a) > rankInSlot(b)) - 0.5).at(-1) ?? null;
  }

  /** @param {string} slot Loads and returns its match. */
  async function loadSlot(slot) {
    await store.reload(await store.lastKeysBy("slot", `${slot} `, 1));
    return inSlot(slot);
  }

  const lookUp = (/** @type {Choice} */ choice) => loadSlot(slotOf(choice));

  /** @type {(choice: Choice, count: number) => Promise<unknown>} Loads the latest matches of a slot that have ended. */
  const loadFinished = async (choice, count) =>
    store.reload(await store.lastKeysBy("slot", `${slotOf(choice)} 0`, count));

  /** Loads each opponent's Ranked and Practice saves. */
  async function loadUsual() {
    const opponents = /** @type {Opponent[]} */ (store.peek("opponents") ?? []);
    await Promise.all(opponents.flatMap(({ id }) => USUAL_MODES.map((mode) => lookUp({ opponent: id, mode }))));
  }

  /** Loads that many more of the latest saves. With 0 it loads the first page, if that is still to do. */
  async function loadMore(count = LISTED_AT_ONCE) {
    // Not an offset: playing a match moves the others in this order.
    const wanted = Math.max(listed + count, LISTED_AT_ONCE);
    const keys = await store.keysBy("recency", Math.min(wanted + 1, 2 ** 31));
    listed = Math.min(wanted, keys.length);
    counted = keys.length;
    await store.reload(keys.slice(0, listed).filter((key) => !store.peek(key)));
    changed();
  }

  /** @param {unknown[]} spared Lets go of the old saves that a pass over all of them has loaded, but for these. */
  async function unloadOld(spared) {
    await loadMore(0);
    const idle = held()
      .slice(listed)
      .filter((save) => !indexesOf(save).waiting && !spared.includes(save.match.id));
    store.unload(idle.map(({ match }) => KEY + match.id));
    await loadUsual();
  }

  /**
   * Changes a save, if there is one. The change is run again if another tab has written it meanwhile.
   * @type {(id: string, change: (latest: Save) => Partial<Save>) => Promise<Save | null>}
   */
  const update = (id, change) => store.update(KEY + id, (found) => found && { ...found, ...change(found) });

  /** @type {(id: string, make: (latest: Save | null) => Save | null) => Promise<Save | null>} Null removes it. */
  const write = (id, make) => store.update(KEY + id, make);

  return {
    peek,
    load,
    ids,
    held,
    inSlot,
    loadSlot,
    lookUp,
    loadFinished,
    loadUsual,
    loadMore,
    hasMore,
    unloadOld,
    update,
    write,
  };
}
