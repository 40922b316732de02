// The page's one way to the server and to its saves: a snapshot to render, and commands that never reject.

import { createApi } from "./api.js";
import { browserPlatform } from "./browser.js";
import { Matches } from "./matches.js";
import { success } from "./messages.js";
import { Notices } from "./notices.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";
import { Records } from "./records.js";
import { erase, moveOut } from "./release-1.js";
import { Saves } from "./saves.js";
import { Sources } from "./sources.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";
import { Table } from "./table.js";

export { hasEnded } from "./lines.js";
export { elapsedMs, slotOf, stateOf } from "./saves.js";

/** @import { RequestOptions, Result, Snapshot } from "./types.js" */
/** @import { Platform } from "./browser.js" */

/** Resolves once the table can be shown. The rest is loaded, and the server asked, in the background. */
export function openGame(platform = browserPlatform()) {
  return new Game(platform).load();
}

/** Holds the layer's parts, which reach each other through it, and publishes their state. */
export class Game {
  /** @type {Set<(snapshot: Snapshot) => void>} */
  #listeners = new Set();
  /** @type {Snapshot | null} */
  #snapshot = null;
  #isPublishing = false;

  /** @param {Platform} platform */
  constructor(platform) {
    this.platform = platform;
    this.device = platform.device;
    this.notices = new Notices(this);
    this.sync = new Sync(this);
    this.api = createApi({ fetch: platform.fetch, onContact: this.sync.noteContact, onSlow: this.sync.noteSlow });
    this.store = new Store({
      name: platform.database,
      onChange: this.changed,
      onWrite(key) {
        platform.announce(key);
        if (/^(save|friend):/.test(key)) platform.persist();
      },
      notify: this.notices.add,
    });
    this.saves = new Saves(this);
    this.player = new Player(this);
    this.records = new Records(this);
    this.sources = new Sources(this);
    this.matches = new Matches(this);
    this.outbox = new Outbox(this);
    this.table = new Table(this);
  }

  async load() {
    const { platform, store, sync } = this;
    await store.reload(["player", "bests", "opponents"]);
    await moveOut(this);
    await Promise.all([
      this.table.load(),
      store.keysBy("waiting").then((keys) => store.reload(keys)),
      store.keys("damaged:").then((keys) => store.reload(keys)),
    ]);
    platform.listen({
      onStored: (key) => store.reload(key ? [key] : undefined),
      onOldStorage: () => moveOut(this),
      onWake: () => Promise.all([sync.now(), this.device.check()]),
      onChange: this.changed,
      onNotice: this.notices.add,
    });
    sync.now();
    setTimeout(() => this.saves.loadMore());
    return this;
  }

  /** @returns {Snapshot} */
  get snapshot() {
    this.#snapshot ??= this.#takeSnapshot();
    return this.#snapshot;
  }

  /**
   * @param {(snapshot: Snapshot) => void} listener Called once for each batch of changes.
   * @returns {() => void} Unsubscribes.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Each part calls this when it has changed something that the snapshot shows. */
  changed = () => {
    this.#snapshot = null;
    if (this.#isPublishing) return;
    this.#isPublishing = true;
    queueMicrotask(() => {
      this.#isPublishing = false;
      this.sync.plan();
      for (const listener of this.#listeners) listener(this.snapshot);
    });
  };

  /**
   * Any request of the API that no part has a command for, as the player. The type that the caller expects is the reply's.
   * @type {<T = any>(method: string, path: string, body?: unknown, options?: RequestOptions) => Promise<Result<T>>}
   */
  request(method, path, body, options) {
    return this.sources.request(method, path, body, options);
  }

  /** @param {string} code Makes one player of this device's and the one that made the code. */
  async linkDevice(code) {
    const reply = await this.request("POST", "/players/me/merge", { code });
    if (reply.ok) await this.sync.now();
    return reply.ok ? success({ message: "Linked. Both devices now share one name, history and records." }) : reply;
  }

  /** Erases the player's matches and records from the server, and then from this browser. */
  async eraseMe() {
    const reply = await this.player.eraseFromServer();
    if (!reply.ok) return reply;
    const { opponents } = this.snapshot;
    if (this.platform.oldStorage) erase(this.platform.oldStorage);
    await this.store.clear();
    await this.store.set("opponents", opponents);
    return reply;
  }

  /** @returns {Snapshot} */
  #takeSnapshot() {
    const { saves, table } = this;
    const listed = saves.held().filter((save) => !save.retired);
    return {
      table: table.save && saves.withReviews(table.save),
      saves: listed.map((save) => saves.withReviews(save)),
      hasMoreSaves: saves.hasMore,
      name: this.player.identity.name,
      opponents: this.store.peek("opponents") ?? [],
      bests: this.records.bests,
      online: this.sync.online,
      offlinePlay: this.device.status,
      offlineUse: this.platform.offlineUse,
      notices: this.notices.list(),
    };
  }
}
