// The player's preferences. Only those that were changed are stored, so the rest follow the system and the defaults.

/**
 * @typedef {object} Settings
 * @property {boolean} music
 * @property {boolean} effects
 * @property {boolean} reducedMotion
 * @property {boolean} fourColour
 * @property {boolean} largeIndices
 * @property {boolean} letterShortcuts
 * @property {boolean} moveButtons
 * @property {boolean} secondTap
 * @property {boolean} tracker
 * @property {boolean} quiet
 * @property {keyof typeof PACE_MS} speed
 */

/** @typedef {() => Pick<Storage, "getItem" | "setItem">} OpenStorage Throws when the browser blocks storage. */

export const SETTINGS_KEY = "gin-rummy:settings";
const FORMAT = 1;

/** How long each of the opponent's moves stays on show. */
export const PACE_MS = { slow: 1400, normal: 800, fast: 300 };

/** How long a card takes to cross the table. */
export const GLIDE_MS = { slow: 520, normal: 360, fast: 200 };

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  music: false,
  effects: true,
  reducedMotion: false,
  fourColour: false,
  largeIndices: false,
  letterShortcuts: true,
  moveButtons: false,
  secondTap: false,
  tracker: false,
  quiet: false,
  speed: "normal",
};

/**
 * @param {OpenStorage} openStorage
 * @returns {Partial<Settings>}
 */
export function loadChoices(openStorage) {
  try {
    const stored = Object.entries(JSON.parse(openStorage().getItem(SETTINGS_KEY) ?? "{}"));
    return Object.fromEntries(stored.filter(([name, value]) => isValid(name, value)));
  } catch {
    return {};
  }
}

/**
 * @param {OpenStorage} openStorage
 * @param {Partial<Settings>} choices
 * @returns {boolean} Whether they will outlast this visit.
 */
export function storeChoices(openStorage, choices) {
  try {
    openStorage().setItem(SETTINGS_KEY, JSON.stringify({ format: FORMAT, ...choices }));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {any} value
 */
function isValid(name, value) {
  if (name === "speed") return Object.hasOwn(PACE_MS, value);
  return Object.hasOwn(DEFAULT_SETTINGS, name) && typeof value === "boolean";
}
