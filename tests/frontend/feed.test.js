// Following the server: other devices' play, and a database that is lost or put back to a backup.

import assert from "node:assert/strict";
import { after, afterEach, describe, test } from "node:test";
import { hasEnded, isInPlay } from "../../frontend/src/data/index.js";
import { LobbyController } from "../../frontend/src/features/lobby/controller.js";
import { startServer } from "./support/server.js";
import { fakeShell } from "./support/shell.js";
import { closeTabs, isLongPoll, nextAction, position, Tab, until } from "./support/tab.js";

const server = await startServer();
afterEach(closeTabs);
after(() => server.stop());

const SEVEN = { opponent: "learner", mode: "numbered", number: 7 };
const RANKED = { opponent: "learner", mode: "ranked" };
const DRAW = { action: "draw", source: "stock" };
const RESTART = { action: "restart" };

const atTable = async (choice = SEVEN) => (await Tab.open(server)).start(choice);
const idsOf = async (tab) => (await tab.ask("GET", "/players/me/history")).items.map(({ id }) => id).sort();

async function linkedTo(tab) {
  const other = await Tab.open(server);
  await other.game.linkDevice((await tab.game.request("POST", "/players/me/link-codes")).value.code);
  await tab.reconnect();
  return other.reconnect();
}

async function editSave(tab, edit) {
  await tab.profile.edit(`match:${tab.match.id}`, edit);
  await tab.onStored("");
}

describe("a linked device", () => {
  test("is offered the live match, and follows its moves, an undo and a restart with no press", async () => {
    const phone = await atTable();
    const tablet = await linkedTo(phone);
    assert.equal(new LobbyController(fakeShell({ game: tablet.game })).liveElsewhere.match.id, phone.match.id);
    await tablet.start(SEVEN);
    const isInStep = () => tablet.match.id === phone.match.id && tablet.match.version === phone.match.version;
    await phone.playUntil((match) => match.hand_number === 2);
    for (const action of [DRAW, { action: "undo" }, RESTART]) {
      await phone.play(action);
      await until(isInStep);
      assert.deepEqual([position(tablet.match), tablet.notices], [position(phone.match), []]);
    }
    assert.equal((await idsOf(tablet)).length, 2);
  });

  test("is cleared when the player is erased, and brings nothing back", async () => {
    const phone = await atTable();
    await phone.game.player.rename("Åsa");
    const tablet = await linkedTo(phone);
    await phone.game.eraseMe();
    await until(async () => String(await tablet.profile.keys()) === "opponents");
    assert.deepEqual([tablet.game.snapshot.saves, tablet.game.snapshot.name], [[], null]);
  });
});

test("a tab's own moves don't end its long poll", async () => {
  const tab = await (await atTable()).reconnect();
  const polls = () => tab.requests.filter((request) => request.includes("/feed")).length;
  await until(() => isLongPoll(tab.requests.at(-1)));
  const before = polls();
  await tab.playMoves(4);
  await tab.ask("PATCH", "/players/me", { name: "Bo" });
  await until(() => tab.game.snapshot.name === "Bo" && isLongPoll(tab.requests.at(-1)));
  assert.equal(polls(), before + 1);
});

test("a long poll that a proxy cuts is no sign of being offline", async () => {
  const tab = await atTable();
  let [cuts, wasOnline] = [0, true];
  tab.game.subscribe(({ online }) => (wasOnline &&= online));
  tab.network = async (path, send) => (isLongPoll(path) && cuts++ < 3 ? new Response("", { status: 504 }) : send());
  tab.onWake();
  await until(() => cuts > 3);
  assert.equal(wasOnline, true);
});

test("a slow page of the feed doesn't turn the table back", async () => {
  const tab = await atTable();
  await tab.ask("POST", `${tab.match.path}/hint`);
  let release;
  tab.network = async (path, send) => {
    const response = await send();
    return path.includes("/feed") && !release
      ? new Promise((resolve) => (release = () => resolve(response)))
      : response;
  };
  await tab.game.feed.startAfresh();
  const syncing = tab.game.sync.now();
  await until(() => release);
  await tab.play(DRAW);
  release();
  await syncing;
  assert.deepEqual([tab.match.version, tab.notices], [2, []]);
});

