// Steps through a script, by itself or by hand. It never touches a match.

/**
 * @import { Shell } from "../shell.js"
 * @import { Script } from "./script.js"
 */

const READING_MS_PER_WORD = 250;
const LOOKING_MS = 1400;

export class Watching {
  index = 0;
  isPlaying = true;
  #shell;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Shell} shell
   * @param {Script} script
   */
  constructor(shell, script) {
    this.#shell = shell;
    this.script = script;
    this.#show(0, true);
  }

  get step() {
    return this.script.steps[this.index];
  }

  get isFinished() {
    return this.index === this.script.steps.length - 1;
  }

  toggle() {
    this.#schedule(!this.isPlaying);
  }

  /** @param {number} count Stepping by hand pauses. */
  stepBy(count) {
    if (this.script.steps[this.index + count]) this.#show(this.index + count, false);
  }

  leave() {
    clearTimeout(this.#timer);
  }

  /**
   * @param {number} index
   * @param {boolean} playsOn
   */
  #show(index, playsOn) {
    this.index = index;
    const { title, caption, sound } = this.step;
    this.#shell.speech.say(`${title}.`, caption);
    if (sound) this.#shell.sound.play(sound);
    this.#schedule(playsOn);
  }

  /** @param {boolean} playsOn */
  #schedule(playsOn) {
    clearTimeout(this.#timer);
    this.isPlaying = playsOn && !this.isFinished;
    // It doesn't go on behind a panel, such as Rules.
    const next = () => (this.#shell.panels.top ? this.#schedule(false) : this.#show(this.index + 1, true));
    const duration = LOOKING_MS + READING_MS_PER_WORD * this.step.caption.split(" ").length;
    if (this.isPlaying) this.#timer = setTimeout(next, duration);
    this.#shell.redraw();
  }
}
