/**
 * @import { ComponentChildren } from "preact"
 * @import { Keys } from "../model/types.js"
 */

/**
 * @typedef {object} OpenPanel
 * @property {string} name
 * @property {() => ComponentChildren} view Gives a `<Panel>`.
 * @property {() => Keys} [keys]
 * @property {() => void} [onClose]
 * @property {string} [message] Reports on the last thing tried there.
 */

/** The stack of panels over the screen. */
export class Panels {
  /** @type {OpenPanel[]} The last is on top. */
  all = [];
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  get top() {
    return this.all.at(-1);
  }

  /** @param {string} name */
  has(name) {
    return this.all.some((panel) => panel.name === name);
  }

  /** @param {OpenPanel} panel Takes the place of one of its name that is open already, and of those above it. */
  open(panel) {
    const index = this.all.findIndex((open) => open.name === panel.name);
    this.#become([...(index < 0 ? this.all : this.all.slice(0, index)), panel]);
  }

  close = () => this.#become(this.all.slice(0, -1));

  /** @param {string[]} [names] Only those. */
  closeAll(names) {
    this.#become(this.all.filter((panel) => names && !names.includes(panel.name)));
  }

  /**
   * Does nothing if the panel has been closed meanwhile.
   * @param {string} name
   * @param {string | null | undefined} message
   */
  report(name, message) {
    const panel = this.all.find((open) => open.name === name);
    if (panel) panel.message = message ?? undefined;
    this.#redraw();
  }

  /** @param {OpenPanel[]} panels */
  #become(panels) {
    const closed = this.all.filter((panel) => !panels.includes(panel));
    this.all = panels;
    for (const panel of closed) panel.onClose?.();
    this.#redraw();
  }
}
