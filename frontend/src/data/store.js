import { openDB } from "idb";
import { decode, encode } from "./formats.js";
import { indexesOf } from "./saves.js";

/** @import { Game } from "./index.js" */
/** @import { Code } from "./messages.js" */

/**
 * @typedef {object} Entry
 * @property {any} value With `changes` applied.
 * @property {string} [text] What the database held when it was last read or written.
 * @property {((value: any) => unknown)[]} changes Those that the database has yet to take.
 * @property {Promise<unknown>} turn
 * @property {boolean} [isNewer] `text` comes from a later release, and must not be overwritten.
 */

const RECORDS = "records";
/** The kind of record that can be fetched again. Its keys sort oldest first. */
const EXPENDABLE = "reviews:";
/** The kind that has indexes, and is worth asking the browser to keep. */
const SAVE = "match:";
const INDEXES = ["recency", "waiting", "slot"];
const TRIMMED_AT_ONCE = 10;

/**
 * Keeps versioned records in IndexedDB, named `KIND` or `KIND:NAME`. Those that have been loaded are held in memory, where
 * a change shows at once, and where it stays if the database won't take it, so that the game plays on.
 * @param {Game} parts
 */
export function createStore({ platform, changed, notify }) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Map<string, Code>} The records that the database has failed at. Every write tries them again. */
  const problems = new Map();
  /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
  let connection;

  const peek = (/** @type {string} */ key) => entries.get(key)?.value ?? null;
  const problem = () => [...problems.values()].at(0) ?? null;

  /** @param {string} prefix */
  function held(prefix) {
    return [...entries.keys()].filter((key) => key.startsWith(prefix) && peek(key) !== null);
  }

  /** @param {string} key Is read afresh, as another tab may have written it. */
  async function load(key) {
    const entry = entryOf(key);
    entry.turn = entry.turn.then(() => settle(key, entry));
    await entry.turn;
    return peek(key);
  }

  function reload(wanted = [...entries.keys()]) {
    return Promise.all(wanted.map(load));
  }

  /**
   * @param {string} key
   * @param {(value: any) => unknown} change Is run again if another tab has got in first. Null removes the record.
   */
  async function update(key, change) {
    const entry = entryOf(key);
    entry.changes.push(change);
    entry.value = change(entry.value);
    changed();
    await reload([key, ...problems.keys()]);
    return peek(key);
  }

  /** @type {(key: string, value: unknown) => Promise<any>} */
  function set(key, value) {
    return update(key, () => value);
  }

  /** @type {(prefix: string) => Promise<string[]>} In order, and without reading the records. */
  async function keys(prefix) {
    const stored = await tryDatabase((database) => database.getAllKeys(RECORDS, startingWith(prefix)));
    return [...new Set([...stored.map(String), ...held(prefix)])];
  }

  /** @type {(index: "recency" | "waiting", count?: number) => Promise<string[]>} */
  async function keysBy(index, count) {
    return (await tryDatabase((database) => database.getAllKeysFromIndex(RECORDS, index, null, count))).map(String);
  }

  /** @type {(index: "slot", prefix: string, count: number) => Promise<string[]>} */
  function lastKeysBy(index, prefix, count) {
    return tryDatabase(async (database) => {
      const found = [];
      let cursor = await database.transaction(RECORDS).store.index(index).openKeyCursor(startingWith(prefix), "prev");
      for (; cursor && found.length < count; cursor = await cursor.continue()) found.push(String(cursor.primaryKey));
      return found;
    });
  }

  /** @param {string[]} unwanted Drops records from memory, but for any that the database has yet to take. */
  function unload(unwanted) {
    for (const key of unwanted) if (entries.get(key)?.changes.length === 0) entries.delete(key);
    changed();
  }

  async function clear() {
    await tryDatabase(async (database) => [await database.clear(RECORDS)]);
    await Promise.all(held("").map((key) => set(key, null)));
    platform.announce("");
  }

  /** @param {string} key */
  function entryOf(key) {
    const entry = entries.get(key) ?? { value: null, changes: [], turn: Promise.resolve() };
    entries.set(key, entry);
    return entry;
  }

  /** @type {(key: string, entry: Entry) => Promise<void>} */
  async function settle(key, entry) {
    try {
      await exchange(key, entry);
      if (problems.delete(key)) changed();
    } catch (error) {
      const isFull = /** @type {Error} */ (error)?.name === "QuotaExceededError";
      if (!isFull) connection = undefined;
      if (key.startsWith(EXPENDABLE)) return;
      if (isFull && (await makeRoom())) return settle(key, entry);
      const code = isFull ? "storage_full" : "storage_blocked";
      if (problems.get(key) !== code) changed();
      problems.set(key, code);
    }
  }

  /** @type {(key: string, entry: Entry) => Promise<void>} Reads and writes in one transaction. */
  async function exchange(key, entry) {
    const database = await open();
    const count = entry.changes.length;
    const { store, done } = database.transaction(RECORDS, count ? "readwrite" : "readonly");
    const readAndWrite = async () => {
      const stored = (await store.get(key))?.text;
      if (stored !== entry.text) takeUp(key, entry, stored);
      const { value, changes, isNewer } = entry;
      const text = count && !isNewer ? encode(value) : stored;
      const taken = count && changes.length;
      const record = text && { text, ...(key.startsWith(SAVE) && value && indexesOf(value)) };
      if (text !== stored) await (record ? store.put?.(record, key) : store.delete?.(key));
      return { text, taken };
    };
    const [{ text, taken }] = await Promise.all([readAndWrite(), done]);
    if (text !== entry.text) platform.announce(key);
    if (text !== entry.text && key.startsWith(SAVE)) platform.persist();
    entry.text = text;
    entry.changes.splice(0, taken);
  }

  /** @type {(key: string, entry: Entry, text: string | undefined) => void} */
  function takeUp(key, entry, text) {
    const { value, fault } = decode(key, text);
    const withChanges = entry.changes.reduce((result, change) => change(result), value);
    Object.assign(entry, { text, value: withChanges, isNewer: fault === "newer" });
    changed();
    if (fault === "newer") notify("save_newer");
    // With no room for the copy, the original stays where it is.
    if (fault === "damaged") setAside(key, text).then(() => problem() || update(key, (kept) => kept));
  }

  /** @type {(key: string, text: unknown) => Promise<unknown>} */
  function setAside(key, text) {
    return set(`damaged:${Date.now()}:${key}`, { text: String(text), seen: false });
  }

  async function makeRoom() {
    const trimmed = await tryDatabase(async (database) => {
      const oldest = await database.getAllKeys(RECORDS, startingWith(EXPENDABLE), TRIMMED_AT_ONCE);
      return Promise.all(oldest.map((key) => database.delete(RECORDS, key)));
    });
    if (trimmed.length) notify("storage_trimmed");
    return trimmed.length > 0;
  }

  /** @type {<T>(work: (database: import("idb").IDBPDatabase) => Promise<T[]>) => Promise<T[]>} Empty if it fails. */
  function tryDatabase(work) {
    return open()
      .then(work)
      .catch(() => []);
  }

  async function open() {
    connection ??= openDB(platform.database, 2, {
      upgrade(database, version, _newVersion, transaction) {
        const records = version ? transaction.objectStore(RECORDS) : database.createObjectStore(RECORDS);
        for (const index of INDEXES) if (!records.indexNames.contains(index)) records.createIndex(index, index);
      },
      blocking: () => connection?.then((database) => database.close()),
    });
    return connection;
  }

  return { peek, problem, held, load, reload, update, set, setAside, keys, keysBy, lastKeysBy, unload, clear };
}

/** @param {string} prefix */
function startingWith(prefix) {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}
