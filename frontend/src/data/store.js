import { openDB } from "idb";
import { decode, encode } from "./formats.js";

/** @import { Code } from "./messages.js" */

/**
 * @typedef {object} Entry
 * @property {any} value With `changes` applied.
 * @property {string} [text] What the database held when it was last read or written.
 * @property {((value: any) => unknown)[]} changes Those that the database has yet to take.
 * @property {Promise<unknown>} turn
 * @property {boolean} [isNewer] `text` comes from a later release, and must not be overwritten.
 * @property {Code} [problem]
 */

const RECORDS = "records";
/** The kind of record that can be fetched again. Its keys sort oldest first. */
const EXPENDABLE = "reviews:";
const TRIMMED_AT_ONCE = 10;

/**
 * Versioned records in IndexedDB, named `KIND` or `KIND:NAME`. Those that have been loaded are held in memory, where
 * a change shows at once, and where it stays if the database won't take it, so that the game plays on.
 */
export class Store {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
  #connection;
  #parts;

  /** @param {{name: string, onChange: () => void, onWrite: (key: string) => void, notify: (code: Code) => void}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  get problem() {
    return [...this.#entries.values()].find((entry) => entry.problem)?.problem ?? null;
  }

  /** @param {string} key */
  peek(key) {
    return this.#entries.get(key)?.value ?? null;
  }

  /** @param {string} prefix */
  held(prefix) {
    return [...this.#entries.keys()].filter((key) => key.startsWith(prefix) && this.peek(key) !== null);
  }

  /** @param {string} key Is read afresh, as another tab may have written it. */
  async load(key) {
    const entry = this.#entry(key);
    entry.turn = entry.turn.then(() => this.#settle(key, entry));
    await entry.turn;
    return this.peek(key);
  }

  reload(keys = [...this.#entries.keys()]) {
    return Promise.all(keys.map((key) => this.load(key)));
  }

  /**
   * @param {string} key
   * @param {(value: any) => unknown} change Is run again if another tab has got in first. Null removes the record.
   */
  async update(key, change) {
    const entry = this.#entry(key);
    entry.changes.push(change);
    this.#show(entry, change(entry.value));
    await this.reload([key, ...[...this.#entries.keys()].filter((other) => this.#entry(other).problem)]);
    return this.peek(key);
  }

  /** @type {(key: string, value: unknown) => Promise<any>} */
  set(key, value) {
    return this.update(key, () => value);
  }

  /** @type {(prefix: string) => Promise<string[]>} In order, and without reading the records. */
  async keys(prefix) {
    const stored = await this.#read((database) => database.getAllKeys(RECORDS, startingWith(prefix)));
    return [...new Set([...stored.map(String), ...this.held(prefix)])];
  }

  /** @type {(index: "recency" | "waiting", count?: number) => Promise<string[]>} */
  async keysBy(index, count) {
    return (await this.#read((database) => database.getAllKeysFromIndex(RECORDS, index, null, count))).map(String);
  }

  async clear() {
    await this.#read(async (database) => [await database.clear(RECORDS)]);
    await Promise.all(this.held("").map((key) => this.set(key, null)));
    this.#parts.onWrite("");
  }

  /** @param {string} key */
  #entry(key) {
    const entry = this.#entries.get(key) ?? { value: null, changes: [], turn: Promise.resolve() };
    this.#entries.set(key, entry);
    return entry;
  }

  /** @type {(entry: Entry, value: unknown, problem?: Code) => void} */
  #show(entry, value, problem = entry.problem) {
    if (value !== entry.value || problem !== entry.problem) this.#parts.onChange();
    Object.assign(entry, { value, problem });
  }

  /** @type {(key: string, entry: Entry) => Promise<void>} */
  async #settle(key, entry) {
    try {
      await this.#exchange(key, entry);
      if (entry.problem) this.#parts.onChange();
      entry.problem = undefined;
    } catch (error) {
      const isFull = /** @type {Error} */ (error)?.name === "QuotaExceededError";
      if (!isFull) this.#connection = undefined;
      if (key.startsWith(EXPENDABLE)) return;
      if (isFull && (await this.#makeRoom())) return this.#settle(key, entry);
      this.#show(entry, entry.value, isFull ? "storage_full" : "storage_blocked");
    }
  }

  /** @type {(key: string, entry: Entry) => Promise<void>} Reads and writes in one transaction. */
  async #exchange(key, entry) {
    const database = await this.#open();
    const count = entry.changes.length;
    const { store, done } = database.transaction(RECORDS, count ? "readwrite" : "readonly");
    const exchange = async () => {
      const stored = (await store.get(key))?.text;
      if (stored !== entry.text) this.#takeUp(key, entry, stored);
      const { value, changes, isNewer } = entry;
      const text = count && !isNewer ? encode(value) : stored;
      const taken = count && changes.length;
      if (text !== stored) await (text ? store.put?.({ text, ...indexesOf(value) }, key) : store.delete?.(key));
      return { text, taken };
    };
    const [{ text, taken }] = await Promise.all([exchange(), done]);
    if (text !== entry.text) this.#parts.onWrite(key);
    entry.text = text;
    entry.changes.splice(0, taken);
  }

  /** @type {(key: string, entry: Entry, text: string | undefined) => void} */
  #takeUp(key, entry, text) {
    const { value, fault } = decode(key, text);
    Object.assign(entry, { text, isNewer: fault === "newer" });
    this.#show(
      entry,
      entry.changes.reduce((changed, change) => change(changed), value),
    );
    if (fault === "newer") this.#parts.notify("save_newer");
    // With no room for the copy, the original stays where it is.
    if (fault === "damaged") this.setAside(key, text).then(() => this.problem || this.update(key, (kept) => kept));
  }

  /** @type {(key: string, text: unknown) => Promise<unknown>} */
  setAside(key, text) {
    return this.set(`damaged:${Date.now()}:${key}`, { text: String(text), seen: false });
  }

  async #makeRoom() {
    const trimmed = await this.#read(async (database) => {
      const oldest = await database.getAllKeys(RECORDS, startingWith(EXPENDABLE), TRIMMED_AT_ONCE);
      return Promise.all(oldest.map((key) => database.delete(RECORDS, key)));
    });
    if (trimmed.length) this.#parts.notify("storage_trimmed");
    return trimmed.length > 0;
  }

  /** @type {<T>(read: (database: import("idb").IDBPDatabase) => Promise<T[]>) => Promise<T[]>} */
  #read(read) {
    return this.#open()
      .then(read)
      .catch(() => []);
  }

  async #open() {
    this.#connection ??= openDB(this.#parts.name, 1, {
      upgrade(database) {
        const records = database.createObjectStore(RECORDS);
        for (const index of ["recency", "waiting"]) records.createIndex(index, index);
      },
      blocking: () => this.#connection?.then((database) => database.close()),
    });
    return this.#connection;
  }
}

/** @param {string} prefix */
function startingWith(prefix) {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

/** @param {Partial<import("./types.js").Kept>} value Only a save has these fields. */
function indexesOf({ playedAt, outbox, base }) {
  return playedAt === undefined ? {} : { recency: -playedAt, ...((outbox || base !== null) && { waiting: 1 }) };
}
