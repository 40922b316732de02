import assert from "node:assert/strict";
import { after, afterEach, describe, test } from "node:test";
import { anyServer } from "./support/server.js";
import { closeTabs, NETWORK, position, Tab, until } from "./support/tab.js";

const server = await anyServer();
afterEach(closeTabs);
after(() => server.stop());

const SEVEN = { opponent: "learner", mode: "numbered", number: 7 };
const RANKED = { opponent: "learner", mode: "ranked" };
const DRAW = { action: "draw", source: "stock" };
const RESTART = { action: "restart" };

const atTable = async (choice = SEVEN) => (await Tab.open(server)).start(choice);
const count = (tab, ending) => tab.requests.filter((request) => request.endsWith(ending)).length;
const matchesOf = async (tab) => (await tab.ask("GET", "/matches")).items;

describe("the outbox", () => {
  test("a double tap sends one move", async () => {
    const tab = await atTable();
    const [first, second] = await Promise.all([tab.play(DRAW), tab.play(DRAW)]);
    assert.deepEqual([first.ok, second.code, count(tab, "/draw")], [true, "move_pending", 1]);
  });

  test("a refused move changes nothing and frees the outbox", async () => {
    const tab = await atTable();
    const before = tab.match;
    assert.equal((await tab.play({ action: "discard", card: before.cards[0] })).code, "wrong_phase");
    assert.deepEqual([position(tab.match), tab.pending], [position(before), null]);
  });

  for (const network of ["down", "losingReplies"]) {
    test(`a move made with the network ${network} is played once, after a reload too`, async () => {
      let tab = await atTable();
      tab.network = NETWORK[network];
      assert.equal((await tab.play(DRAW)).code, "queued");
      tab = await tab.reload();
      assert.deepEqual([tab.match.version, tab.notices], [1, ["move_waiting"]]);

      await tab.reconnect();
      assert.deepEqual([tab.match.version, tab.pending, tab.notices], [2, null, []]);
      assert.deepEqual(position(await tab.onServer()), position(tab.match));
    });
  }

  test("a waiting move is sent by itself, also from a match that is no longer on the table", async () => {
    const tab = await atTable(RANKED);
    await tab.start(SEVEN);
    tab.network = NETWORK.down;
    await tab.play(DRAW);
    await tab.game.table.open(RANKED);
    tab.network = NETWORK.up;
    await until(() => tab.game.snapshot.saves.some((save) => save.match.version === 2));
    assert.equal(tab.match.version, 1);
  });

  test("a move isn't sent again before the time that the server asks for", async () => {
    const tab = await atTable();
    const headers = { "Content-Type": "application/problem+json", "Retry-After": "600" };
    tab.network = async () => new Response('{"code": "rate_limited"}', { status: 429, headers });
    assert.equal((await tab.play(DRAW)).code, "queued");
    await tab.reconnect();
    assert.deepEqual([count(tab, "/draw"), tab.notices], [1, ["move_waiting"]]);
  });

  test("a restart whose reply was lost makes one new match", async () => {
    const tab = await (await atTable()).playMoves(2);
    tab.network = NETWORK.losingReplies;
    await tab.play(RESTART);
    await tab.reconnect();
    const { items } = await tab.ask("GET", "/matches");
    assert.deepEqual([items.length, tab.match.id, tab.match.version], [2, items[0].id, 1]);
  });

  test("Play whose reply was lost makes one match, however often it is pressed", async () => {
    const tab = await atTable();
    tab.network = NETWORK.losingReplies;
    for (const _ of [1, 2]) assert.equal((await tab.game.table.start(RANKED)).code, "unreachable");
    await (await tab.reload(NETWORK.up)).start(RANKED);
    assert.equal((await matchesOf(tab)).length, 2);
  });

  test("canceling a restart that waits keeps the move before it", async () => {
    const tab = await atTable();
    const { id } = tab.match;
    tab.network = NETWORK.down;
    await tab.play(DRAW);
    await tab.play(RESTART);
    assert.deepEqual(tab.notices, ["restart_waiting"]);
    await tab.notice("restart_waiting").action.act();
    await tab.reconnect();
    assert.deepEqual([tab.match.id, (await tab.onServer()).phase, tab.notices], [id, "discard", []]);
  });

  test("a move and a restart that both wait are both played", async () => {
    const tab = await atTable();
    tab.network = NETWORK.down;
    await tab.play(DRAW);
    await tab.play(RESTART);
    await tab.reconnect();
    const [fresh, old] = await matchesOf(tab);
    assert.deepEqual([fresh.id, old.phase, old.moves.length], [tab.match.id, "abandoned", 1]);
  });

  test("a move that crashes the server doesn't bar a restart", async () => {
    const tab = await atTable();
    const { id } = tab.match;
    const headers = { "Content-Type": "application/problem+json" };
    const crash = () => new Response('{"code": "internal_error"}', { status: 500, headers });
    tab.network = async (path, send) => (path.endsWith("/draw") ? crash() : send());
    await tab.play(DRAW);
    await tab.play(RESTART);
    await until(() => tab.match.id !== id);
    assert.deepEqual([tab.game.outbox.all(), tab.notices], [[], []]);
  });

  test("any other request outlasts a reload, and is sent when it can be", async () => {
    const tab = await atTable();
    tab.network = NETWORK.down;
    await tab.game.outbox.post({ method: "POST", path: `${tab.match.path}/hint` });
    await (await tab.reload()).reconnect();
    assert.equal((await tab.onServer()).assisted, true);
  });
});

describe("two tabs", () => {
  test("each sees the other's move, and keeps its own table", async () => {
    const first = await atTable();
    const second = await Tab.open(server, { profile: first.profile });
    await first.playMoves(1);
    assert.deepEqual(second.match, first.match);

    await second.start(RANKED);
    assert.equal((await first.reload()).match.mode, "numbered");
  });

  test("one holds the feed, and the other takes over when it closes", async () => {
    const first = await atTable();
    const second = await Tab.open(server, { profile: first.profile });
    const asked = first.requests.length;
    await first.ask("POST", `${first.match.path}/draw`, { source: "stock" });
    await until(() => first.match.version === 2);
    assert.equal(first.requests.length, asked);

    second.close();
    await first.ask("POST", `${first.match.path}/undo`);
    await until(() => first.match.version === 3);
  });

  test("both sending one waiting move play it once", async () => {
    const first = await atTable();
    first.network = NETWORK.down;
    await first.play(DRAW);
    const second = await Tab.open(server, { profile: first.profile, network: NETWORK.down });
    for (const tab of [first, second]) tab.network = NETWORK.up;
    await Promise.all([first.game.outbox.flush(), second.reconnect()]);
    await until(() => second.match.version === 2 && !second.pending);
    assert.deepEqual([(await first.onServer()).version, second.notices], [2, []]);
  });
});

test("a move that another device has overtaken is dropped, with a notice that goes with the next move", async () => {
  const tab = await atTable();
  const elsewhere = await tab.copy();
  tab.network = NETWORK.down;
  await tab.play({ action: "draw", source: "upcard" });
  await elsewhere.playMoves(2);

  await tab.reconnect();
  assert.deepEqual([position(tab.match), tab.notices], [position(elsewhere.match), ["move_refused"]]);
  assert.deepEqual((await tab.playMoves(1)).notices, []);
});
