// The page's one way to the server and to its saves: a snapshot to render, and commands that never reject.

import { createApi, isTemporary, matchPath } from "./api.js";
import { browserPlatform } from "./browser.js";
import { hasEnded } from "./lines.js";
import { Matches } from "./matches.js";
import { failure, lossOf, Notices, SETBACKS, success } from "./messages.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";
import { Records } from "./records.js";
import { erase, moveOut } from "./release-1.js";
import { isUnsent, Saves, slotOf, stateOf } from "./saves.js";
import { Sources } from "./sources.js";
import { Store } from "./store.js";
import { Sync } from "./sync.js";

export { hasEnded } from "./lines.js";
export { elapsedMs, isSameMatch, slotOf, stateOf } from "./saves.js";

/** @import { Action, Choice, Kept, Match, RequestOptions, Result, Schemas, Snapshot } from "./types.js" */
/** @import { Platform } from "./browser.js" */
/** @import { Code } from "./messages.js" */

/** Its last reply is kept, so that drills already fetched can be done with no connection. */
const DRILLS = "/players/me/drills";

/** Resolves once the table can be shown. The rest is loaded, and the server asked, in the background. */
export function openGame(platform = browserPlatform()) {
  return new Game(platform).load();
}

export class Game {
  #platform;
  #store;
  #saves;
  #player;
  #records;
  #sources;
  #matches;
  #outbox;
  /** @type {Sync} */
  #sync;
  #api;
  #notices = new Notices();
  /** @type {string | null} Each tab has its own table. */
  #slot = null;
  #slowRequests = 0;
  /** @type {Set<(snapshot: Snapshot) => void>} */
  #listeners = new Set();
  /** @type {Snapshot | null} */
  #snapshot = null;
  #isPublishing = false;

