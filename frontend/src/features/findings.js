/**
 * @import { Failure, Result } from "../model/types.js"
 * @import { Shell } from "./shell.js"
 */
import { hasEnded } from "../data/index.js";
import { Query } from "./query.js";

const REREAD_MS = 2000;

/**
 * Figures that rest on the coach's analyses. They show at once, grow as the hands that have none are analysed, and
 * are read again when a match changes on any device.
 * @template T
 */
export class Findings {
  /** @type {T | undefined} */
  value;
  /** @type {Failure | undefined} */
  failure;
  /** Hands analysed so far, and still to go. */
  progress = { done: 0, pending: 0 };
  #shell;
  #ask;
  #lacks;
  #onRead;
  /** @type {Query<any> | undefined} */
  #query;
  #readAt = 0;
  /** @type {string | undefined} */
  #matchId;
  /** @type {(() => void) | undefined} */
  #unsubscribe;

  /**
   * @param {Pick<Shell, "game" | "redraw">} shell
   * @param {() => Promise<Result<T>>} ask
   * @param {(value: T) => {pending: number, matchId?: string}} lacks The hands that it waits for, and which match first.
   * @param {(value: T) => unknown} [onRead] It may stop the work.
   */
  constructor(shell, ask, lacks, onRead) {
    this.#shell = shell;
    this.#ask = ask;
    this.#lacks = lacks;
    this.#onRead = onRead;
    this.read();
  }

  /** @param {boolean} mayAnalyse False after a round that got nowhere, which another would only repeat. */
  read(mayAnalyse = true) {
    const { game } = this.#shell;
    const read = outline(game.snapshot);
    this.#unsubscribe?.();
    this.#unsubscribe = game.subscribe((snapshot) => outline(snapshot) !== read && this.read());
    this.#send(this.#ask, (value) => {
      const { pending, matchId } = this.#lacks(value);
      this.value = value;
      this.progress.pending = mayAnalyse ? pending : 0;
      this.#matchId = matchId;
      this.#readAt = Date.now();
      if (this.progress.pending) this.#analyse();
      this.#onRead?.(value);
    });
  }

  stop() {
    this.#unsubscribe?.();
    this.#query?.stop();
  }

  #analyse() {
    const body = { match_id: this.#matchId };
    const ask = () => this.#shell.game.request("POST", "/players/me/analyses", body, { patient: true });
    this.#send(ask, ({ analysed, pending }) => {
      this.progress = { done: this.progress.done + analysed, pending: Math.max(this.progress.pending - analysed, 0) };
      if (analysed && pending && Date.now() - this.#readAt < REREAD_MS) this.#analyse();
      else this.read(analysed > 0 || pending === 0);
    });
  }

  /** @type {<Reply>(ask: () => Promise<Result<Reply>>, then: (reply: Reply) => void) => void} */
  #send(ask, then) {
    this.#query?.stop();
    this.#query = new Query(ask, (result) => {
      this.failure = result.ok ? undefined : result;
      if (result.ok) then(result.value);
      else if (result.retryAfterMs === undefined) this.progress.pending = 0;
      this.#shell.redraw();
    });
  }
}

/** @param {import("../data/index.js").Snapshot} snapshot Sums up all of the matches that the server's figures rest on. */
function outline({ saves }) {
  const onServer = saves.filter(({ state }) => state !== "ahead");
  return String(onServer.map(({ match }) => [match.id, match.hands.length, hasEnded(match), match.needs_you]).sort());
}

/**
 * Several requests as one, which fails if any does.
 * @template {unknown[]} Values
 * @param {{[Index in keyof Values]: Promise<Result<Values[Index]>>}} requests
 * @returns {Promise<Result<Values>>}
 */
export async function together(...requests) {
  const results = /** @type {Result<unknown>[]} */ (await Promise.all(requests));
  const value = /** @type {Values} */ (results.map((result) => result.ok && result.value));
  return results.find((result) => !result.ok) ?? { ok: true, value };
}
