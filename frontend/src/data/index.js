// The page's one way to the server and to its saves: a snapshot to render, and commands that never reject.
// The server has the player's matches. This browser has a cache of them (saves.js), which follows the server's feed
// (feed.js), and an outbox (outbox.js). docs/saves.md tells how they work together.

import { createApi } from "./api.js";
import { browserPlatform } from "./browser.js";
import { createCopies } from "./copies.js";
import { createFeed } from "./feed.js";
import { createMatches } from "./matches.js";
import { success } from "./messages.js";
import { createNotices } from "./notices.js";
import { createOutbox } from "./outbox.js";
import { createPlayer } from "./player.js";
import { createRecords } from "./records.js";
import { createReviews } from "./reviews.js";
import { createSaves, elapsedMs, isInPlay } from "./saves.js";
import { createSources } from "./sources.js";
import { createStore } from "./store.js";
import { createSync } from "./sync.js";
import { createTable } from "./table.js";
import { SharedTasks } from "./tasks.js";

export { callOf, isInPlay, isOnlyNews, slotOf } from "./saves.js";
export { hasEnded, isContested, wasDealt } from "./transcripts.js";

/** @import { Action, Opponent } from "../model/types.js" */
/** @import { Platform } from "./browser.js" */
/** @import { Code } from "./messages.js" */
/** @import { Save } from "./types.js" */
/** @typedef {ReturnType<typeof snapshotOf>} Snapshot Never changed in place. */

/** Opens the game. It resolves once the table can be shown; the rest is loaded, and the server asked, meanwhile. */
export async function openGame(platform = browserPlatform()) {
  const game = new Game(platform);
  const { device, store, saves, table, sync } = game;
  await store.reload(["player", "bests", "opponents", "outbox"]);
  await moveOldSaves(game);
  await Promise.all([
    table.load(),
    store.keysBy("waiting").then(store.reload),
    store.keys("damaged:").then(store.reload),
  ]);
  platform.listen({
    onStored: (key) => store.reload(key ? [key] : undefined),
    onOtherLead: sync.onOtherLead,
    isLeading: sync.isLeading,
    onWake: () => Promise.all([store.reload(), sync.now(), device.check()]),
    onChange: game.changed,
    onNotice: game.notify,
  });
  sync.lead();
  sync.run();
  platform.setTimeout(() => saves.loadMore(0), 0);
  return game;
}

/** @param {Game} game Its code is fetched only by a browser that has saves of an earlier format. */
async function moveOldSaves(game) {
  const { store, platform } = game;
  const inDatabase = (await Promise.all(["save:", "friend:"].map(store.keys))).flat();
  const inLocalStorage = Object.keys(platform.oldStorage ?? {}).filter((key) => key.startsWith("gin-rummy:data:"));
  if (inDatabase.length + inLocalStorage.length === 0) return;
  const oldSaves = await import("./old-saves.js");
  await platform.lock("migration", () => oldSaves.moveAll(game, inDatabase, inLocalStorage));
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
    this.copies = createCopies(this);
    this.matches = createMatches(this);
    this.outbox = createOutbox(this);
    this.feed = createFeed(this);
    this.sync = createSync(this);
    this.table = createTable(this);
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

  /** @type {(code: Code) => void} For the parts that are made before `notices`. */
  notify = (code) => this.notices.add(code);

  /** Clears this browser of a player who has been erased, or has signed it out. */
  forgetAll = async () => {
    const { opponents } = this.snapshot;
    await this.store.clear();
    await this.store.set("opponents", opponents);
    await this.player.recall();
  };

  /** @type {(save: Save, action: Action) => ReturnType<Game["outbox"]["play"]>} Plays a move in a match of any kind. */
  play(save, action) {
    this.sync.lead();
    return this.outbox.play(save, action);
  }

  /** @param {Save} save Gives its running clock. */
  clockOf(save) {
    return { elapsedMs: () => elapsedMs(save, this.platform.now()), isRunning: isInPlay(save) };
  }

  /**
   * Makes one player of this device's and the one that made the code.
   * @param {string} code
   * @param {string | null} [name] To take the place of this device's.
   */
  async linkDevice(code, name) {
    const reply = await this.request("POST", "/players/me/merge", { code });
    if (reply.ok && name) await this.player.rename(name);
    if (reply.ok) await this.sync.now();
    return reply;
  }

  /** Erases the player's matches and records from the server, and then from this browser. */
  async eraseMe() {
    // Joined first, so that nothing stays behind under a token that came with a file.
    const claimed = this.player.token() ? await this.player.claim() : null;
    const reply = claimed?.ok ? await this.player.request("DELETE", "/players/me") : claimed;
    if (reply && !reply.ok && reply.code !== "signed_out") return reply;
    await this.forgetAll();
    return success(null);
  }
}

/** @param {Game} game */
function snapshotOf({ platform, device, api, store, saves, player, records, table, notices }) {
  return {
    /** The match against the computer that this tab is playing. */
    table: table.current(),
    /** Of every kind: the recent ones, those looked up and those that wait for something. Last played first. */
    saves: saves.held(),
    hasMoreSaves: saves.hasMore(),
    name: player.identity().name,
    /** @type {Opponent[]} Empty until the server has first answered. */
    opponents: store.peek("opponents") ?? [],
    bests: records.bests(),
    /** False from a failed request until the server answers again. */
    online: api.online,
    offlinePlay: device.status,
    needsHttps: platform.needsHttps,
    notices: notices.list(table.current()),
  };
}
