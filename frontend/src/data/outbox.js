import { isForgotten, isTemporary } from "./api.js";
import { failure, lossOf, success } from "./messages.js";
import { sendCommand } from "./restore.js";
import { hasEnded } from "./saves.js";
import { SharedTasks } from "./tasks.js";

/** @import { Action, Command, Match, Result, Save } from "./types.js" */
/** @import { Api, Reply } from "./api.js" */
/** @import { Matches } from "./matches.js" */
/** @import { Code } from "./messages.js" */
/** @import { Saves } from "./saves.js" */

/**
 * Plays each move exactly once. A move is saved with its match's version before it is sent, and sent until the
 * server answers, which plays a move only once for a version. A match has one such move at most: the next depends
 * on the answer.
 */
export class Outbox {
  #parts;
  #tasks = new SharedTasks();
  /** @type {Map<string, number>} For each move that didn't get through, the earliest time to try again. */
  #waiting = new Map();

  /** @param {{api: Api, matches: Matches, saves: Saves, notify: (code: Code) => void, onWait: () => void}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  get isEmpty() {
    return this.#parts.saves.all().every((save) => !save.outbox);
  }

  /** @param {Save} save */
  isWaiting(save) {
    return this.#waiting.has(keyOf(save));
  }

  /**
   * @param {Save} save
   * @param {Action} action
   * @returns {Promise<Result<Match>>}
   */
  async play(save, action) {
    const { matches, saves } = this.#parts;
    const isRestart = action.action === "restart";
    if (isRestart && (save.lost || hasEnded(save.match))) return matches.start(save.slot, save.match);
    if (save.lost) return failure(lossOf(save));
    // A restart may take a move's place, so that no move can block a slot for good.
    if (save.outbox && (!isRestart || save.outbox.action === "restart")) return failure("move_pending");
    const command = { ...action, version: save.match.version };
    return this.#send(saves.put({ ...save, outbox: command }), command);
  }

  /** Sends the moves of all saves that have one, unless the server has asked for more time. */
  async flush() {
    const { saves, notify } = this.#parts;
    for (const { slot } of saves.all().filter((save) => save.outbox)) {
      const save = saves.get(slot);
      if (!save?.outbox || this.#tasks.isRunning(keyOf(save))) continue;
      if (Date.now() < (this.#waiting.get(keyOf(save)) ?? 0)) continue;
      const result = await this.#send(save, save.outbox);
      if (!result.ok && result.code !== "queued" && result.code !== lossOf(save)) notify("move_refused");
    }
  }

  /**
   * @param {Save} save
   * @param {Command} command
   * @returns {Promise<Result<Match>>}
   */
  #send(save, command) {
    return this.#tasks.run(keyOf(save), async () => {
      const reply = await this.#deliver(save, command);
      this.#waiting.delete(keyOf(save));
      if (reply.ok || reply.retryAfterMs === undefined) return reply;
      // A restore on the way may have changed the match's id.
      const waiting = this.#parts.saves.get(save.slot);
      if (waiting?.outbox) this.#waiting.set(keyOf(waiting), Date.now() + reply.retryAfterMs);
      this.#parts.onWait();
      return failure("queued");
    });
  }

  /**
   * @param {Save} save
   * @param {Command} command
   * @returns {Promise<Reply>}
   */
  async #deliver(save, command, mayRestore = true) {
    const { api, matches, saves } = this.#parts;
    const reply = await sendCommand(api, save, command);
    if (reply.ok) return this.#confirm(save, command, reply.value);
    if (isTemporary(reply)) return reply;
    // A match that is to be abandoned needs no restoring.
    if (isForgotten(reply) && command.action === "restart" && saves.latest(save)) {
      const started = await matches.start(save.slot, save.match);
      if (started.ok || isTemporary(started)) return started;
    }

    const isStale = reply.code === "stale_version";
    if (mayRestore && (isStale || isForgotten(reply))) {
      const caughtUp = await (isStale ? matches.refresh(save) : matches.restore(save));
      if (!caughtUp.ok) return caughtUp;
      const restored = saves.get(save.slot);
      if (restored && restored.match.id !== save.match.id) {
        if (holds(restored, command)) return this.#deliver(restored, command, false);
        // Another tab may have restored the match and sent the move first.
        return restored.match.version > command.version ? success(restored.match) : failure("stale_version");
      }
    }
    saves.update(save, (latest) => (holds(latest, command) ? { outbox: null } : {}));
    return isStale ? failure("stale_version") : reply;
  }

  /**
   * @param {Save} save
   * @param {Command} command
   * @param {Match} match
   */
  #confirm(save, command, match) {
    const { matches, saves } = this.#parts;
    if (command.action === "restart") {
      if (saves.latest(save)) matches.fetchDetails(saves.begin(save.slot, match, save.token));
      return success(match);
    }
    matches.accept(save, match, (latest) => {
      const isKept = match.mode === "ranked" || latest.movesSince.some((move) => move.version >= command.version);
      return {
        outbox: holds(latest, command) ? null : latest.outbox,
        movesSince: isKept ? latest.movesSince : [...latest.movesSince, command],
      };
    });
    return success(saves.latest(save)?.match ?? match);
  }
}

/** @param {Save} save */
function keyOf({ match, outbox }) {
  return JSON.stringify([match.id, outbox]);
}

/**
 * @param {Save} save
 * @param {Command} command
 */
function holds(save, command) {
  return JSON.stringify(save.outbox) === JSON.stringify(command);
}
