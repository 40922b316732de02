// Matches against a friend: each as it was last seen, the move that has yet to be confirmed, and the wait for news.
// Only the friend feature imports this, so a first visit doesn't load it.

/**
 * @import { Game } from "./index.js"
 * @import { Action, Command, Result, Schemas } from "./types.js"
 */
import { isTemporary } from "./api.js";
import { failure } from "./messages.js";

/** @typedef {Schemas["FriendMatch"]} FriendMatch */
/** @typedef {{match: FriendMatch, seenAt: number, outbox: Command | null, arrangement: unknown}} Held */

const FRIEND_KEY = "friend:";
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 5000;
const PAGE_SIZE = 50;

/** @param {FriendMatch} match */
export function isLive({ phase }) {
  return phase === "draw" || phase === "discard" || phase === "hand_over";
}

/** @param {string} id */
export function friendPath(id) {
  return `/friend-matches/${encodeURIComponent(id)}`;
}

export class FriendMatches {
  #game;
  /** @type {Map<string, Promise<Result<FriendMatch>>>} By match, the first try of the move that is being sent. */
  #sending = new Map();
  /** @type {Set<string>} */
  #heldUp = new Set();
  /** Aborted, and replaced, to cut every wait short. */
  #awake = new AbortController();
  #onChange;

  /**
   * @param {Pick<Game, "request" | "store">} game
   * @param {() => void} onChange For what isn't in the store, which tells of its own changes.
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
  }

  /** @type {(id: string) => Held | null} */
  held(id) {
    return this.#game.store.peek(FRIEND_KEY + id);
  }

  /** @param {string} id Whether its pending move has failed to get through. */
  isHeldUp(id) {
    return this.#heldUp.has(id) && Boolean(this.held(id)?.outbox);
  }

  /** @param {string} id Reads what this browser kept of it, and sends any move that was left waiting. */
  async load(id) {
    await this.#game.store.load(FRIEND_KEY + id);
    if (this.held(id)?.outbox) this.#send(id);
  }

  /** @param {string | null} spared Loads every match, and drops those that are over, but for this one. */
  async tidy(spared) {
    const { store } = this.#game;
    for (const key of await store.keys(FRIEND_KEY)) {
      const id = key.slice(FRIEND_KEY.length);
      await this.load(id);
      const match = this.held(id)?.match;
      const goesOn = match && (isLive(match) || match.phase === "inviting" || match.asked_by === "you");
      if (match && !goesOn && id !== spared) await store.set(key, null);
    }
  }

  /** After sleep, or when the network is back: a request that hangs may be on a connection that has died. */
  wake() {
    const ended = this.#awake;
    this.#awake = new AbortController();
    ended.abort();
  }

  invite() {
    return this.#ask("POST", "/friend-matches");
  }

  /** @type {(code: string) => Promise<Result<Schemas["Invite"]>>} */
  preview(code) {
    return this.#game.request("GET", `/invites/${encodeURIComponent(code)}`);
  }

  /** @param {string} code */
  accept(code) {
    return this.#ask("POST", `/invites/${encodeURIComponent(code)}/accept`);
  }

  /** @returns {Promise<Result<Schemas["FriendMatchPage"]>>} The newest, with which those held are brought up to date. */
  async list() {
    /** @type {Result<Schemas["FriendMatchPage"]>} */
    const page = await this.#game.request("GET", `/friend-matches?limit=${PAGE_SIZE}`, undefined, { patient: true });
    for (const match of page.ok ? page.value.items : []) {
      const held = this.held(match.id)?.match;
      if (held && (match.version > held.version || match.phase === "lapsed")) this.#take(match);
    }
    return page;
  }

  /**
   * These never wait in the outbox: a resignation sent tomorrow may no longer be meant.
   * @param {FriendMatch} match
   * @param {"resign" | "claim" | "cancel" | "rematch"} command
   */
  command({ id, version }, command) {
    return this.#ask("POST", `${friendPath(id)}/${command}`, { version });
  }

  /**
   * @param {string} id
   * @param {Action} action Fails with `queued` if it has to wait for the server.
   * @returns {Promise<Result<FriendMatch>>}
   */
  async play(id, action) {
    const held = this.held(id);
    if (!held || held.outbox) return failure(held ? "move_pending" : "no_match");
    this.#change(id, () => ({ outbox: { ...action, version: held.match.version } }));
    return this.#send(id);
  }

  /** @type {(id: string, arrangement: unknown) => void} */
  arrange(id, arrangement) {
    this.#change(id, () => ({ arrangement }));
  }