  /** @param {Platform} platform */
  constructor(platform) {
    const { fetch, lock, device } = platform;
    const onChange = () => this.#changed();
    /** @type {(code: Code, about?: Match) => void} */
    const notify = (code, about) => {
      this.#notices.add(code, about);
      onChange();
    };
    const onContact = (/** @type {boolean} */ reached) => {
      if (!this.#sync.noteContact(reached)) return;
      if (!reached) device.warmUp();
      else if (device.mayOffer("reconnected")) notify("offline_offer");
      onChange();
    };
    const onSlow = (/** @type {number} */ step) => {
      this.#slowRequests += step;
      device.warmUp();
      onChange();
    };
    const api = createApi({ fetch, onContact, onSlow });
    const store = new Store({ name: platform.database, onChange, onWrite: platform.announce, notify });
    const saves = new Saves(store);
    const player = new Player({ api, store });
    const records = new Records({ api, store, player });
    const sources = new Sources({ player, records, device, isOnline: () => this.#sync.online });
    const parts = { player, records, saves, sources, lock, notify, onChange };
    this.#platform = platform;
    this.#api = api;
    this.#store = store;
    this.#saves = saves;
    this.#player = player;
    this.#records = records;
    this.#sources = sources;
    this.#matches = new Matches(parts);
    this.#outbox = new Outbox({ ...parts, matches: this.#matches });
    this.#sync = new Sync(this.#outbox, () => this.#refresh());
  }

  async load() {
    const store = this.#store;
    await store.reload(["player", "bests", "opponents"]);
    await this.#takeOldRecords();
    this.#slot = this.#platform.tabSlot.get() ?? (await store.load("current"));
    const [table] = await Promise.all([
      this.#saves.load(this.#slot ?? ""),
      store.keysBy("waiting").then((keys) => store.reload(keys)),
      store.keys("damaged:").then((keys) => store.reload(keys)),
    ]);
    // With no table, the lobby comes first, and says which matches Play would carry on with.
    await (table ? this.#saves.loadReviews(table) : this.#loadUsualSaves());
    this.#platform.listen({
      onStored: (key) => store.reload(key ? [key] : undefined),
      onOldStorage: () => this.#takeOldRecords(),
      onWake: () => Promise.all([this.sync(), this.#platform.device.check()]),
      onChange: () => this.#changed(),
      onNotice: (code) => {
        this.#notices.add(code);
        this.#changed();
      },
    });
    this.sync();
    setTimeout(() => this.moreSaves());
    return this;
  }

  /** For the parts of this layer that load on demand. */
  get store() {
    return this.#store;
  }

  async hasFriendMatches() {
    return (await this.#store.keys("friend:")).length > 0;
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

  /** @param {Choice} choice Resumes the unfinished match of that kind, or else starts one. */
  async start(choice) {
    const save = await this.lookUp(choice);
    return save && stateOf(save) === "playing" ? this.resume(save.slot) : this.#startNew(choice);
  }

  /** @param {Choice} choice Shows the saved match of that kind, finished or not, or else starts one. */
  async open(choice) {
    return (await this.lookUp(choice)) ? this.resume(slotOf(choice)) : this.#startNew(choice);
  }

  /** @type {(slot: string) => Promise<Result<Match>>} */
  async resume(slot) {
    const save = this.#saves.peek(slot) ?? (await this.#saves.load(slot));
    if (!save) return failure("no_match");
    this.#show(slot);
    await this.#saves.loadReviews(save);
    this.#catchUp(save);
    return success(save.match);
  }

  /** @param {string} id Seats the player at a match of theirs, which may have been begun on another device. */
  async adopt(id) {
    const reply = await this.request("GET", matchPath({ id }));
    if (!reply.ok) return reply;
    const [match, usual] = [reply.value, slotOf(reply.value)];
    const others = await this.#saves.ofKind(match);
    const isTaken = others.some((save) => save.slot === usual && stateOf(save) === "playing");
    const own = others.find((save) => save.match.id === id && !save.retired);
    return this.resume((own ?? (await this.#saves.begin(isTaken ? `${usual}/${id}` : usual, match))).slot);
  }

  /** @param {Choice} choice Brings its save, if it has one, into the snapshot. */
  lookUp(choice) {
    return this.#saves.load(slotOf(choice));
  }

  async moreSaves() {
    await this.#saves.loadMore();
    this.#changed();
  }

  /** @param {string} slot */
  deleteSave(slot) {
    return this.#saves.remove(slot);
  }

  /** @param {unknown} arrangement Any JSON, kept with the table's match. */
  async arrange(arrangement) {
    if (this.#table) await this.#saves.update(this.#table, () => ({ arrangement }));
  }

  /** @param {Action} action Fails with `queued` if it has to wait for the server, and `move_pending` while another does. */
  play(action) {
    return this.#atTable((table) => this.#outbox.play(table, action));
  }

  /** @param {number} hand */
  review(hand) {
    return this.#atTable((table) => this.#matches.review(table, hand));
  }

  /** @returns {Promise<Result<Schemas["Hint"]>>} Fails with `stale_version` if the match has moved on elsewhere. */
  hint() {
    return this.#atTable((table) => this.#matches.hint(table));
  }

  /** @type {(hand: number) => Promise<Result<Schemas["Analysis"]>>} */
  analysis(hand) {
    return this.#atTable((table) =>
      this.#matches.ask(table, "GET", `/hands/${hand}/analysis`, undefined, { patient: true }),
    );
  }

  /**
   * Any other request of the API, as the player. The type that the caller expects is the reply's.
   * @type {<T = any>(method: string, path: string, body?: unknown, options?: RequestOptions) => Promise<Result<T>>}
   */
  async request(method, path, ...rest) {
    const reply = await this.#sources.request(method, path, ...rest);
    if (method !== "GET" || path !== DRILLS) return reply;
    if (reply.ok) await this.#store.set("drills", reply.value);
    const kept = isTemporary(reply) && (await this.#store.load("drills"));
    return kept ? success(kept) : reply;
  }

  /** @returns {Promise<Result<Record<string, Schemas["Statistics"]>>>} */
  stats() {
    return this.request("GET", "/players/me/stats");
  }

  /** @type {(opponent: string, kind?: "person" | "bot") => ReturnType<Records["leaderboard"]>} */
  leaderboard(opponent, kind = "person") {
    return this.#records.leaderboard(opponent, kind);
  }

  refreshBests() {
    return this.#records.refreshBests();
  }

  /** @param {string | null} name */
  rename(name) {
    return this.#player.rename(name);
  }

  /** @returns {Promise<Result<Schemas["LinkCode"]>>} For `linkDevice` on another device. */
  linkCode() {
    return this.request("POST", "/players/me/link-codes");
  }

  /** @param {string} code Makes one player of this device's and the one that made the code. */
  async linkDevice(code) {
    const reply = await this.request("POST", "/players/me/merge", { code });
    if (reply.ok) await this.sync();
    return reply.ok ? success({ message: "Linked. Both devices now share one name, history and records." }) : reply;
  }

  /** Erases the player's matches and records from the server, and then from this browser. */
  async eraseMe() {
    const reply = await this.#player.eraseFromServer();
    if (!reply.ok) return reply;
    const { opponents } = this.snapshot;
    if (this.#platform.oldStorage) erase(this.#platform.oldStorage);
    await this.#store.clear();
    await this.#store.set("opponents", opponents);
    return reply;
  }

  async exportSaves() {
    const [store, saves] = [this.#store, this.#saves];
    const [{ writeSaveFile }] = await Promise.all([import("./save-file.js"), saves.loadMore(Infinity), store.reload()]);
    const withReviews = async (/** @type {Kept} */ save) => ({ ...save, reviews: await saves.loadReviews(save) });
    return writeSaveFile({
      player: this.#player.identity,
      bests: this.#records.bests,
      saves: await Promise.all(saves.held().map(withReviews)),
      setAside: Object.fromEntries(store.held("damaged:").map((key) => [key, store.peek(key).text])),
    });
  }

  /** @type {(file: Blob) => Promise<Result<{message: string}>>} */
  async importSaves(file) {
    const { readSaveFile, summaryOf } = await import("./save-file.js");
    const read = await readSaveFile(file);
    if (!read.ok) return read;
    const added = await this.#take(read.value);
    this.sync();
    return success({ message: summaryOf(read.value, added) });
  }

  /** @param {string} code */
  dismiss(code) {
    const seen = (/** @type {object} */ record) => record && { ...record, seen: true };
    if (code === "save_damaged") for (const key of this.#store.held("damaged:")) this.#store.update(key, seen);
    else this.#notices.dismiss(code);
    this.#changed();
  }

  /** @param {string} code Does what the `action` of that notice says. */
  async act(code) {
    const table = this.#table;
    if (code === "update_ready") this.#platform.applyUpdate();
    if (code === "ranked_waiting" && table) this.start({ opponent: table.match.opponent, mode: "practice" });
    if (code.startsWith("offline_")) this.downloadForOffline();
    if (code === "restart_waiting" && table) await this.#saves.update(table, () => ({ outbox: null }));
  }

  downloadForOffline() {
    this.#notices.dismiss("offline_offer");
    return this.#platform.device.download();
  }

  /** Also cancels a download. Matches that were played on this device stay, and still go to the server. */
  removeOfflinePlay() {
    return this.#platform.device.remove();
  }

  /** Sends what is waiting and catches up with the server. It runs by itself whenever that may help. */
  async sync() {
    await this.#store.reload(["player", `save:${this.#slot}`]);
    return this.#sync.now();
  }

  get #table() {
    return this.#slot === null ? null : this.#saves.peek(this.#slot);
  }

  /** @type {<T>(command: (table: Kept) => Promise<Result<T>>) => Promise<Result<T>>} */
  async #atTable(command) {
    return this.#table ? command(this.#table) : failure("no_match");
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
    this.#platform.tabSlot.set(slot);
    this.#store.set("current", slot);
    this.#changed();
  }

  /** @param {Partial<import("./save-file.js").Contents>} contents @returns {Promise<number>} How many saves were new. */
  async #take({ player, bests, saves = [] }) {
    if (player) await this.#player.adopt(player);
    if (bests) await this.#records.merge(bests);
    let added = 0;
    for (const save of saves) added += Number(await this.#saves.add(save));
    return added;
  }

  async #takeOldRecords() {
    const { oldStorage, lock } = this.#platform;
    if (oldStorage) await lock("migration", () => moveOut(oldStorage, this.#store, (contents) => this.#take(contents)));
  }

  async #loadUsualSaves() {
    const modes = /** @type {const} */ (["ranked", "practice"]);
    const choices = this.snapshot.opponents.flatMap(({ id }) => modes.map((mode) => ({ opponent: id, mode })));
    await Promise.all(choices.map((choice) => this.lookUp(choice)));
  }

  /** @param {Kept} save */
  async #catchUp(save) {
    if (hasEnded(save.match)) await this.#matches.fetchDetails(save);
    else if (!save.outbox && !isUnsent(save)) await this.#matches.catchUp(save);
  }

  async #refresh() {
    const [opponents] = await Promise.all([this.#api("GET", "/opponents"), this.#loadUsualSaves()]);
    if (opponents.ok) await this.#store.set("opponents", opponents.value);
    if (!opponents.ok || !(await this.#player.unite()).ok) return this.#sync.noteFailure();
    // Only the server can tell whether a Ranked match lives, so those off the table are asked after too.
    const due = this.#saves
      .held()
      .filter(({ slot, match }) => slot === this.#slot || (match.mode === "ranked" && !hasEnded(match)));
    await Promise.all([this.refreshBests(), ...due.map((save) => this.#catchUp(save))]);
  }

  /** @returns {(Code | null)[]} */
  #connectionNotices() {
    const [table, { device }, { online }] = [this.#table, this.#platform, this.#sync];
    if (device.isStarting) return ["device_starting"];
    const isLiveRanked = table?.match.mode === "ranked" && stateOf(table) === "playing";
    const alternative = !online && device.isReady && isLiveRanked ? "ranked_waiting" : null;
    if (table && this.#outbox.isWaiting(table))
      return [table.outbox?.action === "restart" ? "restart_waiting" : "move_waiting", alternative];
    if (!online) return [table && this.#sources.canPlayHere(table) ? "on_device" : (alternative ?? "offline")];
    return this.#slowRequests > 0 ? ["slow"] : [];
  }

  /** @returns {Snapshot} */
  #takeSnapshot() {
    const [store, table] = [this.#store, this.#table];
    const offlinePlay = this.#platform.device.status;
    const isDamageUnseen = store.held("damaged:").some((key) => !store.peek(key).seen);
    const loss = table && stateOf(table) === "forgotten" ? lossOf(table) : null;
    return {
      table: table && this.#saves.withReviews(table),
      saves: this.#saves
        .held()
        .filter((save) => !save.retired)
        .map((save) => this.#saves.withReviews(save)),
      hasMoreSaves: this.#saves.hasMore,
      name: this.#player.identity.name,
      opponents: store.peek("opponents") ?? [],
      bests: this.#records.bests,
      online: this.#sync.online,
      offlinePlay,
      offlineUse: this.#platform.offlineUse,
      notices: this.#notices.list(
        [
          ...this.#connectionNotices(),
          SETBACKS[offlinePlay.state] ?? null,
          loss,
          isDamageUnseen ? "save_damaged" : null,
          store.problem,
        ],
        table?.match,
      ),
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
