/**
 * The tasks that are running, by name. Callers who ask for the same thing at once share one attempt.
 * @extends {Map<string, Promise<any>>}
 */
export class SharedTasks extends Map {
  /** @type {<T>(name: string, task: () => Promise<T>) => Promise<T>} */
  run(name, task) {
    const running = this.get(name) ?? task().finally(() => this.delete(name));
    this.set(name, running);
    return running;
  }
}

/** @typedef {<T>(name: string, task: () => Promise<T>) => Promise<T>} Lock Runs the tasks of one name in turn. */

/** @returns {Lock} For this tab alone. */
export function queues() {
  /** @type {Map<string, Promise<unknown>>} */
  const lasts = new Map();
  return (name, task) => {
    const turn = (lasts.get(name) ?? Promise.resolve()).then(task);
    lasts.set(
      name,
      turn.catch(() => {}),
    );
    return turn;
  };
}
