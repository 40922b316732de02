/** @import { Shell } from "./shell.js" */

/** Whether one panel or screen shows the coach's grades. In a Quiet game it waits to be asked. */
export class Grades {
  #isAskedFor = false;
  #shell;

  /** @param {Pick<Shell, "settings" | "redraw">} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  get areShown() {
    return this.#isAskedFor || !this.#shell.settings.current.quiet;
  }

  show() {
    this.#isAskedFor = true;
    this.#shell.redraw();
  }
}
