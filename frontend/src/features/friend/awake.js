// Keeps the screen on while the player waits for a friend, as nothing is touched then.

/** After this long with no news, the friend isn't about to move, and the battery matters more. */
const LONGEST_MS = 15 * 60_000;

export class Awake {
  #wakeLock;
  /** @type {string | null} */
  #reason = null;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #held;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {WakeLock | undefined} wakeLock Plain HTTP has none. */
  constructor(wakeLock) {
    this.#wakeLock = wakeLock;
  }

  /** @param {string | null} reason Names what is waited for. Null lets the screen sleep. */
  keepFor(reason) {
    if (reason === this.#reason) return;
    this.#reason = reason;
    this.#release();
    if (!reason) return;
    this.#held = this.#wakeLock?.request("screen").catch(() => undefined);
    this.#timer = setTimeout(() => this.#release(), LONGEST_MS);
  }

  #release() {
    clearTimeout(this.#timer);
    this.#held?.then((lock) => lock?.release());
    this.#held = undefined;
  }
}
