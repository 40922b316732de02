import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { hasEnded } from "../../frontend/src/data/index.js";
import { startDevice } from "./support/device.js";
import { anyServer } from "./support/server.js";
import { closeTabs, HUMAN_MS, NETWORK, nextAction, position, REAL_TIME, Tab } from "./support/tab.js";

const device = startDevice();
const server = await anyServer();
afterEach(closeTabs);
after(() => Promise.all([server.stop(), device.stop()]));

const SEVEN = { opponent: "learner", mode: "numbered", number: 7 };
const QUICK_WIN = { opponent: "learner", mode: "numbered", number: 141 };
const RANKED = { opponent: "learner", mode: "ranked" };

const atTable = async (choice = SEVEN, options = {}) => (await Tab.open(server, { device, ...options })).start(choice);
const history = async (tab) => (await tab.ask("GET", "/matches")).items;
const cutOff = (tab, network = NETWORK.down) => Object.assign(tab, { network });

async function assertOnServerOnce(tab) {
  await tab.reconnect();
  assert.deepEqual((await history(tab)).map(position), [position(tab.match)]);
  assert.deepEqual([tab.table.state, tab.notices], ["synced", []]);
}

test("a match dealt and won here goes up by itself, once, and sets a personal best", async () => {
  let skipped = -HUMAN_MS;
  const time = { ...REAL_TIME, date: () => Date.now() + skipped, uptime: () => performance.now() + skipped };
  const tab = await atTable(QUICK_WIN, { network: NETWORK.down, time });
  skipped = 0;
  await tab.playUntil(hasEnded);
  assert.deepEqual([tab.match.winner, tab.notices], ["you", ["on_device"]]);
  assert.ok((await tab.analysis(1)).value.decisions.length > 0);

  const reloaded = await tab.reload(NETWORK.up);
  await assertOnServerOnce(reloaded);
  assert.equal((await reloaded.ask("GET", "/players/me/records")).learner.fewest_hands, tab.match.hands.length);
  // The server is shared with other tests, whose players may have rows.
  const { id } = await reloaded.ask("GET", "/players/me");
  const { fastest, fewest_hands } = await reloaded.ask("GET", "/leaderboards/learner");
  assert.ok([...fastest, ...fewest_hands].every((row) => row.player_id !== id));
});

for (const network of ["down", "losingReplies"]) {
  test(`a match goes on here when the network is ${network} in mid-turn, and then on the server again`, async () => {
    const tab = await (await atTable()).playMoves(1);
    await cutOff(tab, NETWORK[network]).playMoves(1);
    await cutOff(tab).playUntil((match) => match.hand_number === 2);
    await assertOnServerOnce(tab);
    await tab.playMoves(1);
    assert.equal((await tab.onServer()).version, tab.match.version);
  });
}

test("a hint, and an undo of a move that the server has, go up too", async () => {
  for (const help of [(tab) => tab.hint(), (tab) => tab.play({ action: "undo" })]) {
    const tab = cutOff(await (await atTable()).playMoves(3));
    assert.ok((await help(tab)).ok);
    await assertOnServerOnce(tab);
    assert.equal(tab.match.assisted, true);
  }
});

test("an upload whose reply is lost, with more play after it, makes one match", async () => {
  const tab = await (await atTable(SEVEN, { network: NETWORK.down })).playMoves(2);
  await cutOff(tab, (path, send) =>
    path.includes("/transcript") ? NETWORK.losingReplies(path, send) : send(),
  ).game.sync.now();
  await cutOff(tab).playMoves(2);
  await assertOnServerOnce(tab);
});

test("a match that is restarted here before it has gone up still counts", async () => {
  const tab = await cutOff(await atTable()).playMoves(2);
  await tab.play({ action: "restart" });
  await (await tab.settle()).playMoves(1);
  await (await tab.reload(NETWORK.up)).reconnect();
  assert.deepEqual((await history(tab)).map(({ phase }) => phase).sort(), ["abandoned", "discard"]);
});

test("a draw that the server took before it died, and that is undone here for the upcard, is no fork", async () => {
  const tab = cutOff(await atTable(), NETWORK.losingReplies);
  await tab.play({ action: "draw", source: "stock" });
  await cutOff(tab).play({ action: "undo" });
  await tab.play({ action: "draw", source: "upcard" });
  await assertOnServerOnce(tab);
  assert.equal(tab.match.moves[0].source, "upcard");
});

test("Play and Restart that the server takes without answering make the matches that are dealt here", async () => {
  const tab = await Tab.open(server, { device });
  await tab.game.player.rename("Åsa");
  const deaf = (path, send) => (path.includes("/feed") ? NETWORK.down() : NETWORK.losingReplies(path, send));
  await cutOff(tab, deaf).start({ opponent: "learner", mode: "practice" });
  const first = (await tab.playMoves(1)).match.id;
  await cutOff(await tab.reconnect(), deaf).play({ action: "restart" });
  await (await (await tab.settle()).playMoves(1)).reconnect();
  assert.deepEqual(
    (await history(tab)).map(({ id, moves }) => [id, moves.length]),
    [
      [tab.match.id, 1],
      [first, 1],
    ],
  );
});

