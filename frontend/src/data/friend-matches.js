// Matches against a friend: each as it was last seen, the move that has yet to be confirmed, and the wait for news.
// Only the friend feature imports this, so a first visit doesn't load it.

import { isTemporary } from "./api.js";
import { failure, success } from "./messages.js";

/** @import { Action, Result, Schemas } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Command } from "./types.js" */

/** @typedef {Schemas["FriendMatch"]} FriendMatch */
/** @typedef {ReturnType<typeof createFriendMatches>} FriendMatches */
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

/**
 * The friend matches that this browser holds.
 * @param {Game} parts
 */
export function createFriendMatches({ request, store, tasks, changed }) {
  /** @type {Set<string>} The matches whose pending move has failed to get through. */
  const heldUp = new Set();
  /** Aborted, and replaced, to cut every wait short. */
  let awake = new AbortController();

  /** @type {(id: string) => Held | null} */
  const held = (id) => store.peek(FRIEND_KEY + id);
  const isHeldUp = (/** @type {string} */ id) => heldUp.has(id) && Boolean(held(id)?.outbox);

  /** @param {string} id Reads what this browser kept of it, and sends any move that was left waiting. */
  async function load(id) {
    await store.load(FRIEND_KEY + id);
    const waiting = held(id)?.outbox;
    if (waiting) send(id, waiting);
  }

  /** @param {string | null} spared Loads every match, and drops those that are over, but for this one. */
  async function tidy(spared) {
    for (const key of await store.keys(FRIEND_KEY)) {
      const id = key.slice(FRIEND_KEY.length);
      await load(id);
      const match = held(id)?.match;
      const goesOn = match && (isLive(match) || match.phase === "inviting" || match.asked_by === "you");
      if (match && !goesOn && id !== spared) await store.set(key, null);
    }
  }

  /** After sleep, or when the network is back: a request that hangs may be on a connection that has died. */
  function wake() {
    const ended = awake;
    awake = new AbortController();
    ended.abort();
  }

  function invite() {
    return ask("POST", "/friend-matches");
  }

  /** @type {(code: string) => Promise<Result<Schemas["Invite"]>>} */
  function preview(code) {
    return request("GET", `/invites/${encodeURIComponent(code)}`);
  }

  /** @param {string} code */
  function accept(code) {
    return ask("POST", `/invites/${encodeURIComponent(code)}/accept`);
  }

  /** @returns {Promise<Result<Schemas["FriendMatchPage"]>>} The newest, with which those held are brought up to date. */
  async function list() {
    /** @type {Result<Schemas["FriendMatchPage"]>} */
    const page = await request("GET", `/friend-matches?limit=${PAGE_SIZE}`, undefined, { patient: true });
    for (const match of page.ok ? page.value.items : []) {
      const seen = held(match.id)?.match;
      if (seen && (match.version > seen.version || match.phase === "lapsed")) take(match);
    }
    return page;
  }

  /**
   * These never wait in the outbox: a resignation sent tomorrow may no longer be meant.
   * @param {FriendMatch} match
   * @param {"resign" | "claim" | "cancel" | "rematch"} name
   */
  function command({ id, version }, name) {
    return ask("POST", `${friendPath(id)}/${name}`, { version });
  }

  /**
   * @param {string} id
   * @param {Action} action Fails with `queued` if it has to wait for the server.
   * @returns {Promise<Result<FriendMatch>>}
   */
  async function play(id, action) {
    const kept = held(id);
    if (!kept || kept.outbox) return failure(kept ? "move_pending" : "no_match");
    const outbox = { ...action, version: kept.match.version };
    update(id, () => ({ outbox }));
    return new Promise((tell) => send(id, outbox, tell).then(() => tell(success((held(id) ?? kept).match))));
  }

  /** @type {(id: string, arrangement: unknown) => void} */
  function arrange(id, arrangement) {
    update(id, () => ({ arrangement }));
  }

  /**
   * Keeps the match up to date, and shows the friend that the player is there.
   * @param {string} id
   * @param {AbortSignal} stop
   * @param {(reply: Result<FriendMatch>) => void} [onReply]
   */
  async function watch(id, stop, onReply) {
    let [failures, isInStep] = [0, false];
    while (!stop.aborted) {
      const seen = held(id)?.match;
      const signal = AbortSignal.any([stop, awake.signal]);
      /** @type {string} */
      const query = isInStep && seen ? `?after=${seen.version}&present=${seen.opponent_present}` : "";
      /** @type {Result<FriendMatch>} */
      const reply = await request("GET", friendPath(id) + query, undefined, { patient: true, signal });
      isInStep = reply.ok;
      if (signal.aborted) continue;
      if (reply.ok) take(reply.value, seen?.version);
      onReply?.(reply);
      if (reply.ok && failures > 0 && isHeldUp(id)) wake();
      failures = reply.ok ? 0 : failures + 1;
      if (!reply.ok) await pause(isTemporary(reply) ? backOff(failures, reply.retryAfterMs) : null, signal);
    }
  }

  /** @type {(id: string, move: Command, tell?: (result: Result<FriendMatch>) => void) => Promise<void>} */
  function send(id, move, tell = () => {}) {
    return tasks.run(`friend ${id} ${move.version}`, () => deliver(id, move, tell));
  }

  /**
   * The server knows a repeat by its version, so a move whose reply was lost is simply sent again.
   * @param {string} id
   * @param {Command} move
   * @param {(result: Result<FriendMatch>) => void} tell Hears what comes of each try.
   */
  async function deliver(id, { action, ...body }, tell) {
    const isWaiting = (kept = held(id)) => kept?.outbox?.version === body.version;
    for (let tries = 1; isWaiting(); tries += 1) {
      const { signal } = awake;
      const reply = await ask("POST", `${friendPath(id)}/${action}`, body, signal);
      if (!isWaiting()) break;
      if (!isTemporary(reply)) {
        update(id, (kept) => (isWaiting(kept) ? { outbox: null } : {}));
        tell(!reply.ok && reply.code === "stale_version" ? failure("stale_version") : reply);
        if (!reply.ok) wake();
        break;
      }
      if (signal.aborted) continue;
      heldUp.add(id);
      changed();
      tell(failure("queued"));
      await pause(backOff(tries, reply.ok ? 0 : reply.retryAfterMs), signal);
    }
    heldUp.delete(id);
  }

  /** @type {(method: string, path: string, body?: unknown, signal?: AbortSignal) => Promise<Result<FriendMatch>>} */
  async function ask(method, path, body, signal) {
    /** @type {Result<FriendMatch>} */
    const reply = await request(method, path, body, { signal });
    if (reply.ok) take(reply.value);
    return reply;
  }

  /**
   * Replies overtake each other, so an older version is passed over. But one that was asked for after `seen` had come
   * is the truth, however old: the server has been set back to a backup.
   * @param {FriendMatch} match
   * @param {number} [seen]
   */
  function take(match, seen) {
    const seenAt = Date.now();
    store.update(FRIEND_KEY + match.id, (/** @type {Held | null} */ kept) => {
      if (kept && match.version < kept.match.version && seen !== kept.match.version) return kept;
      const outbox = kept?.outbox && isStillMeant(kept.outbox, match) ? kept.outbox : null;
      return { match, seenAt, outbox, arrangement: kept?.arrangement ?? null };
    });
  }

  /** @type {(id: string, change: (kept: Held) => Partial<Held>) => void} */
  function update(id, change) {
    store.update(FRIEND_KEY + id, (kept) => kept && { ...kept, ...change(kept) });
  }

  return { held, isHeldUp, load, tidy, wake, invite, preview, accept, list, command, play, arrange, watch };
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
