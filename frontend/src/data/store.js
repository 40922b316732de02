import { CHECKS, FORMAT } from "./formats.js";

/** @import { Code } from "./messages.js" */

/**
 * @typedef {object} Entry
 * @property {any} value
 * @property {string | null} stored The text that storage held when `value` was read or set.
 * @property {string} [unsaved] The text of `value`, until storage takes it.
 * @property {boolean} [keepStored] `stored` can't be read here, and must not be overwritten.
 */

const PREFIX = "gin-rummy:data:";

/**
 * Versioned records in browser storage, named `KIND` or `KIND:NAME`.
 * What storage won't take is kept in memory, so the game plays on.
 */
export class Store {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #storage;
  #onChange;
  #notify;

  /**
   * @param {Storage | null} storage Null where it is blocked.
   * @param {() => void} onChange
   * @param {(code: Code) => void} notify
   */
  constructor(storage, onChange, notify) {
    this.#storage = storage;
    this.#onChange = onChange;
    this.#notify = notify;
    this.reload();
  }

  /** @returns {Code | null} */
  get problem() {
    if (!this.#storage) return "storage_blocked";
    return [...this.#entries.values()].some((entry) => entry.unsaved) ? "storage_full" : null;
  }

  /** Stored, because the tab that finds the damage may be closing. */
  get hasUnseenDamage() {
    return this.keys("damaged").some((key) => !this.peek(key).seen);
  }

  markDamageSeen() {
    for (const key of this.keys("damaged")) this.set(key, { ...this.peek(key), seen: true });
  }

  /** Takes up whatever other tabs have written. */
  reload() {
    const stored = this.#attempt((storage) => Array.from({ length: storage.length }, (_, i) => storage.key(i))) ?? [];
    const keys = stored.flatMap((key) => (key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    for (const key of new Set([...keys, ...this.#entries.keys()])) this.get(key);
  }

  /**
   * The record as it is in storage now.
   * @param {string} key
   */
  get(key) {
    const stored = this.#attempt((storage) => storage.getItem(PREFIX + key));
    if (stored !== undefined && stored !== (this.#entries.get(key)?.stored ?? null)) {
      this.#entries.delete(key);
      if (stored !== null) this.#load(key, stored);
      this.#onChange();
    }
    return this.peek(key);
  }

  /**
   * The record as last read or set.
   * @param {string} key
   */
  peek(key) {
    return this.#entries.get(key)?.value ?? null;
  }

  /** @param {string} kind */
  keys(kind) {
    return [...this.#entries.keys()].filter((key) => key.startsWith(`${kind}:`) && this.peek(key) !== null);
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    this.get(key);
    const { stored = null, unsaved, keepStored } = this.#entries.get(key) ?? {};
    const text = JSON.stringify({ format: FORMAT, value });
    if (text === (unsaved ?? stored)) return;
    this.#entries.set(key, keepStored ? { value, stored, keepStored } : { value, stored, unsaved: text });
    // First, because a record that shrinks makes room for the others.
    this.#write(key);
    this.#finishChange();
  }

  /** @param {string} key */
  remove(key) {
    this.#entries.delete(key);
    this.#attempt((storage) => storage.removeItem(PREFIX + key));
    this.#finishChange();
  }

  clear() {
    this.reload();
    for (const key of [...this.#entries.keys()]) this.remove(key);
  }

  #finishChange() {
    for (const key of this.#entries.keys()) this.#write(key);
    this.#onChange();
  }

  /** @param {string} key */
  #write(key) {
    const { value, unsaved } = this.#entries.get(key) ?? {};
    if (!unsaved) return;
    this.#attempt((storage) => {
      storage.setItem(PREFIX + key, unsaved);
      this.#entries.set(key, { value, stored: unsaved });
    });
  }

  /**
   * @param {string} key
   * @param {string} stored
   */
  #load(key, stored) {
    const check = Object.entries(CHECKS).find(([kind]) => kind === key.split(":")[0])?.[1];
    const record = parse(stored);
    if (!check || record?.format > FORMAT) {
      this.#entries.set(key, { value: null, stored, keepStored: true });
      if (check) this.#notify("save_newer");
    } else if (record?.format === FORMAT && check(record.value) === null) {
      this.#entries.set(key, { value: record.value, stored });
    } else {
      this.#setAside(key, stored);
    }
  }

  /**
   * @param {string} key
   * @param {string} stored
   */
  #setAside(key, stored) {
    const aside = `damaged:${Date.now()}:${key}`;
    this.set(aside, { text: stored, seen: false });
    // With no room for the copy, the original stays where it is.
    if (this.#entries.get(aside)?.unsaved) this.#entries.set(key, { value: null, stored });
    else this.remove(key);
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} use
   * @returns {T | undefined}
   */
  #attempt(use) {
    try {
      return this.#storage ? use(this.#storage) : undefined;
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "QuotaExceededError") this.#storage = null;
      return undefined;
    }
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
