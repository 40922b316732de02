import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Profile } from "./support/profile.js";
import { anyServer } from "./support/server.js";
import { NETWORK, position, Tab } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const PREFIX = "gin-rummy:data:";
const SETTINGS = { "gin-rummy:settings": '{"speed":"fast"}' };
const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/release-1/${name}.json`, import.meta.url)));
const STORAGE = { ...fixture("browser-storage"), ...SETTINGS };
const recordOf = (items, key) => JSON.parse(items[PREFIX + key]).value;

const openOffline = (profile) => Tab.open(server, { profile, network: NETWORK.down });

async function contentsOf(tab) {
  const { player, bests, saves, setAside } = JSON.parse(await (await tab.exported()).text());
  return { player, bests, setAside, saves: saves.map(({ token, movesSince, transcript, base, ...save }) => save) };
}

const RELEASED = await contentsOf({ exported: () => new Blob([JSON.stringify(fixture("save-file"))]) });

test("its storage moves whole to the database, and leaves only what an open tab of it needs", async () => {
  const profile = new Profile(STORAGE);
  const tab = await openOffline(profile);
  assert.deepEqual([await contentsOf(tab), tab.table.slot], [RELEASED, "careful/practice"]);
  const left = ["current", "opponents", "player", "save:careful/practice"].map((key) => PREFIX + key);
  assert.deepEqual([...profile.localItems.keys()], [...left, "gin-rummy:settings"]);
});

test("a move that is cut short after any write loses nothing", async () => {
  for (let writes = 0, isCut = true; isCut; writes += 1) {
    const profile = Object.assign(new Profile(STORAGE), { writesLeft: writes });
    const cut = await openOffline(profile);
    isCut = profile.writesLeft < 0;
    assert.deepEqual(await contentsOf(cut), RELEASED);

    // What the first tab holds in memory is gone with it.
    const next = new Profile(Object.fromEntries(profile.localItems));
    await openOffline(Object.assign(next, { localStorage: null }));
    for (const [key, text] of profile.texts) await next.write(key, text);
    const reopened = await openOffline(Object.assign(next, { localStorage: profile.localStorage }));
    for (const { match } of RELEASED.saves) await reopened.game.saves.lookUp(match);
    assert.deepEqual(await contentsOf(reopened), RELEASED, `after ${writes} writes`);
  }
});

test("what a tab of it plays meanwhile is taken up, and a save deleted here stays deleted", async () => {
  const profile = new Profile(STORAGE);
  const tab = await openOffline(profile);
  const save = recordOf(STORAGE, "save:careful/practice");
  const played = { ...save, outbox: null, match: { ...save.match, version: save.match.version + 1 } };
  profile.localItems.set(`${PREFIX}save:careful/practice`, JSON.stringify({ format: 1, value: played }));
  await tab.onOldStorage();
  assert.equal(tab.match.version, played.match.version);

  await tab.game.saves.remove("careful/practice");
  assert.equal(await (await tab.reload()).game.saves.lookUp(save.match), null);
});

test("a damaged record of it is set aside", async () => {
  const tab = await openOffline(new Profile({ ...STORAGE, [`${PREFIX}save:careful/7`]: '{"format":1,"val' }));
  const { setAside, saves } = await contentsOf(await tab.reload());
  assert.deepEqual([Object.values(setAside), saves], [['{"format":1,"val'], RELEASED.saves]);
  assert.ok(tab.notices.includes("save_damaged"));
});

test("its match against Master is restored under its id, with Master's moves of that day", async () => {
  const storage = fixture("browser-storage-master");
  const { match } = recordOf(storage, "save:master/practice");
  const tab = await Tab.open(server, { profile: new Profile(storage) });
  assert.deepEqual(
    [tab.match.id, position(await tab.onServer()), tab.notices],
    [match.id, position(match), ["restored"]],
  );
  await tab.playMoves(1);
});

test("erasing the player erases what it left, and spares the settings", async () => {
  const profile = new Profile(STORAGE);
  const tab = await openOffline(profile);
  tab.network = NETWORK.up;
  await tab.game.eraseMe();
  assert.deepEqual(Object.fromEntries(profile.localItems), SETTINGS);
});
