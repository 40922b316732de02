import { isForgotten, isTemporary } from "./api.js";
import { hasEnded } from "./lines.js";
import { failure, lossOf, success } from "./messages.js";
import { elapsedMs, isUnsent, stateOf } from "./saves.js";
import { SharedTasks } from "./tasks.js";

/** @import { Game } from "./index.js" */
/** @import { Action, Command, Kept, Match, Reply, Result, Transcript } from "./types.js" */

/**
 * Plays each move exactly once. A move is saved with its match's version before it is sent, and sent until a source
 * answers, which plays a move only once for a version. A match has one such move at most: the next depends on the
 * answer.
 */
export class Outbox {
  #game;
  #tasks = new SharedTasks();
  /** @type {Map<string, number>} For each move that didn't get through, the earliest time to try again. */
  #waiting = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  get isEmpty() {
    return this.#game.saves.held().every((save) => !save.outbox && !isUnsent(save));
  }

  /** @param {Kept} save */
  isWaiting(save) {
    return this.#waiting.has(keyOf(save));
  }

  /** @type {(save: Kept, action: Action) => Promise<Result<Match>>} */
  async play(save, action) {
    const { matches, saves } = this.#game;
    const isRestart = action.action === "restart";
    if (isRestart && stateOf(save) !== "playing") return matches.start(save.slot, save.match);
    if (stateOf(save) === "forgotten") return failure(lossOf(save));
    // A restart may take a move's place, so that no move can block a slot for good.
    const isFree = (/** @type {Kept} */ { outbox }) => !outbox || (isRestart && outbox.action !== "restart");
    if (!isFree(save)) return failure("move_pending");
    const command = { ...action, version: save.match.version };
    return this.#tasks.run(keyOf({ ...save, outbox: command }), async () => {
      const stored = await saves.update(save, (latest) => (isFree(latest) ? { outbox: command } : {}));
      return stored && holds(stored, command) ? this.#send(stored, command) : failure("move_pending");
    });
  }

  /** Sends the waiting moves, unless the server has asked for more time, and then whatever was played on this device. */
  async flush() {
    const { matches, saves, notices } = this.#game;
    for (const { slot } of saves.held().filter((save) => save.outbox)) {
      const save = saves.peek(slot);
      const command = save?.outbox;
      if (!command || this.#tasks.isRunning(keyOf(save)) || Date.now() < (this.#waiting.get(keyOf(save)) ?? 0))
        continue;
      const result = await this.#tasks.run(keyOf(save), () => this.#send(save, command));
      if (!result.ok && result.code !== "queued" && result.code !== lossOf(save))
        notices.add("move_refused", save.match);
    }
    for (const save of saves.held().filter(isUnsent).reverse()) {
      if (isTemporary(await matches.catchUp(save))) return;
    }
  }

  /** @type {(save: Kept, command: Command) => Promise<Result<Match>>} */
  async #send(save, command) {
    const { saves, platform } = this.#game;
    const reply = await platform.lock(keyOf(save), async () => {
      // Another tab may have had it answered meanwhile.
      const latest = await saves.load(save.slot);
      return latest && holds(latest, command) ? this.#deliver(latest, command) : success((latest ?? save).match);
    });
    this.#waiting.delete(keyOf(save));
    if (reply.ok || reply.retryAfterMs === undefined) return reply;
    const waiting = saves.latest(save);
    if (waiting?.outbox) this.#waiting.set(keyOf(waiting), Date.now() + reply.retryAfterMs);
    this.#game.changed();
    return failure("queued");
  }

  /** @type {(save: Kept, command: Command, mayCatchUp?: boolean) => Promise<Reply>} */
  async #deliver(save, command, mayCatchUp = true) {
    const { sources, matches, saves } = this.#game;
    const { action, ...body } = command;
    const reply = await sources.ask(save, "POST", `/${action}`, body);
    if (reply.ok) return action === "restart" ? this.#restarted(save, reply) : this.#confirm(save, command, reply);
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
        return this.#deliver(latest, latest.outbox, false);
      // Another tab may have restored the match and sent the move first.
      if (!isStale && latest && !latest.outbox && latest.match.version > command.version) return success(latest.match);
    }
    await saves.update(save, (latest) => (holds(latest, command) ? { outbox: null } : {}));
    return isStale || isForgotten(reply) ? failure("stale_version") : reply;
  }

  /** @type {(save: Kept, command: Command, reply: {value: Match, transcript?: Transcript}) => Promise<Reply>} */
  async #confirm(save, command, reply) {
    const { matches, saves } = this.#game;
    await matches.accept(save, reply, (latest) => (holds(latest, command) ? { outbox: null } : {}));
    return success(saves.latest(save)?.match ?? reply.value);
  }

  /** @type {(save: Kept, reply: {value: Match, transcript?: Transcript}) => Promise<Reply>} */
  async #restarted(save, { value, transcript }) {
    const { matches, saves } = this.#game;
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
}

/** @param {Kept} save */
function keyOf({ match, outbox }) {
  return JSON.stringify([match.id, outbox]);
}

/** @type {(save: Kept, command: Command) => boolean} */
function holds(save, command) {
  return JSON.stringify(save.outbox) === JSON.stringify(command);
}
