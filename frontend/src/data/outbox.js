import { isForgotten, isTemporary } from "./api.js";
import { hasEnded } from "./lines.js";
import { failure, lossOf, success } from "./messages.js";
import { elapsedMs, isUnsent, stateOf } from "./saves.js";

/** @import { Action, Match, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Command, Kept, Reply, Transcript } from "./types.js" */

/**
 * Plays each move exactly once. A move is saved with its match's version before it is sent, and sent until a source
 * answers, which plays a move only once for a version. A match has one such move at most: the next depends on the
 * answer.
 * @param {Game} parts
 */
export function createOutbox({ platform, tasks, saves, sources, matches, notify, changed }) {
  /** @type {Map<string, number>} For each move that didn't get through, the earliest time to try again. */
  const retryAt = new Map();
  const isWaiting = (/** @type {Kept} */ save) => retryAt.has(keyOf(save));
  const isEmpty = () => saves.held().every((save) => !save.outbox && !isUnsent(save));

  /**
   * Fails with `queued` if the move has to wait for the server, and with `move_pending` while another does.
   * @type {(save: Kept, action: Action) => Promise<Result<Match>>}
   */
  async function play(save, action) {
    const isRestart = action.action === "restart";
    if (isRestart && stateOf(save) !== "playing") return matches.start(save.slot, save.match);
    if (stateOf(save) === "forgotten") return failure(lossOf(save));
    // A restart may take a move's place, so that no move can block a slot for good.
    const isFree = (/** @type {Kept} */ { outbox }) => !outbox || (isRestart && outbox.action !== "restart");
    if (!isFree(save)) return failure("move_pending");
    const command = { ...action, version: save.match.version };
    return tasks.run(keyOf({ ...save, outbox: command }), async () => {
      const stored = await saves.update(save, (latest) => (isFree(latest) ? { outbox: command } : {}));
      return stored && holds(stored, command) ? send(stored, command) : failure("move_pending");
    });
  }

  /** Sends the waiting moves, unless the server has asked for more time, and then whatever was played on this device. */
  async function flush() {
    for (const { slot } of saves.held().filter((save) => save.outbox)) {
      const save = saves.peek(slot);
      const command = save?.outbox;
      if (!command || tasks.has(keyOf(save)) || Date.now() < (retryAt.get(keyOf(save)) ?? 0)) continue;
      const result = await tasks.run(keyOf(save), () => send(save, command));
      if (!result.ok && result.code !== "queued" && result.code !== lossOf(save)) notify("move_refused", save.match);
    }
    for (const save of saves.held().filter(isUnsent).reverse()) {
      if (isTemporary(await matches.catchUp(save))) return;
    }
  }

  /** @type {(save: Kept, command: Command) => Promise<Result<Match>>} */
  async function send(save, command) {
    const reply = await platform.lock(keyOf(save), async () => {
      // Another tab may have had it answered meanwhile.
      const latest = await saves.load(save.slot);
      return latest && holds(latest, command) ? deliver(latest, command) : success((latest ?? save).match);
    });
    retryAt.delete(keyOf(save));
    if (reply.ok || reply.retryAfterMs === undefined) return reply;
    const waiting = saves.latest(save);
    if (waiting?.outbox) retryAt.set(keyOf(waiting), Date.now() + reply.retryAfterMs);
    changed();
    return failure("queued");
  }

  /** @type {(save: Kept, command: Command, mayCatchUp?: boolean) => Promise<Reply>} */
  async function deliver(save, command, mayCatchUp = true) {
    const { action, ...body } = command;
    const takeOut = (/** @type {Kept} */ latest) => (holds(latest, command) ? { outbox: null } : {});
    const reply = await sources.ask(save, "POST", `/${action}`, body);
    if (reply.ok) return action === "restart" ? restarted(save, reply) : matches.accept(save, reply, takeOut);
    if (isTemporary(reply)) return reply;
    // A match that is to be abandoned needs no restoring.
    if (isForgotten(reply) && action === "restart" && saves.latest(save)) {
      const started = await matches.start(save.slot, save.match);
      if (started.ok || isTemporary(started)) return started;
    }

    const isStale = reply.code === "stale_version";
    if (mayCatchUp && (isStale || isForgotten(reply))) {
      const caughtUp = await matches.catchUp(save);
      if (!caughtUp.ok) return caughtUp;
      const latest = saves.latest(save);
      if (latest?.outbox?.version === latest?.match.version && latest?.outbox)
        return deliver(latest, latest.outbox, false);
      // Another tab may have restored the match and sent the move first.
      if (!isStale && latest && !latest.outbox && latest.match.version > command.version) return success(latest.match);
    }
    await saves.update(save, takeOut);
    return isStale || isForgotten(reply) ? failure("stale_version") : reply;
  }

  /** @type {(save: Kept, reply: {value: Match, transcript?: Transcript}) => Promise<Reply>} */
  async function restarted(save, { value, transcript }) {
    await saves.load(save.slot);
    const old = saves.latest(save);
    if (!old) return success(value);
    const ended = {
      ...old.match,
      phase: /** @type {const} */ ("abandoned"),
      version: old.match.version + 1,
      elapsed_ms: elapsedMs(old),
    };
    const abandoned =
      transcript && !hasEnded(old.match) ? { ...old, match: ended, base: old.base ?? old.match.version } : old;
    matches.fetchDetails(await saves.begin(save.slot, value, transcript, abandoned));
    return success(value);
  }

  return { isWaiting, isEmpty, play, flush };
}

/** @param {Kept} save */
function keyOf({ match, outbox }) {
  return JSON.stringify([match.id, outbox]);
}

/** @type {(save: Kept, command: Command) => boolean} */
function holds(save, command) {
  return JSON.stringify(save.outbox) === JSON.stringify(command);
}
