import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../../frontend/src/data/store.js";
import { MemoryStorage } from "./support/storage.js";

const CURRENT = "gin-rummy:data:current";

function open(storage) {
  const notices = [];
  const store = new Store(
    storage,
    () => {},
    (code) => notices.push(code),
  );
  return { store, notices };
}

test("a record is stored with its format, and another tab reads it", () => {
  const storage = new MemoryStorage();
  const other = open(storage).store;
  open(storage).store.set("current", "careful/7");
  assert.equal(storage.getItem(CURRENT), '{"format":1,"value":"careful/7"}');
  assert.equal(other.get("current"), "careful/7");
});

test("storage that refuses every call is blocked, and records live in memory", () => {
  const refuse = () => {
    throw new DOMException("Denied", "SecurityError");
  };
  for (const storage of [null, new Proxy({}, { get: refuse })]) {
    const { store } = open(storage);
    store.set("current", "careful/7");
    assert.deepEqual([store.get("current"), store.problem], ["careful/7", "storage_blocked"]);
  }
});

test("what doesn't fit is kept in memory, and stored once there is room", () => {
  const storage = new MemoryStorage();
  const { store } = open(storage);
  store.set("current", "a");
  store.set("damaged:1", { text: "ballast", seen: true });
  storage.quota = storage.used;

  store.set("current", "careful/7");
  assert.deepEqual([store.get("current"), store.problem], ["careful/7", "storage_full"]);
  assert.equal(open(storage).store.get("current"), "a");

  store.remove("damaged:1");
  assert.equal(store.problem, null);
  assert.equal(open(storage).store.get("current"), "careful/7");
});

for (const damage of ["", '{"format":1,"val', "null", '{"value":"a"}', '{"format":1,"value":7}']) {
  test(`the damaged record '${damage}' is set aside whole`, () => {
    const storage = new MemoryStorage();
    storage.setItem(CURRENT, damage);
    assert.equal(open(storage).store.get("current"), null);

    const later = open(storage);
    assert.ok(later.store.hasUnseenDamage);
    assert.deepEqual(
      later.store.keys("damaged").map((key) => later.store.get(key).text),
      [damage],
    );
  });
}

test("a damaged record stays in place when there is no room to set it aside", () => {
  const storage = new MemoryStorage();
  storage.setItem(CURRENT, "{broken");
  storage.quota = storage.used;
  assert.ok(open(storage).store.hasUnseenDamage);
  assert.equal(storage.getItem(CURRENT), "{broken");
});

test("a record from a newer release is never overwritten", () => {
  const storage = new MemoryStorage();
  const newer = '{"format":2,"value":{"slot":"a"}}';
  storage.setItem(CURRENT, newer);
  const { store, notices } = open(storage);
  store.set("current", "careful/7");
  assert.deepEqual([store.get("current"), notices], ["careful/7", ["save_newer"]]);
  assert.equal(storage.getItem(CURRENT), newer);
});

test("clearing leaves the page's settings alone", () => {
  const storage = new MemoryStorage();
  storage.setItem("gin-rummy:settings", "{}");
  const { store } = open(storage);
  store.set("current", "careful/7");
  store.clear();
  assert.deepEqual([...storage.items.keys()], ["gin-rummy:settings"]);
});