  /**
   * Keeps the match up to date, and shows the friend that the player is there.
   * @param {string} id
   * @param {AbortSignal} stop
   * @param {(reply: Result<FriendMatch>) => void} [onReply]
   */
  async watch(id, stop, onReply) {
    let [failures, isInStep] = [0, false];
    while (!stop.aborted) {
      const seen = this.held(id)?.match;
      const signal = AbortSignal.any([stop, this.#awake.signal]);
      /** @type {string} */
      const query = isInStep && seen ? `?after=${seen.version}&present=${seen.opponent_present}` : "";
      /** @type {Result<FriendMatch>} */
      const reply = await this.#game.request("GET", friendPath(id) + query, undefined, { patient: true, signal });
      isInStep = reply.ok;
      if (signal.aborted) continue;
      if (reply.ok) this.#take(reply.value, seen?.version);
      onReply?.(reply);
      if (reply.ok && failures > 0 && this.isHeldUp(id)) this.wake();
      failures = reply.ok ? 0 : failures + 1;
      if (!reply.ok) await pause(isTemporary(reply) ? backOff(failures, reply.retryAfterMs) : null, signal);
    }
  }

  /**
   * @param {string} id
   * @returns {Promise<Result<FriendMatch>>} What came of the first try.
   */
  #send(id) {
    const outbox = /** @type {Command} */ (this.held(id)?.outbox);
    const name = `${id} ${outbox.version}`;
    if (!this.#sending.has(name)) {
      const first = new Promise((tell) => this.#deliver(id, outbox, tell).then(() => this.#sending.delete(name)));
      this.#sending.set(name, first);
    }
    return /** @type {Promise<Result<FriendMatch>>} */ (this.#sending.get(name));
  }

  /**
   * The server knows a repeat by its version, so a move whose reply was lost is simply sent again.
   * @param {string} id
   * @param {Command} command
   * @param {(result: Result<FriendMatch | undefined>) => void} tell
   */
  async #deliver(id, { action, ...body }, tell) {
    const isWaiting = (held = this.held(id)) => held?.outbox?.version === body.version;
    for (let tries = 1; isWaiting(); tries += 1) {
      const { signal } = this.#awake;
      const reply = await this.#ask("POST", `${friendPath(id)}/${action}`, body, signal);
      if (!isWaiting()) break;
      if (!isTemporary(reply)) {
        this.#change(id, (held) => (isWaiting(held) ? { outbox: null } : {}));
        tell(!reply.ok && reply.code === "stale_version" ? failure("stale_version") : reply);
        if (!reply.ok) this.wake();
        break;
      }
      if (signal.aborted) continue;
      this.#heldUp.add(id);
      this.#onChange();
      tell(failure("queued"));
      await pause(backOff(tries, reply.ok ? 0 : reply.retryAfterMs), signal);
    }
    this.#heldUp.delete(id);
    tell({ ok: true, value: this.held(id)?.match });
  }

  /** @type {(method: string, path: string, body?: unknown, signal?: AbortSignal) => Promise<Result<FriendMatch>>} */
  async #ask(method, path, body, signal) {
    /** @type {Result<FriendMatch>} */
    const reply = await this.#game.request(method, path, body, { signal });
    if (reply.ok) this.#take(reply.value);
    return reply;
  }

  /**
   * Replies overtake each other, so an older version is passed over. But one that was asked for after `seen` had come
   * is the truth, however old: the server has been set back to a backup.
   * @param {FriendMatch} match
   * @param {number} [seen]
   */
  #take(match, seen) {
    const seenAt = Date.now();
    this.#game.store.update(FRIEND_KEY + match.id, (/** @type {Held | null} */ held) => {
      if (held && match.version < held.match.version && seen !== held.match.version) return held;
      const outbox = held?.outbox && isStillMeant(held.outbox, match) ? held.outbox : null;
      return { match, seenAt, outbox, arrangement: held?.arrangement ?? null };
    });
  }

  /** @type {(id: string, change: (held: Held) => Partial<Held>) => void} */
  #change(id, change) {
    this.#game.store.update(FRIEND_KEY + id, (held) => held && { ...held, ...change(held) });
  }
}

/**
 * @param {Command} command
 * @param {FriendMatch} match
 */
function isStillMeant({ action, version }, match) {
  return version === match.version || (action === "next-hand" && match.asked_by === "opponent" && isLive(match));
}

/** @type {(failures: number, retryAfterMs?: number) => number} */
function backOff(failures, retryAfterMs = 0) {
  return Math.max(retryAfterMs, Math.min(FIRST_PAUSE_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS));
}

/**
 * @param {number | null} ms Null lasts until the signal.
 * @param {AbortSignal} signal
 */
function pause(ms, signal) {
  return new Promise((resume) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resume(null);
    };
    const timer = ms === null ? undefined : setTimeout(end, ms);
    signal.addEventListener("abort", end);
    if (signal.aborted) end();
  });
}
