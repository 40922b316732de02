import assert from "node:assert/strict";
import { after, test } from "node:test";
import { hasEnded, stateOf } from "../../frontend/src/data/index.js";
import { startDevice } from "./support/device.js";
import { anyServer } from "./support/server.js";
import { NETWORK, nextAction, position, Tab } from "./support/tab.js";

const device = startDevice();
const server = await anyServer();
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
  assert.deepEqual([tab.table.base, tab.notices], [null, []]);
}

test("a match dealt and won here goes up by itself, once, and sets a personal best", async () => {
  const tab = await (await atTable(QUICK_WIN, { network: NETWORK.down })).playUntil(hasEnded);
  assert.deepEqual([tab.match.winner, tab.notices], ["you", ["on_device"]]);
  assert.ok((await tab.game.table.analysis(1)).value.decisions.length > 0);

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
  for (const help of [(game) => game.table.hint(), (game) => game.table.play({ action: "undo" })]) {
    const tab = cutOff(await (await atTable()).playMoves(3));
    assert.ok((await help(tab.game)).ok);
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

test("a match that is restarted or deleted here before it has gone up still counts, and isn't listed", async () => {
  const tab = cutOff(await atTable());
  await tab.playMoves(2);
  await tab.game.table.play({ action: "restart" });
  await tab.playMoves(1);
  await tab.game.saves.remove(tab.table.slot);
  assert.deepEqual(tab.game.snapshot.saves, []);

  const reloaded = await tab.reload(NETWORK.up);
  assert.deepEqual((await history(reloaded)).map(({ phase }) => phase).sort(), ["abandoned", "discard"]);
  assert.deepEqual(
    (await tab.profile.keys()).filter((key) => key.startsWith("save:")),
    [],
  );
});

for (const [where, network] of [
  ["with the server", NETWORK.up],
  ["without it too", NETWORK.down],
]) {
  test(`of two devices that play on from one position, the other ${where}, neither loses its line`, async () => {
    const tab = await atTable();
    const other = cutOff(await tab.copy({ device }), network);
    await other.game.table.play({ action: "draw", source: "upcard" });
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
  await Promise.all([first.game.table.play(action), second.game.table.play(action)]);
  await (await second.settle()).playMoves(1);
  await Promise.all([first.reconnect(), second.reconnect()]);
  await assertOnServerOnce(first);
  assert.equal(first.match.version, 3);
});

test("a log that was tampered with is refused, and the page says so", async () => {
  const tab = await (await atTable(QUICK_WIN, { network: NETWORK.down })).playUntil(hasEnded);
  await tab.profile.edit("save:learner/141", ({ transcript }) => transcript.hands[0].splice(0, 2));
  const reloaded = await tab.reload(NETWORK.up);
  assert.deepEqual([await history(reloaded), reloaded.notices], [[], ["refused_by_server"]]);
});

test("a Ranked move waits for the server, and Practice is offered", async () => {
  const tab = cutOff(await atTable(RANKED));
  assert.equal((await tab.game.table.play(nextAction(tab.match))).code, "queued");
  assert.deepEqual(tab.notices, ["move_waiting", "ranked_waiting"]);
  await tab.game.notices.act("ranked_waiting");
  await tab.settle();
  assert.deepEqual([tab.match.mode, stateOf(tab.table), tab.notices], ["practice", "playing", ["on_device"]]);
});

test("moves made here go up before the next one, where the device can play no more", async () => {
  const tab = await (await atTable(SEVEN, { network: NETWORK.down })).playMoves(2);
  const without = await Tab.open(server, { profile: tab.profile, network: NETWORK.down });
  tab.profile.tabs.delete(tab);
  without.network = NETWORK.up;
  assert.equal((await without.game.table.play(nextAction(without.match))).value.version, 4);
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
  const downloading = tab.game.notices.act("offline_offer");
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
