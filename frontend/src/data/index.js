// The page's one way to the server and to its saves: a snapshot to render, and commands that never reject.

import { createApi } from "./api.js";
import { browserPlatform } from "./browser.js";
import { Matches } from "./matches.js";
import { mergeSaves } from "./merge.js";
import { failure, lossOf, Notices, success } from "./messages.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";
import { Records } from "./records.js";
import { readSaveFile, writeSaveFile } from "./save-file.js";
import { hasEnded, Saves, slotOf } from "./saves.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";

export { elapsedMs, hasEnded, isSameMatch, slotOf } from "./saves.js";

/** @import { Action, Choice, Match, Result, Save, Schemas, Snapshot, Transcript } from "./types.js" */
/** @import { Platform } from "./browser.js" */
/** @import { Code } from "./messages.js" */

/** Loads the saves at once, and catches up with the server in the background. */
export function openGame(platform = browserPlatform()) {
  return new Game(platform);
}

export class Game {
  #platform;
  #api;
  #store;
  #saves;
  #player;
  #records;
  #matches;
  #outbox;
  #sync;
  #notices = new Notices();
  /** @type {string | null} Each tab has its own table. */
  #slot = null;
  /** @type {Set<(snapshot: Snapshot) => void>} */
  #listeners = new Set();
  /** @type {Snapshot | null} */
  #snapshot = null;
  #isPublishing = false;

  /** @param {Platform} platform */
  constructor(platform) {
    const changed = () => this.#changed();
    const notify = (/** @type {Code} */ code) => {
      this.#notices.add(code);
      changed();
    };
    const api = createApi({ fetch: platform.fetch, onContact: (reached) => this.#noteContact(reached) });
    const store = new Store(platform.storage, changed, notify);
    const saves = new Saves(store, notify);
    this.#platform = platform;
    this.#api = api;
    this.#store = store;
    this.#saves = saves;
    this.#player = new Player(api, store);
    this.#records = new Records(api, store);
    this.#matches = new Matches({ api, player: this.#player, records: this.#records, saves, notify });
    this.#outbox = new Outbox({ api, matches: this.#matches, saves, notify, onWait: changed });
    this.#sync = new Sync(this.#outbox, () => this.#refresh());

    platform.listen({
      onStorage: () => store.reload(),
      onWake: () => this.sync(),
      // So that a reload comes back to this tab's match, whichever another tab opened last.
      onLeave: () => this.#table && store.set("current", this.#slot),
      onUpdate: () => notify("update_ready"),
    });
    this.sync();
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

  /**
   * Resumes the unfinished match of that kind, or else starts one.
   * @param {Choice} choice
   */
  start(choice) {
    const save = this.#saves.get(slotOf(choice));
    return save && (save.lost || hasEnded(save.match)) ? this.#startNew(choice) : this.open(choice);
  }

  /**
   * Shows the saved match of that kind, finished or not, or else starts one.
   * @param {Choice} choice
   * @returns {Promise<Result<Match>>}
   */
  async open(choice) {
    return this.#saves.get(slotOf(choice)) ? this.resume(slotOf(choice)) : this.#startNew(choice);
  }

  /**
   * @param {string} slot
   * @returns {Result<Match>}
   */
  resume(slot) {
    const save = this.#saves.get(slot);
    if (!save) return failure("no_match");
    this.#show(slot);
    this.#catchUp(save);
    return success(save.match);
  }

  /** @param {string} slot */
  deleteSave(slot) {
    this.#saves.remove(slot);
  }

  /** @param {unknown} arrangement Any JSON, kept with the table's match. */
  arrange(arrangement) {
    const table = this.#table;
    if (table) this.#saves.put({ ...table, arrangement });
  }

  /**
   * Fails with `queued` if the move has to wait for the server, and `move_pending` while another does.
   * @param {Action} action
   */
  play(action) {
    return this.#atTable((table) => this.#outbox.play(table, action));
  }

  /** @param {number} hand */
  review(hand) {
    return this.#atTable((table) => this.#matches.review(table, hand));
  }

  /**
   * Fails with `move_pending` while a move waits, and `stale_version` if the match has moved on elsewhere.
   * @returns {Promise<Result<Schemas["Hint"]>>}
   */
  hint() {
    return this.#atTable((table) => this.#matches.hint(table));
  }

  /**
   * @param {number} hand
   * @returns {Promise<Result<Schemas["Analysis"]>>}
   */
  analysis(hand) {
    return this.#atTable((table) => this.#matches.ask(table, "GET", `/hands/${hand}/analysis`));
  }

  /** @returns {Promise<Result<Transcript>>} */
  transcript() {
    return this.#atTable((table) => this.#matches.ask(table, "GET", "/transcript"));
  }

  /** @returns {Promise<Result<Record<string, Schemas["Statistics"]>>>} */
  stats() {
    return this.#player.request("GET", "/players/me/stats");
  }

  /**
   * @param {string} opponent
   * @param {"person" | "bot"} [kind]
   */
  leaderboard(opponent, kind = "person") {
    return this.#records.leaderboard(opponent, kind);
  }

  /**
   * Any other request of the API, as the player.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @returns {Promise<Result<any>>}
   */
  request(method, path, body) {
    return this.#player.request(method, path, body);
  }

  refreshBests() {
    return this.#records.refreshBests(this.#player.identity.tokens[0]);
  }

  /** @param {string | null} name */
  rename(name) {
    return this.#player.rename(name);
  }

  /** Erases the player's matches and records from the server, and then from this browser. */
  async eraseMe() {
    const reply = await this.#player.eraseFromServer(this.#saves.all().map((save) => save.token));
    if (!reply.ok) return reply;
    const { opponents } = this.snapshot;
    this.#store.clear();
    this.#store.set("opponents", opponents);
    return reply;
  }

  exportSaves() {
    const store = this.#store;
    store.reload();
    return writeSaveFile({
      player: this.#player.identity,
      bests: this.#records.bests,
      saves: this.#saves.all(),
      setAside: Object.fromEntries(store.keys("damaged").map((key) => [key, store.peek(key).text])),
    });
  }

  /**
   * @param {Blob} file
   * @returns {Promise<Result<{message: string}>>}
   */
  async importSaves(file) {
    const read = await readSaveFile(file);
    if (!read.ok) return read;
    const { player, bests, saves, faults } = read.value;
    this.#player.adopt(player);
    this.#records.merge(bests);
    const summary = mergeSaves(this.#saves, saves);
    this.sync();
    return success({ message: [summary, ...faults.slice(0, 3)].join(" ") });
  }

  /** @param {string} code */
  dismiss(code) {
    if (code === "save_damaged") this.#store.markDamageSeen();
    else this.#notices.dismiss(code);
    this.#changed();
  }

  applyUpdate() {
    this.#platform.applyUpdate();
  }

  /** Sends what is waiting and catches up with the server. It runs by itself whenever that may help. */
  sync() {
    this.#store.reload();
    return this.#sync.now();
  }

  get #table() {
    this.#slot ??= this.#store.get("current");
    return this.#slot === null ? null : this.#saves.get(this.#slot);
  }

  /**
   * @template T
   * @param {(table: Save) => Promise<Result<T>>} command
   * @returns {Promise<Result<T>>}
   */
  async #atTable(command) {
    const table = this.#table;
    return table ? command(table) : failure("no_match");
  }

  /** @param {Choice} choice */
  async #startNew(choice) {
    const result = await this.#matches.start(slotOf(choice), choice);
    if (result.ok) this.#show(slotOf(choice));
    return result;
  }

  /** @param {string} slot */
  #show(slot) {
    this.#slot = slot;
    this.#store.set("current", slot);
  }

