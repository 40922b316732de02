/** @import { OpenStorage, Settings } from "../model/settings.js" */
import { DEFAULT_SETTINGS, loadChoices, storeChoices } from "../model/settings.js";

/** The settings in force: what the player chose, over the system's preference and the defaults. */
export class Preferences {
  #parts;
  #choices;

  /** @param {{openStorage: OpenStorage, systemReducesMotion: () => boolean, onChange: () => void}} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#choices = loadChoices(parts.openStorage);
  }

  /** @returns {Settings} */
  get current() {
    return { ...DEFAULT_SETTINGS, reducedMotion: this.#parts.systemReducesMotion(), ...this.#choices };
  }

  /**
   * @param {Partial<Settings>} changes
   * @returns {boolean} Whether they will outlast this visit.
   */
  change(changes) {
    this.#choices = { ...this.#choices, ...changes };
    this.#parts.onChange();
    return storeChoices(this.#parts.openStorage, this.#choices);
  }

  /** After another tab has changed them. */
  reload() {
    this.#choices = loadChoices(this.#parts.openStorage);
    this.#parts.onChange();
  }
}
