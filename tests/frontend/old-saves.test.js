// What the browser stored in each released format, and each released save file, opens whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { Profile } from "./support/profile.js";
import { startServer } from "./support/server.js";
import { closeTabs, NETWORK, position, Tab } from "./support/tab.js";

const server = await startServer();
afterEach(closeTabs);
after(() => server.stop());

const PREFIX = "gin-rummy:data:";
const SETTINGS = { "gin-rummy:settings": '{"speed":"fast"}' };
const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url)));
const STORAGE = { ...fixture("release-1/browser-storage"), ...SETTINGS };

const openOffline = (profile) => Tab.open(server, { profile, network: NETWORK.down });
const BROWSERS = {
  "release-1": async () => new Profile(STORAGE),
  "release-2": () => new Profile().writeFormat2(fixture("release-2/browser-records")),
};

/** Checks that a tab holds all that a released save file does. */
async function assertHolds(tab, { player, bests, saves }) {
  const { game } = tab;
  await game.saves.loadMore(Infinity);
  assert.deepEqual(
    [game.snapshot.name, game.snapshot.bests, game.snapshot.saves.length],
    [player.name, bests, saves.length],
  );
  assert.ok(player.tokens.every((token) => tab.tokens.includes(token)));
  for (const { match, arrangement, outbox, reviews, seenAt, playedAt, transcript } of saves) {
    const save = game.saves.peek(match.id);
    assert.deepEqual({ ...save.match, ...match }, save.match);
    assert.deepEqual([save.arrangement, save.seenAt, save.playedAt], [arrangement, seenAt, playedAt]);
    assert.deepEqual([game.outbox.pendingIn(save), await game.reviews.load(save.match)], [outbox, reviews]);
    assert.deepEqual(
      [save.line?.seed, save.line?.hands.length],
      [transcript?.seed, transcript ? match.hand_number : undefined],
    );
  }
}

for (const [release, browser] of Object.entries(BROWSERS)) {
  const file = fixture(`${release}/save-file`);

  test(`the browser storage of ${release} opens whole, at its table, and leaves nothing behind`, async () => {
    const tab = await openOffline(await browser());
    await assertHolds(tab, file);
    assert.deepEqual([tab.match.opponent, tab.tokens], ["careful", file.player.tokens]);
    const keys = [...tab.profile.localItems.keys(), ...(await tab.profile.keys())];
    assert.deepEqual(
      keys.filter((key) => /^(save|friend|moved|gin-rummy:data):/.test(key)),
      [],
    );
  });

  test(`the save file of ${release} opens whole, and so does the file that is then exported`, async () => {
    let blob = new Blob([JSON.stringify(file)]);
    for (const _ of ["as released", "as exported"]) {
      const tab = await openOffline(new Profile());
      await tab.import(blob);
      await assertHolds(tab, file);
      blob = await tab.exported();
    }
  });

  test(`moving the storage of ${release} loses nothing if it is cut short after any write`, async () => {
    for (let writes = 0, isCut = true; isCut; writes += 1) {
      const profile = Object.assign(await browser(), { writesLeft: writes });
      const cut = await openOffline(profile);
      isCut = profile.writesLeft < 0;
      profile.writesLeft = Infinity;
      // What the first tab holds in memory is gone with it.
      await assertHolds(await cut.reload(), file);
      closeTabs();
    }
  });
}

test("a match of format 2 that was played offline and not yet sent goes up", async () => {
  await server.loseAll();
  const tab = await openOffline(await BROWSERS["release-2"]());
  const before = position(tab.match);
  assert.equal(tab.table.state, "ahead");
  assert.deepEqual(position(await (await tab.reconnect()).onServer()), before);
});

/** Writes a match as format 2 kept it, for the player of a tab. */
function asFormat2(tab, key, { path, allows, undone, ...match }, fields) {
  const value = { match, seenAt: 1, arrangement: { sort: "suit" }, outbox: null, ...fields };
  const player = { name: null, tokens: tab.tokens };
  tab.close();
  return new Profile().writeFormat2({
    player: { text: JSON.stringify({ format: 2, value: player }) },
    [key]: { text: JSON.stringify({ format: 2, value }) },
  });
}

test("a friend's move in the outbox of format 2 is played", async () => {
  const [host, guest] = [await Tab.open(server), await Tab.open(server)];
  const { id, path, invite } = (await host.game.matches.invite()).value;
  await guest.game.matches.accept(invite);
  const { mode, opponent, number, assisted, ...match } = await host.ask("GET", path);
  const outbox = { action: "draw", source: "stock", version: match.version };
  const tab = await openOffline(await asFormat2(host, `friend:${id}`, match, { outbox }));
  await tab.reconnect();
  const save = tab.game.saves.peek(id);
  assert.deepEqual([save.match.phase, save.match.needs_you, save.arrangement], ["discard", "turn", { sort: "suit" }]);
});

test("a move that format 2 took back offline, after the server had it, makes no fork", async () => {
  const old = await (await Tab.open(server)).start({ opponent: "learner", mode: "numbered", number: 7 });
  await old.play({ action: "draw", source: "stock" });
  const { undone, ...told } = await old.ask("GET", `${old.match.path}/transcript`);
  const moves = [{ seat: "you", action: "draw", source: "upcard", card: old.match.upcard, melds: [] }];
  const fields = { slot: "learner/7", base: 2, transcript: { ...told, version: 4, assisted: true, hands: [moves] } };
  const tab = await openOffline(await asFormat2(old, "save:learner/7", { ...old.match, version: 4, moves }, fields));
  const { items } = await (await tab.reconnect()).ask("GET", "/matches");
  assert.deepEqual(
    items.map((match) => match.moves),
    [moves],
  );
});

test("a damaged record of format 1 is set aside", async () => {
  const tab = await (
    await openOffline(new Profile({ ...STORAGE, [`${PREFIX}save:careful/7`]: '{"format":1,"val' }))
  ).reload();
  await assertHolds(tab, fixture("release-1/save-file"));
  assert.deepEqual(Object.values(JSON.parse(await (await tab.exported()).text()).setAside), ['{"format":1,"val']);
  assert.ok(tab.notices.includes("save_damaged"));
});

test("a match of format 1 against Master is restored under its id, with Master's moves of that day", async () => {
  const storage = fixture("release-1/browser-storage-master");
  const { match } = JSON.parse(storage[`${PREFIX}save:master/practice`]).value;
  const tab = await (await Tab.open(server, { profile: new Profile(storage) })).reconnect();
  assert.deepEqual([tab.match.id, position(await tab.onServer())], [match.id, position(match)]);
  await tab.playMoves(1);
});
