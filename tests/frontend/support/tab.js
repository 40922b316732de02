import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { openGame } from "../../../frontend/src/data/index.js";
import { MemoryStorage } from "./storage.js";

// A game retries for as long as its page is open, which must not keep the test process alive.
const { setTimeout } = globalThis;
globalThis.setTimeout = (...parameters) => setTimeout(...parameters).unref();

const cutOff = () => Promise.reject(new TypeError("Failed to fetch"));

/** Stand-ins for the network. Each gets a request's path and a function that really sends it. */
export const NETWORK = {
  up: (_path, send) => send(),
  down: cutOff,
  losingReplies: (_path, send) => send().then(cutOff),
};

/** The data layer as one browser tab runs it. */
export class Tab {
  requests = [];
  #inFlight = 0;

  constructor(server, { storage = new MemoryStorage(), network = NETWORK.up } = {}) {
    this.server = server;
    this.storage = storage;
    this.network = network;
    this.game = openGame({
      storage,
      fetch: (path, init) => this.#fetch(path, init),
      offlineUse: "available",
      listen: (listeners) => Object.assign(this, listeners),
    });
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
    do await pause(1);
    while (this.#inFlight > 0);
    return this;
  }

  async reload(network = this.network) {
    this.onLeave();
    this.network = NETWORK.down;
    return new Tab(this.server, { storage: this.storage, network }).settle();
  }

  async start(choice) {
    assert.equal((await this.game.start(choice)).message, undefined);
    return this.settle();
  }

  /** Plays sound moves: the least deadwood, and a knock when there is one. */
  async playUntil(isDone) {
    while (!isDone(this.match)) {
      assert.equal((await this.game.play(nextAction(this.match))).message, undefined);
      await this.settle();
    }
    return this;
  }

  playMoves(count) {
    const version = this.match.version + count;
    return this.playUntil((match) => match.version === version);
  }

  /** Asks the server directly, as the owner of the table's match. */
  async ask(method, path) {
    const headers = { Authorization: `Bearer ${this.table.token}` };
    const response = await fetch(`${this.server.url}/api/v1${path}`, { method, headers });
    return response.status === 204 ? null : response.json();
  }

  onServer() {
    return this.ask("GET", `/matches/${this.match.id}`);
  }

  beForgotten() {
    return this.ask("DELETE", "/players/me");
  }

  async #fetch(path, init) {
    this.requests.push(`${init.method} ${path}`);
    this.#inFlight += 1;
    try {
      return await this.network(path, async () => {
        const response = await fetch(this.server.url + path, init);
        return new Response(response.status === 204 ? null : await response.text(), response);
      });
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
