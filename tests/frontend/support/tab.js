import assert from "node:assert/strict";
import { after } from "node:test";
import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import { steadyClock } from "../../../frontend/src/data/clock.js";
import { exportSaves } from "../../../frontend/src/data/exporting.js";
import { importAsOwn } from "../../../frontend/src/data/importing.js";
import { openGame } from "../../../frontend/src/data/index.js";
import { randomHex } from "../../../frontend/src/data/random.js";
import { readSaveFile } from "../../../frontend/src/data/save-file.js";
import { Profile, transactions } from "./profile.js";

// A game retries for as long as its page is open, which must not keep the test process alive.
const { setTimeout } = globalThis;
globalThis.setTimeout = (work, ms, ...rest) => setTimeout(work, ms, ...rest)[ms ? "unref" : "ref"]();

const cutOff = () => Promise.reject(new TypeError("Failed to fetch"));

/** Stand-ins for the network. Each gets a request's path, a function that really sends it, and its options. */
export const NETWORK = {
  up: (_path, send) => send(),
  down: cutOff,
  losingReplies: (_path, send) => send().then(cutOff),
};

export const NO_DEVICE = {
  isReady: false,
  status: { state: "absent" },
  warmUp() {},
  mayOffer: () => false,
  check() {},
};
export const HUMAN_MS = 600_000;
export const REAL_TIME = {
  date: Date.now,
  uptime: () => performance.now(),
  set: (work, ms) => globalThis.setTimeout(work, ms),
  clear: (timer) => clearTimeout(timer),
};
/** The database opens after a few turns of the event loop. */
const QUIET_TURNS = 8;

const open = new Set();

export function closeTabs() {
  for (const tab of open) tab.close();
}

after(closeTabs);

export function isLongPoll(path) {
  return path.includes("/feed?") && !path.endsWith("wait=0");
}

/** Waits until no open tab has anything under way but a long poll. */
export async function settle() {
  const isBusy = () => [...open].some((tab) => tab.inFlight > 0 || tab.device.isBusy);
  for (let quiet = 0; quiet < QUIET_TURNS; quiet = isBusy() || transactions.open ? 0 : quiet + 1)
    await (isBusy() ? pause(1) : nextTurn());
}

export async function until(holds) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await pause(5))
    assert.ok(Date.now() < deadline, `Gave up waiting for ${holds}`);
}