  /** @param {Save} save */
  async #catchUp(save) {
    if (hasEnded(save.match)) await this.#matches.fetchDetails(save);
    else if (!save.outbox) await this.#matches.refresh(save);
  }

  async #refresh() {
    const table = this.#table;
    const [opponents] = await Promise.all([
      this.#api("GET", "/opponents"),
      this.refreshBests(),
      table && this.#catchUp(table),
    ]);
    if (opponents.ok) this.#store.set("opponents", opponents.value);
  }

  /** @param {boolean} reached */
  #noteContact(reached) {
    if (reached !== this.#sync.online) this.#changed();
    this.#sync.noteContact(reached);
  }

  /** @returns {Snapshot} */
  #takeSnapshot() {
    const table = this.#table;
    const { online } = this.#sync;
    const offline = online ? null : "offline";
    return {
      table,
      saves: this.#saves.all(),
      name: this.#store.peek("player")?.name ?? null,
      opponents: this.#store.peek("opponents") ?? [],
      bests: this.#store.peek("bests") ?? {},
      online,
      offlineUse: this.#platform.offlineUse,
      notices: this.#notices.list({
        connection: table && this.#outbox.isWaiting(table) ? "move_waiting" : offline,
        loss: table?.lost ? lossOf(table) : null,
        damage: this.#store.hasUnseenDamage ? "save_damaged" : null,
        storage: this.#store.problem,
      }),
    };
  }

  #changed() {
    this.#snapshot = null;
    if (this.#isPublishing) return;
    this.#isPublishing = true;
    queueMicrotask(() => {
      this.#isPublishing = false;
      this.#sync.plan();
      for (const listener of this.#listeners) listener(this.snapshot);
    });
  }
}
