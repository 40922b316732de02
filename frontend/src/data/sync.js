/** @import { Outbox } from "./outbox.js" */

const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 8000;

/** Keeps trying the server, after pauses that grow, while a move waits or after a request has failed. */
export class Sync {
  online = true;
  #outbox;
  #refresh;
  #needsRefresh = false;
  #delayMs = FIRST_DELAY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Outbox} outbox
   * @param {() => Promise<void>} refresh Fetches whatever may have changed on the server.
   */
  constructor(outbox, refresh) {
    this.#outbox = outbox;
    this.#refresh = refresh;
  }

  /** @param {boolean} reached Whether the server answered a request. @returns {boolean} Whether that is news. */
  noteContact(reached) {
    const isNews = reached !== this.online;
    this.online = reached;
    if (!reached) this.noteFailure();
    return isNews;
  }

  noteFailure() {
    this.#needsRefresh = true;
  }

  now() {
    this.#needsRefresh = true;
    return this.#attempt();
  }

  /** Sets or clears the timer. Called after every change, it also sees to a move left by a tab that has closed. */
  plan() {
    if (!this.#needsRefresh && this.#outbox.isEmpty) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#delayMs = FIRST_DELAY_MS;
    } else {
      this.#timer ??= setTimeout(() => {
        this.#delayMs = Math.min(this.#delayMs * 2, LONGEST_DELAY_MS);
        this.#attempt();
      }, this.#delayMs);
    }
  }

  async #attempt() {
    await this.#outbox.flush();
    if (this.#needsRefresh) {
      this.#needsRefresh = false;
      await this.#refresh();
    }
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.plan();
  }
}