/** The data layer as one browser tab runs it. */
export class Tab {
  requests = [];
  hasAskedToPersist = false;
  inFlight = 0;
  #closed = new AbortController();
  closing = new Promise((resolve) => this.#closed.signal.addEventListener("abort", resolve));
  #shown = null;

  static async open(server, options = {}) {
    const { profile = new Profile(), network = NETWORK.up, device = NO_DEVICE, time = REAL_TIME } = options;
    const tab = Object.assign(new Tab(), { server, profile, network, device, time });
    const others = () => (tab.isClosed ? [] : [...profile.tabs].filter((other) => other !== tab));
    tab.#shown = options.shown ?? null;
    open.add(tab);
    tab.game = await openGame({
      database: profile.name,
      oldStorage: profile.localStorage,
      tabMatch: { get: () => tab.#shown, set: (id) => (tab.#shown = id) },
      persist: () => (tab.hasAskedToPersist = true),
      announce: (key) => others().map((other) => other.onStored(key)),
      announceLead: (claim) => others().map((other) => queueMicrotask(() => other.onOtherLead(claim))),
      lock: (name, task) => profile.lock(name, task, tab),
      now: steadyClock(() => tab.time.date(), time.uptime),
      setTimeout: (work, ms) => time.set(() => tab.isClosed || work(), ms),
      clearTimeout: time.clear,
      fetch: (path, init) => tab.#fetch(`/${path}`, init),
      device,
      deviceName: "Node",
      needsHttps: false,
      listen: (listeners) => profile.tabs.add(Object.assign(tab, listeners)),
    });
    return tab.settle();
  }

  get isClosed() {
    return this.#closed.signal.aborted;
  }

  get tokens() {
    return this.game.player.identity().tokens;
  }

  get table() {
    return this.game.snapshot.table;
  }

  get match() {
    return this.table.match;
  }

  get pending() {
    return this.game.outbox.pendingIn(this.table);
  }

  get notices() {
    return this.game.snapshot.notices.map((notice) => notice.code);
  }

  notice(code) {
    return this.game.snapshot.notices.find((notice) => notice.code === code);
  }

  async settle() {
    await settle();
    return this;
  }

  /** The page can't be ended, so it is cut off from its timers, its locks and the network. */
  close() {
    this.#closed.abort();
    this.inFlight = 0;
    open.delete(this);
    this.profile.tabs.delete(this);
    if (this.isLeading?.()) for (const other of this.profile.tabs) other.onOtherLead(null);
  }

  reload(network = this.network) {
    const { server, profile, device, time } = this;
    this.close();
    return Tab.open(server, { profile, network, device, time, shown: this.#shown });
  }

  /** Resolves once the tab has sent all that it has, and the feed has confirmed it. */
  async reconnect(server = this.server) {
    Object.assign(this, { server, network: NETWORK.up });
    const { sync, outbox } = this.game;
    const isUnsettled = ({ state }) => state === "ahead" || state === "unconfirmed";
    for (
      let round = 0;
      round < 2 || (round < 8 && (outbox.hasWork() || this.game.snapshot.saves.some(isUnsettled)));
      round += 1
    )
      await sync.now();
    return this.settle();
  }

  async exported() {
    return new Blob([(await exportSaves(this.game)).text]);
  }

  async import(file) {
    return importAsOwn(this.game, (await readSaveFile(file)).value);
  }

  /** Another device of the same player, with the same match on its table. */
  async copy(options) {
    const other = await Tab.open(this.server, options);
    await other.import(await this.exported());
    await other.game.table.resume(this.match.id);
    await other.reconnect();
    await this.reconnect();
    return other;
  }

  async start(choice) {
    assert.equal((await this.game.table.start(choice)).message, undefined);
    return this.settle();
  }

  /** Opens a Numbered match that was dealt ten minutes ago, so that a win is at a pace that sets records. */
  async startSlowly(choice) {
    const id = randomHex();
    const dealt = { format: 1, ...choice, seed: `match-${choice.number}`, version: 1, hands: [[]] };
    const started_at = new Date(Date.now() - HUMAN_MS).toISOString();
    await this.game.request("PUT", `/matches/${id}/transcript`, { ...dealt, started_at });
    assert.equal((await this.game.table.resume(id)).message, undefined);
    return this.settle();
  }

  hint() {
    return this.game.matches.hint(this.match);
  }

  review(number) {
    return this.game.matches.review(this.match, number);
  }

  analysis(number) {
    return this.game.matches.analysis(this.match, number);
  }

  play(action) {
    return this.game.play(this.table, action);
  }

  /** Plays sound moves: the least deadwood, and a knock when there is one. */
  async playUntil(isDone) {
    while (!isDone(this.match)) {
      assert.equal((await this.play(nextAction(this.match))).message, undefined);
      await this.settle();
    }
    return this;
  }

  playMoves(count) {
    const version = this.match.version + count;
    return this.playUntil((match) => match.version === version);
  }

  /** Asks the server directly, as the tab's player. */
  async ask(method, path, body) {
    const headers = { Authorization: `Bearer ${this.tokens[0]}` };
    const response = await fetch(`${this.server.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    return response.status === 204 ? null : response.json();
  }

  onServer() {
    return this.ask("GET", this.match.path);
  }

  async #fetch(path, init) {
    const never = new Promise(() => {});
    if (this.isClosed) return never;
    this.requests.push(`${init.method} ${path}`);
    const send = async (sentPath = path, signal = AbortSignal.any([init.signal, this.#closed.signal])) => {
      const counted = Number(!isLongPoll(sentPath));
      this.inFlight += counted;
      try {
        const response = await fetch(this.server.url + sentPath, { ...init, signal });
        return new Response(response.status === 204 ? null : await response.text(), response);
      } finally {
        this.inFlight -= counted;
      }
    };
    const aborted = new Promise((_, reject) => init.signal.addEventListener("abort", () => reject(init.signal.reason)));
    const { network } = this;
    const response = await Promise.race([network(path, send, init), aborted]).finally(() => this.isClosed && never);
    // A long poll doesn't outlive its network.
    return isLongPoll(path) && network !== this.network ? cutOff() : response;
  }
}

export function nextAction(match) {
  if (match.phase === "hand_over") return { action: "next-hand" };
  if (match.phase === "draw") return { action: "draw", source: "stock" };
  const leastDeadwood = (options) => [...options].sort((a, b) => a.deadwood - b.deadwood)[0];
  const knock = leastDeadwood(match.knock_options);
  if (knock) return { action: "knock", discard: knock.discard, melds: knock.melds };
  return { action: "discard", card: leastDeadwood(match.discard_options).card };
}

/** What a player sees of a match, which a restore must not change. */
export function position({ version, phase, cards, discard_pile, stock_count, score, hands, moves, assisted }) {
  return { version, phase, cards, discard_pile, stock_count, score, hands, moves, assisted };
}
