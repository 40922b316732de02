/** Lets callers who ask for the same thing at once share one attempt. */
export class SharedTasks {
  /** @type {Map<string, Promise<any>>} */
  #running = new Map();

  /** @param {string} key */
  isRunning(key) {
    return this.#running.has(key);
  }

  /**
   * @template T
   * @param {string} key
   * @param {() => Promise<T>} task
   * @returns {Promise<T>}
   */
  run(key, task) {
    const running = this.#running.get(key) ?? task().finally(() => this.#running.delete(key));
    this.#running.set(key, running);
    return running;
  }
}
