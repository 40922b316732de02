import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importSaves } from "../../frontend/src/data/save-file.js";
import { Profile } from "./support/profile.js";
import { NETWORK, Tab } from "./support/tab.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/release-2/${name}.json`, import.meta.url), "utf8");
const openOffline = (profile) => Tab.open(null, { profile, network: NETWORK.down });

/** The sample has a Ranked move that waits, a review, and moves that were played on the device and not yet sent. */
async function assertWhole(tab) {
  const [kept, released] = [await (await tab.exported()).text(), fixture("save-file")].map((text) => JSON.parse(text));
  for (const part of ["player", "bests", "saves", "setAside"]) assert.deepEqual(kept[part], released[part]);
  assert.equal(kept.saves.length, 2);
}

test("release 2's database opens whole", async () => {
  const profile = new Profile();
  await openOffline(profile);
  for (const [key, { text, ...indexes }] of Object.entries(JSON.parse(fixture("browser-records")))) {
    await profile.write(key, text, indexes);
  }
  const tab = await openOffline(profile);
  assert.equal(tab.table.slot, "careful/3061");
  await assertWhole(tab);
});

test("release 2's save file opens whole", async () => {
  const tab = await openOffline(new Profile());
  await importSaves(tab.game, new Blob([fixture("save-file")]));
  await assertWhole(tab);
});
