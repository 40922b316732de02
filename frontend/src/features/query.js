/** @import { Failure, Result } from "../model/types.js" */

const RETRY_MS = 3000;

/**
 * Something asked of the server, and asked again for as long as it is out of reach or busy.
 * @template T
 */
export class Query {
  /** @type {T | undefined} */
  value;
  /** @type {Failure | undefined} Why there is no value yet. */
  failure;
  #isStopped = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {() => Promise<Result<T>>} ask
   * @param {(result: Result<T>) => void} onAnswer
   */
  constructor(ask, onAnswer) {
    const attempt = async () => {
      const result = await ask();
      if (this.#isStopped) return;
      [this.value, this.failure] = result.ok ? [result.value, undefined] : [undefined, result];
      if (!result.ok && result.retryAfterMs !== undefined)
        this.#timer = setTimeout(attempt, Math.max(result.retryAfterMs, RETRY_MS));
      onAnswer(result);
    };
    attempt();
  }

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }
}