test("a match can go on here if the connection drops right after its deal", async () => {
  const network = (path, send) => (path.endsWith("/transcript") ? NETWORK.down() : send());
  const tab = await atTable({ opponent: "learner", mode: "practice" }, { network });
  await cutOff(tab).playMoves(2);
  await assertOnServerOnce(tab);
});

for (const hours of [-1, 96]) {
  test(`a win made here is as long as it took, with the device's date ${hours} hours out`, async () => {
    let passed = 0;
    const now = () => Date.now() + hours * 3_600_000 + passed;
    const time = { date: now, uptime: () => performance.now() + passed, set: setTimeout, clear: clearTimeout };
    const tab = await atTable(QUICK_WIN, { time });
    passed += 600_000;
    const { elapsed_ms } = (await cutOff(tab).playUntil(hasEnded)).match;
    assert.equal(Math.floor(elapsed_ms / 600_000), 1);
    assert.equal(tab.game.snapshot.bests.learner.fastest_ms, elapsed_ms);
  });
}

for (const [where, network] of [
  ["with the server", NETWORK.up],
  ["without it too", NETWORK.down],
]) {
  test(`of two devices that play on from one position, the other ${where}, neither loses its line`, async () => {
    const tab = await atTable();
    const other = cutOff(await tab.copy({ device }), network);
    cutOff(tab);
    await other.play({ action: "draw", source: "upcard" });
    await cutOff(tab).playMoves(3);
    const lines = [tab.match.moves, other.match.moves];

    await other.reconnect();
    await tab.reconnect();
    assert.deepEqual([tab.match.moves, tab.notices], [lines[0], ["two_lines"]]);
    assert.deepEqual(new Set((await history(tab)).map(({ moves }) => moves)), new Set(lines));
    assert.deepEqual(new Set(tab.game.snapshot.saves.map(({ match }) => match.moves)), new Set(lines));
  });
}

test("two tabs that both try the waiting moves send one match", async () => {
  const first = await atTable(SEVEN, { network: NETWORK.down });
  const second = await Tab.open(server, { device, profile: first.profile, network: NETWORK.down });
  const action = nextAction(first.match);
  await Promise.all([first.play(action), second.play(action)]);
  await (await second.settle()).playMoves(1);
  for (const tab of [first, second]) tab.network = NETWORK.up;
  await Promise.all([first.game.outbox.flush(), second.reconnect()]);
  await assertOnServerOnce(first);
  assert.equal(first.match.version, 3);
});

test("a log that was tampered with is refused, and the page says so", async () => {
  const tab = await (await atTable(QUICK_WIN, { network: NETWORK.down })).playUntil(hasEnded);
  await tab.profile.edit(`match:${tab.match.id}`, ({ line }) => line.hands[0].splice(0, 2));
  const reloaded = await (await tab.reload(NETWORK.up)).reconnect();
  assert.deepEqual([await history(reloaded), reloaded.notices], [[], ["refused_by_server"]]);
});

test("a Ranked move waits for the server, and Practice is offered", async () => {
  const tab = cutOff(await atTable(RANKED));
  assert.equal((await tab.play(nextAction(tab.match))).code, "queued");
  assert.deepEqual(tab.notices, ["move_waiting", "ranked_waiting"]);
  await tab.notice("ranked_waiting").action.act();
  await tab.settle();
  assert.deepEqual([tab.match.mode, tab.notices], ["practice", ["on_device"]]);
});

test("moves made here go up before the next one, where the device can play no more", async () => {
  const tab = await (await atTable(SEVEN, { network: NETWORK.down })).playMoves(2);
  const without = await Tab.open(server, { profile: tab.profile, network: NETWORK.down });
  tab.close();
  without.network = NETWORK.up;
  assert.equal((await without.playMoves(1)).match.version, 4);
  await assertOnServerOnce(without);
});

test("a download begun from the offer says that it is under way, and then that it is ready", async () => {
  let finish;
  const offered = {
    status: { state: "absent" },
    warmUp() {},
    mayOffer: () => false,
    download: () => new Promise((resolve) => (finish = resolve)),
  };
  const tab = await Tab.open(server, { device: offered });
  tab.onNotice("offline_offer");
  const downloading = tab.notice("offline_offer").action.act();
  assert.deepEqual(tab.notices, ["offline_coming"]);
  finish(Object.assign(offered, { isReady: true, status: { state: "ready" } }));
  await downloading;
  assert.deepEqual(tab.notices, ["offline_ready"]);
});

test("a new Ranked match that can't reach the server names the kinds that can be played", async () => {
  const tab = await Tab.open(server, { device, network: NETWORK.down });
  const { message } = await tab.game.table.start({ opponent: "learner", mode: "ranked" });
  assert.match(message, /Practice and Numbered play on this device/);
});
