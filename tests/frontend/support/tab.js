import assert from "node:assert/strict";
import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import { openGame } from "../../../frontend/src/data/index.js";
import { exportSaves, importSaves } from "../../../frontend/src/data/save-file.js";
import { Profile } from "./profile.js";

// A game retries for as long as its page is open, which must not keep the test process alive.
const { setTimeout } = globalThis;
globalThis.setTimeout = (...parameters) => setTimeout(...parameters).unref();

const cutOff = () => Promise.reject(new TypeError("Failed to fetch"));

/** Stand-ins for the network. Each gets a request's path, a function that really sends it, and its options. */
export const NETWORK = {
  up: (_path, send) => send(),
  down: cutOff,
  losingReplies: (_path, send) => send().then(cutOff),
};

const NO_DEVICE = { isReady: false, status: { state: "absent" }, warmUp() {}, mayOffer: () => false };
/** The database answers after a few turns of the event loop. */
const QUIET_TURNS = 60;

/** The data layer as one browser tab runs it. */
export class Tab {
  requests = [];
  hasAskedToPersist = false;
  #inFlight = 0;

  #slot = null;

  static async open(server, { profile = new Profile(), network = NETWORK.up, device = NO_DEVICE, slot = null } = {}) {
    const tab = Object.assign(new Tab(), { server, profile, network, device });
    tab.#slot = slot;
    tab.game = await openGame({
      database: profile.name,
      oldStorage: profile.localStorage,
      tabSlot: { get: () => tab.#slot, set: (shown) => (tab.#slot = shown) },
      persist: () => (tab.hasAskedToPersist = true),
      announce(key) {
        for (const other of profile.tabs) if (other !== tab) other.onStored(key);
      },
      lock: (name, task) => profile.lock(name, task),
      fetch: (path, init) => tab.#fetch(path, init),
      device,
      needsHttps: false,
      listen: (listeners) => profile.tabs.add(Object.assign(tab, listeners)),
    });
    return tab.settle();
  }

  get tokens() {
    return JSON.parse(this.profile.texts.get("player")).value.tokens;
  }

  get table() {
    return this.game.snapshot.table;
  }

  get match() {
    return this.table.match;
  }

  get notices() {
    return this.game.snapshot.notices.map((notice) => notice.code);
  }

  /** Waits for the requests that go on in the background. */
  async settle() {
    const isBusy = () => this.#inFlight > 0 || this.device.isBusy;
    for (let quiet = 0; quiet < QUIET_TURNS; quiet = isBusy() ? 0 : quiet + 1) await (quiet ? nextTurn() : pause(1));
    return this;
  }

  /** The old page is cut off, as it can't be ended. */
  reload(network = this.network) {
    const { server, profile, device } = this;
    this.network = () => new Promise(() => {});
    profile.tabs.delete(this);
    return Tab.open(server, { profile, network, device, slot: this.#slot });
  }

  async reconnect(server = this.server) {
    Object.assign(this, { server, network: NETWORK.up });
    await this.game.sync.now();
    return this.settle();
  }

  async exported() {
    return new Blob([(await exportSaves(this.game)).text]);
  }

  /** Another device of the same player, with the same match on its table. */
  async copy(options) {
    const other = await Tab.open(this.server, options);
    await importSaves(other.game, await this.exported());
    await other.game.table.resume(this.table.slot);
    return other.settle();
  }

  async start(choice) {
    assert.equal((await this.game.table.start(choice)).message, undefined);
    return this.settle();
  }

  /** Plays sound moves: the least deadwood, and a knock when there is one. */
  async playUntil(isDone) {
    while (!isDone(this.match)) {
      assert.equal((await this.game.table.play(nextAction(this.match))).message, undefined);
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
    return this.ask("GET", `/matches/${this.match.id}`);
  }

  beForgotten() {
    return this.ask("DELETE", "/players/me");
  }

  async #fetch(relative, init) {
    const path = `/${relative}`;
    this.requests.push(`${init.method} ${path}`);
    this.#inFlight += 1;
    try {
      return await this.network(
        path,
        async () => {
          const response = await fetch(this.server.url + path, init);
          return new Response(response.status === 204 ? null : await response.text(), response);
        },
        init,
      );
    } finally {
      this.#inFlight -= 1;
    }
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
