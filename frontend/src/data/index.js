// The page's one way to the server and to its saves: a snapshot to render, and commands that never reject.

import { createApi } from "./api.js";
import { browserPlatform } from "./browser.js";
import { createMatches } from "./matches.js";
import { success } from "./messages.js";
import { createNotices } from "./notices.js";
import { createOutbox } from "./outbox.js";
import { createPlayer } from "./player.js";
import { createRecords } from "./records.js";
import { erase, moveOut } from "./release-1.js";
import { createReviews } from "./reviews.js";
import { createSaves } from "./saves.js";
import { createSources } from "./sources.js";
import { createStore } from "./store.js";
import { createSync } from "./sync.js";
import { createTable } from "./table.js";
import { SharedTasks } from "./tasks.js";

export { hasEnded } from "./lines.js";
export { elapsedMs, slotOf, stateOf } from "./saves.js";

/** @import { Match, Opponent } from "../model/types.js" */
/** @import { Platform } from "./browser.js" */
/** @import { Code } from "./messages.js" */
/** @typedef {ReturnType<typeof snapshotOf>} Snapshot Never changed in place. */

/** Resolves once the table can be shown. The rest is loaded, and the server asked, in the background. */
export async function openGame(platform = browserPlatform()) {
  const game = new Game(platform);
  const { device, store, saves, table, sync } = game;
  const { oldStorage, lock } = platform;
  const migrate = () => oldStorage && lock("migration", () => moveOut(oldStorage, game));
  await store.reload(["player", "bests", "opponents"]);
  await migrate();
  await Promise.all([
    table.load(),
    store.keysBy("waiting").then(store.reload),
    store.keys("damaged:").then(store.reload),
  ]);
  platform.listen({
    onStored: (key) => store.reload(key ? [key] : undefined),
    onOldStorage: migrate,
    onWake: () => Promise.all([sync.now(), device.check()]),
    onChange: game.changed,
    onNotice: game.notify,
  });
  sync.now();
  setTimeout(() => saves.loadMore());
  return game;
}

/** Holds the layer's parts, and publishes their state. */
export class Game {
  /** @type {Set<(snapshot: Snapshot) => void>} */
  #listeners = new Set();
  /** @type {Snapshot | null} */
  #snapshot = null;
  #isPublishing = false;

  /** @param {Platform} platform Each part is made from it and from the parts above. */
  constructor(platform) {
    this.platform = platform;
    this.device = platform.device;
    this.tasks = new SharedTasks();
    this.api = createApi(this);
    this.store = createStore(this);
    this.reviews = createReviews(this);
    this.saves = createSaves(this);
    this.player = createPlayer(this);
    this.records = createRecords(this);
    this.sources = createSources(this);
    this.request = this.sources.request;
    this.matches = createMatches(this);
    this.outbox = createOutbox(this);
    this.table = createTable(this);
    this.sync = createSync(this);
    this.notices = createNotices(this);
  }

  /** @returns {Snapshot} */
  get snapshot() {
    this.#snapshot ??= snapshotOf(this);
    return this.#snapshot;
  }

  /** @type {(listener: (snapshot: Snapshot) => void) => () => void} Until the function that it returns is called. */
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Each part calls this when it has changed something that the snapshot shows. Listeners hear once for each batch. */
  changed = () => {
    this.#snapshot = null;
    if (this.#isPublishing) return;
    this.#isPublishing = true;
    queueMicrotask(() => {
      this.#isPublishing = false;
      for (const listener of this.#listeners) listener(this.snapshot);
    });
  };

  /** @type {(code: Code, about?: Match) => void} For the parts that are made before `notices`. */
  notify = (code, about) => this.notices.add(code, about);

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
}

/** @param {Game} game */
function snapshotOf({ platform, device, api, store, saves, reviews, player, records, table, notices }) {
  const save = table.current();
  const listed = saves.held().filter(({ retired }) => !retired);
  return {
    table: save && reviews.attach(save),
    /** The recent ones and those looked up, last played first. */
    saves: listed.map(reviews.attach),
    hasMoreSaves: saves.hasMore(),
    name: player.identity().name,
    /** @type {Opponent[]} Empty until the server has first answered. */
    opponents: store.peek("opponents") ?? [],
    bests: records.bests(),
    /** False from a failed request until the server answers again. */
    online: api.online,
    offlinePlay: device.status,
    needsHttps: platform.needsHttps,
    notices: notices.list(),
  };
}
