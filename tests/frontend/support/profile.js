import "../../../frontend/node_modules/fake-indexeddb/auto/index.mjs";
import { openDB } from "../../../frontend/node_modules/idb/build/index.js";

const profiles = new Map();
let made = 0;

// Node has none. Browsers' own decoding is tested in a browser.
globalThis.FileReader = class {
  async readAsText(file) {
    this.result = await file.text();
    this.onloadend();
  }
};

// The stand-in for IndexedDB has no quota, and never fails.
const { put, clear, delete: remove } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (record, key) {
  profiles.get(this.transaction.db.name)?.admit(key, record.text);
  return put.call(this, record, key);
};
IDBObjectStore.prototype.delete = function (key) {
  profiles.get(this.transaction.db.name)?.texts.delete(key);
  return remove.call(this, key);
};

IDBObjectStore.prototype.clear = function () {
  profiles.get(this.transaction.db.name)?.texts.clear();
  return clear.call(this);
};

export const transactions = { open: 0 };
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...parameters) {
  const begun = transaction.apply(this, parameters);
  transactions.open += 1;
  for (const end of ["complete", "abort"]) begun.addEventListener(end, () => (transactions.open -= 1));
  return begun;
};

/** What the tabs of one browser share. */
export class Profile {
  name = `profile-${made++}`;
  tabs = new Set();
  texts = new Map();
  /** In characters. */
  quota = Infinity;
  writesLeft = Infinity;
  #locks = new Map();

  /** @param localItems What localStorage holds. */
  constructor(localItems = {}) {
    profiles.set(this.name, this);
    const items = new Map(Object.entries(localItems));
    this.localItems = items;
    const methods = { getItem: (key) => items.get(key) ?? null, removeItem: (key) => items.delete(key) };
    // As in a browser, its items are its own keys.
    this.localStorage = new Proxy(methods, {
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
    });
  }

  get used() {
    return [...this.texts.values()].reduce((sum, text) => sum + text.length, 0);
  }

  admit(key, text) {
    if (this.writesLeft-- <= 0) throw new DOMException("The database has gone.", "UnknownError");
    const growth = text.length - (this.texts.get(key)?.length ?? 0);
    if (growth > 0 && this.used + growth > this.quota) throw new DOMException("Full", "QuotaExceededError");
    this.texts.set(key, text);
  }

  /** As in a browser, a tab that closes lets go of its locks. */
  lock(name, task, tab) {
    const turn = (this.#locks.get(name) ?? Promise.resolve()).then(
      () => tab.isClosed || Promise.race([task(), tab.closing]),
    );
    this.#locks.set(name, turn);
    return turn.then((result) => (tab.isClosed ? new Promise(() => {}) : result));
  }

  forget() {
    profiles.delete(this.name);
    indexedDB.deleteDatabase(this.name);
  }

  /** Makes the database that format 2 had, with these records. */
  async writeFormat2(records) {
    const upgrade = (database) => {
      const store = database.createObjectStore("records");
      for (const index of ["recency", "waiting"]) store.createIndex(index, index);
    };
    const database = await openDB(this.name, 1, { upgrade });
    for (const [key, record] of Object.entries(records)) await database.put("records", record, key);
    database.close();
    return this;
  }

  async keys() {
    return [...this.texts.keys()].sort();
  }

  /** Writes behind the page's back, to a database that a tab has opened. */
  async write(key, text, indexes) {
    const database = await openDB(this.name);
    await database.put("records", { ...(await database.get("records", key)), ...indexes, text }, key);
    database.close();
  }

  async edit(key, edit) {
    const record = JSON.parse(this.texts.get(key));
    edit(record.value);
    await this.write(key, JSON.stringify(record));
  }
}
