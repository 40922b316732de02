import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { createStore } from "../../frontend/src/data/store.js";
import { Profile } from "./support/profile.js";

function open(profile, notices = []) {
  const platform = { database: profile.name, announce() {}, persist() {} };
  return createStore({ platform, changed() {}, notify: (code) => notices.push(code) });
}

async function holding(text) {
  const profile = new Profile();
  await open(profile).load("current");
  await profile.write("current", text);
  return profile;
}

test("a record shows at once, is stored with its format, and another tab reads it", async () => {
  const profile = new Profile();
  const store = open(profile);
  const stored = store.set("current", "careful/7");
  assert.equal(store.peek("current"), "careful/7");
  await stored;
  assert.equal(profile.texts.get("current"), '{"format":3,"value":"careful/7"}');
  assert.equal(await open(profile).load("current"), "careful/7");
});

test("changes that two tabs make at once are all kept, each once", async () => {
  const profile = new Profile();
  const tabs = [open(profile), open(profile)];
  await Promise.all(
    [..."abcdef"].map((letter, turn) => tabs[turn % 2].update("current", (text) => (text ?? "") + letter)),
  );
  assert.equal([...(await tabs[0].load("current"))].sort().join(""), "abcdef");
});

test("a database that fails is called blocked, and gets the records once it works again", async () => {
  const profile = Object.assign(new Profile(), { writesLeft: 0 });
  const store = open(profile);
  await store.set("current", "careful/7");
  assert.deepEqual([store.peek("current"), store.problem()], ["careful/7", "storage_blocked"]);

  profile.writesLeft = Infinity;
  await store.set("cursor", "1-1");
  assert.deepEqual([store.problem(), await open(profile).load("current")], [null, "careful/7"]);
});

test("what doesn't fit is kept in memory, and stored once there is room", async () => {
  const profile = new Profile();
  const store = open(profile);
  await store.set("current", "a");
  await store.set("damaged:1", { text: "ballast", seen: true });
  profile.quota = profile.used;

  await store.set("current", "careful/7");
  assert.deepEqual([store.peek("current"), store.problem()], ["careful/7", "storage_full"]);
  assert.equal(await open(profile).load("current"), "a");

  await store.set("damaged:1", null);
  assert.equal(store.problem(), null);
  assert.equal(await open(profile).load("current"), "careful/7");
});

test("room is made by dropping reviews, the oldest first", async () => {
  const profile = new Profile();
  const notices = [];
  const store = open(profile, notices);
  for (let day = 10; day < 22; day += 1) await store.set(`reviews:${day}`, {});
  profile.quota = profile.used;
  await store.set("current", "careful/7");
  assert.deepEqual([await profile.keys(), notices], [["current", "reviews:20", "reviews:21"], ["storage_trimmed"]]);
});

for (const damage of ['{"format":2,"val', "null", '{"value":"a"}', '{"format":2,"value":7}']) {
  test(`the damaged record '${damage}' is set aside whole`, async () => {
    const profile = await holding(damage);
    assert.equal(await open(profile).load("current"), null);
    while (profile.texts.has("current")) await pause(1);

    const later = open(profile);
    assert.deepEqual(await later.reload(await later.keys("damaged:")), [{ text: damage, seen: false }]);
  });
}

test("a damaged record stays in place when there is no room to set it aside", async () => {
  const profile = await holding("{broken");
  profile.quota = profile.used;
  const store = open(profile);
  await store.load("current");
  await store.reload();
  assert.deepEqual([store.held("damaged:").length, profile.texts.get("current")], [1, "{broken"]);
});

test("a record from a newer release is never overwritten", async () => {
  const newer = '{"format":4,"value":{"slot":"a"}}';
  const profile = await holding(newer);
  const notices = [];
  assert.equal(await open(profile, notices).set("current", "careful/7"), "careful/7");
  assert.deepEqual([profile.texts.get("current"), notices], [newer, ["save_newer"]]);
});