describe("a lost database", () => {
  test("gets back every match that can go, with the name, and linked devices are one player", async () => {
    const phone = await (await atTable(RANKED)).playUntil(hasEnded);
    const finished = phone.match;
    await (await phone.start(SEVEN)).playUntil((match) => match.hand_number === 2);
    await phone.game.player.rename("Åsa");
    const tablet = await (await linkedTo(phone)).start({ opponent: "learner", mode: "practice" });
    await phone.reconnect();
    const [ids, stats] = [await idsOf(phone), await phone.ask("GET", "/players/me/stats")];

    await server.loseAll();
    for (const tab of [tablet, phone, tablet]) await tab.reconnect();
    assert.deepEqual([await idsOf(tablet), await tablet.ask("GET", "/players/me/stats")], [ids, stats]);
    assert.deepEqual(position(await tablet.ask("GET", finished.path)), position(finished));
    assert.deepEqual([(await tablet.ask("GET", "/players/me")).name, phone.notices, tablet.notices], ["Åsa", [], []]);
  });

  test("gets back the latest recovery code alone, which a new one still cancels", async () => {
    const tab = await atTable();
    const renew = async () => {
      const { code } = (await tab.game.request("POST", "/players/me/recovery-code")).value;
      await tab.reconnect();
      return code;
    };
    const opens = async (code) => (await tab.game.request("POST", "/players/me/merge-preview", { code })).ok;
    const [canceled, latest] = [await renew(), await renew()];
    await server.loseAll();
    await tab.reconnect();
    assert.deepEqual([await opens(canceled), await opens(latest)], [false, true]);
    await renew();
    assert.equal(await opens(latest), false);
  });

  test("that a move finds first gets the match with its reasons, and then the move", async () => {
    const tab = await (await atTable()).playUntil((match) => match.hand_number === 2);
    await tab.game.matches.arrange(tab.match.id, { order: tab.match.cards });
    const [before, review] = [tab.table, await tab.ask("GET", `${tab.match.path}/hands/1/review`)];
    await server.loseAll();
    assert.ok((await tab.play(nextAction(tab.match))).ok);
    assert.deepEqual([tab.match.id, tab.match.version], [before.match.id, before.match.version + 1]);
    assert.deepEqual(
      [await tab.ask("GET", `${tab.match.path}/hands/1/review`), tab.table.arrangement],
      [review, before.arrangement],
    );
  });

  for (const [help, use] of [
    ["a hint", (tab) => tab.hint()],
    ["an undo", (tab) => tab.play({ action: "undo" })],
  ]) {
    test(`gets back ${help} and its mark`, async () => {
      const tab = await (await atTable()).playMoves(3);
      assert.ok((await use(tab)).ok);
      const before = position(tab.match);
      await server.loseAll();
      await tab.reconnect();
      assert.deepEqual([before.assisted, position(await tab.onServer())], [true, before]);
    });
  }

  test("refuses a save whose moves are against the rules, and the page says so", async () => {
    const tab = await (await atTable()).playMoves(3);
    await server.loseAll();
    await editSave(tab, (save) => Object.assign(save.line.hands[0][1], { card: save.match.upcard }));
    await tab.reconnect();
    assert.deepEqual([tab.table.state, tab.notices], ["lost", ["refused_by_server"]]);
  });

  test("can't get a live Ranked match back: that is said, its clock stops, and it can be restarted", async () => {
    const tab = await (await (await atTable(RANKED)).playMoves(1)).start(SEVEN);
    await server.loseAll();
    await tab.reconnect();
    assert.deepEqual(tab.notices, ["others_lost"]);
    await tab.game.table.open(RANKED);
    assert.deepEqual([tab.notices, tab.game.clockOf(tab.table).isRunning], [["lost"], false]);
    assert.equal((await tab.play(nextAction(tab.match))).code, "lost");
    assert.equal((await tab.start(RANKED)).match.version, 1);
  });

  test("and has no room leaves a match on the device, which says so, and offers it again in an hour", async () => {
    const tab = await (await atTable()).playMoves(3);
    const before = position(tab.match);
    await server.loseAll();
    const headers = { "Content-Type": "application/problem+json" };
    let refused = 0;
    tab.network = async (path, send) => {
      if (!path.endsWith("/transcript")) return send();
      refused += 1;
      return new Response('{"code": "quota_reached"}', { status: 409, headers });
    };
    for (let round = 0; round < 5; round += 1) await tab.game.sync.now();
    await tab.settle();
    assert.deepEqual([refused, tab.table.state, tab.notices], [1, "ahead", ["quota_reached"]]);
    assert.equal(tab.game.outbox.hasWork(), false);

    tab.time = { ...tab.time, date: () => Date.now() + 3_700_000 };
    await tab.reconnect();
    assert.deepEqual([position(await tab.onServer()), tab.notices], [before, []]);
  });

  test("can still analyse a finished hand", async () => {
    const tab = await (await atTable()).playUntil((match) => match.phase === "hand_over");
    await server.loseAll();
    assert.ok((await tab.analysis(1)).value.decisions.length > 0);
  });

  test("gets the matches of an imported file, which then fill My games", async () => {
    const tab = await (await atTable()).playMoves(2);
    const file = await tab.exported();
    tab.close();
    await server.loseAll();
    // The first listing of the player's matches is still under way when the file's are added.
    const { promise: imported, resolve } = Promise.withResolvers();
    const network = async (path, send) => {
      const response = await send();
      if (path.includes("/feed?")) await imported;
      return response;
    };
    const other = await Tab.open(server, { network });
    await other.import(file).then(resolve);
    assert.deepEqual(await idsOf(await other.reconnect()), [tab.match.id]);
  });
});

describe("an old backup", () => {
  test("gets a match that was finished since, though the feed never told of it", async () => {
    const tab = await (await atTable(RANKED)).reconnect();
    await server.backUp();
    tab.network = (path, send) => (path.includes("/feed") ? new Promise(() => {}) : send());
    await tab.playUntil(hasEnded);
    await server.restore();
    assert.deepEqual(position(await (await tab.reconnect()).onServer()), position(tab.match));
    assert.equal(isInPlay(tab.table), false);
  });

  test("sets a live Ranked match back, with a notice", async () => {
    const tab = await atTable(RANKED);
    await server.backUp();
    await (await tab.playMoves(2)).reconnect();
    await server.restore();
    await tab.reconnect();
    assert.deepEqual([tab.match.version, tab.notices], [1, ["set_back"]]);
  });

  test("from before a link has the two devices joined again", async () => {
    const [phone, tablet] = [await atTable(), await atTable(RANKED)];
    await server.backUp();
    await tablet.game.linkDevice((await phone.game.request("POST", "/players/me/link-codes")).value.code);
    await phone.reconnect();
    await server.restore();
    for (const tab of [phone, tablet, phone]) await tab.reconnect();
    assert.deepEqual(await idsOf(phone), [phone.match.id, tablet.match.id].sort());
    assert.deepEqual([phone.notices, tablet.notices], [[], []]);
  });
});
