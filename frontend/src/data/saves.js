/** @import { Choice, Match, Save } from "./types.js" */
/** @import { Code } from "./messages.js" */
/** @import { Store } from "./store.js" */

/** @param {Choice} choice */
export function slotOf({ opponent, mode, number }) {
  return `${opponent}/${mode === "numbered" ? number : mode}`;
}

/** @param {Match} match */
export function hasEnded(match) {
  return match.phase === "match_over" || match.phase === "abandoned";
}

/**
 * A restore changes a match's id, but not its seed or its start.
 * @param {Match} a
 * @param {Match} b
 */
export function isSameMatch(a, b) {
  return a.id === b.id || (a.commitment === b.commitment && a.started_at === b.started_at);
}

/**
 * The match's clock. It is counted on from the server's last reading, so a device's wrong time doesn't show.
 * @param {Save} save
 */
export function elapsedMs({ match, seenAt }, now = Date.now()) {
  return match.elapsed_ms + (hasEnded(match) ? 0 : Math.max(0, now - seenAt));
}

/** The saved matches, one to a slot. */
export class Saves {
  #store;
  #notify;

  /**
   * @param {Store} store
   * @param {(code: Code) => void} notify
   */
  constructor(store, notify) {
    this.#store = store;
    this.#notify = notify;
  }

  /** @returns {Save[]} Last played first. */
  all() {
    const saves = this.#store.keys("save").map((key) => this.#store.peek(key));
    return saves.sort((a, b) => b.playedAt - a.playedAt);
  }

  /**
   * @param {string} slot
   * @returns {Save | null}
   */
  get(slot) {
    return this.#store.get(`save:${slot}`);
  }

  /**
   * The save as it is now, or null if its slot no longer holds that match.
   * @param {Save} save
   */
  latest(save) {
    const latest = this.get(save.slot);
    return latest?.match.id === save.match.id ? latest : null;
  }

  /**
   * @param {string} slot
   * @param {Match} match
   * @param {string} token
   */
  begin(slot, match, token) {
    const now = Date.now();
    return this.put({
      slot,
      match,
      seenAt: now,
      playedAt: now,
      arrangement: null,
      outbox: null,
      lost: false,
      reviews: {},
      token,
      transcript: null,
      movesSince: [],
    });
  }

  /** @param {Save} save */
  put(save) {
    this.#store.set(`save:${save.slot}`, save);
    if (this.#store.problem === "storage_full") this.#makeRoom(save.slot);
    return save;
  }

  /**
   * Changes the latest state of a save: another tab may have played since `save` was read.
   * @param {Save} save
   * @param {(latest: Save) => Partial<Save>} change
   */
  update(save, change) {
    const latest = this.latest(save);
    return latest && this.put({ ...latest, ...change(latest) });
  }

  /** @param {string} slot */
  remove(slot) {
    this.#store.remove(`save:${slot}`);
  }

  /**
   * Gives up what the server can send again: the details of finished matches, oldest first.
   * @param {string} sparedSlot
   */
  #makeRoom(sparedSlot) {
    for (const { slot } of this.all().reverse()) {
      const save = this.get(slot);
      if (!save || slot === sparedSlot || !hasEnded(save.match) || Object.keys(save.reviews).length === 0) continue;
      this.#store.set(`save:${slot}`, { ...save, reviews: {}, transcript: null, movesSince: [] });
      this.#notify("storage_trimmed");
      if (!this.#store.problem) return;
    }
  }
}
