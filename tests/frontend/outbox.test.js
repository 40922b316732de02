import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { startServer } from "./support/server.js";
import { NETWORK, nextAction, position, Tab } from "./support/tab.js";

const server = await startServer();
after(() => server.stop());

const SEVEN = { opponent: "learner", mode: "numbered", number: 7 };
const RANKED = { opponent: "learner", mode: "ranked" };
const DRAW = { action: "draw", source: "stock" };
const RESTART = { action: "restart" };

const atTable = (choice = SEVEN) => new Tab(server).start(choice);
const count = (tab, ending) => tab.requests.filter((request) => request.endsWith(ending)).length;

async function reconnect(tab) {
  tab.network = NETWORK.up;
  await tab.game.sync();
  await tab.settle();
}

function editSave(tab, edit) {
  const key = `gin-rummy:data:save:${tab.table.slot}`;
  const record = JSON.parse(tab.storage.getItem(key));
  edit(record.value);
  tab.storage.setItem(key, JSON.stringify(record));
}

describe("the outbox", () => {
  test("a double tap sends one move", async () => {
    const tab = await atTable();
    const [first, second] = await Promise.all([tab.game.play(DRAW), tab.game.play(DRAW)]);
    assert.deepEqual([first.ok, second.code, count(tab, "/draw")], [true, "move_pending", 1]);
  });

  test("a refused move changes nothing and frees the outbox", async () => {
    const tab = await atTable();
    const before = tab.match;
    assert.equal((await tab.game.play({ action: "discard", card: before.cards[0] })).code, "wrong_phase");
    assert.deepEqual([tab.match, tab.table.outbox], [before, null]);
  });

  for (const network of ["down", "losingReplies"]) {
    test(`a move made with the network ${network} is played once, after a reload too`, async () => {
      let tab = await atTable();
      tab.network = NETWORK[network];
      assert.equal((await tab.game.play(DRAW)).code, "queued");
      tab = await tab.reload();
      assert.deepEqual([tab.match.version, tab.notices], [1, ["move_waiting"]]);

      await reconnect(tab);
      assert.deepEqual([tab.match.version, tab.table.outbox, tab.notices], [2, null, []]);
      assert.deepEqual(position(await tab.onServer()), position(tab.match));
    });
  }

  test("a waiting move is sent by itself, also from a match that is no longer on the table", async () => {
    const tab = await atTable(RANKED);
    await tab.start(SEVEN);
    tab.network = NETWORK.down;
    await tab.game.play(DRAW);
    await tab.game.open(RANKED);
    tab.network = NETWORK.up;
    const isSent = ({ saves }) => saves.some((save) => save.match.version === 2);
    await new Promise((resolve) => tab.game.subscribe((snapshot) => isSent(snapshot) && resolve()));
    assert.equal(tab.match.version, 1);
  });

  test("a move isn't sent again before the time that the server asks for", async () => {
    const tab = await atTable();
    const headers = { "Content-Type": "application/problem+json", "Retry-After": "600" };
    tab.network = async () => new Response('{"code": "rate_limited"}', { status: 429, headers });
    assert.equal((await tab.game.play(DRAW)).code, "queued");
    await reconnect(tab);
    assert.deepEqual([count(tab, "/draw"), tab.notices], [1, ["move_waiting"]]);
  });

  test("a restart whose reply was lost makes one new match", async () => {
    const tab = await (await atTable()).playMoves(2);
    tab.network = NETWORK.losingReplies;
    await tab.game.play(RESTART);
    await reconnect(tab);
    const { items } = await tab.ask("GET", "/matches");
    assert.deepEqual([items.length, tab.match.id, tab.match.version], [2, items[0].id, 1]);
  });

  test("a restart takes the place of a move that can't get through", async () => {
    const tab = await atTable();
    const { id } = tab.match;
    tab.network = (path, send) => (path.endsWith("/draw") ? NETWORK.down() : send());
    await tab.game.play(DRAW);
    await tab.game.play(RESTART);
    assert.notEqual(tab.match.id, id);
    assert.deepEqual([tab.table.outbox, tab.notices], [null, []]);
  });
});

describe("two tabs", () => {
  test("each sees the other's move, and keeps its own table", async () => {
    const first = await atTable();
    const second = await new Tab(server, { storage: first.storage }).settle();
    await first.playMoves(1);
    second.onStorage();
    assert.deepEqual(second.match, first.match);

    await second.start(RANKED);
    assert.equal((await first.reload()).match.mode, "numbered");
  });

  test("both sending one waiting move play it once", async () => {
    const first = await atTable();
    first.network = NETWORK.down;
    await first.game.play(DRAW);
    const second = new Tab(server, { storage: first.storage });
    await Promise.all([reconnect(first), second.settle()]);
    second.onStorage();
    assert.deepEqual([(await first.onServer()).version, second.match.version, second.notices], [2, 2, []]);
  });

  test("a move that another device has overtaken is dropped, with a notice", async () => {
    const tab = await atTable();
    const elsewhere = new Tab(server);
    await elsewhere.game.importSaves(new Blob([tab.game.exportSaves().text]));
    await elsewhere.game.open(SEVEN);
    tab.network = NETWORK.down;
    await tab.game.play({ action: "draw", source: "upcard" });
    await elsewhere.playMoves(2);

    await reconnect(tab);
    assert.deepEqual([position(tab.match), tab.notices], [position(elsewhere.match), ["move_refused"]]);
  });

  test("a slow reply doesn't turn the table back", async () => {
    const tab = await atTable();
    let answered;
    let release;
    const isAnswered = new Promise((resolve) => (answered = resolve));
    const isReleased = new Promise((resolve) => (release = resolve));
    tab.network = async (path, send) => {
      const response = await send();
      if (!path.endsWith(tab.match.id)) return response;
      answered();
      return isReleased.then(() => response);
    };
    const syncing = tab.game.sync();
    await isAnswered;
    await tab.game.play(DRAW);
    release();
    await syncing;
    assert.deepEqual([tab.match.version, tab.notices], [2, []]);
  });
});

describe("a server that has forgotten", () => {
  test("a match in its second hand comes back with its later moves, its outbox and the player's name", async () => {
    const tab = await atTable();
    await tab.game.rename("Åsa");
    await tab.playUntil((match) => match.hand_number === 2);
    await tab.playMoves(2);
    tab.game.arrange({ order: tab.match.cards });
    assert.equal(count(tab, "/transcript"), 2);
    const before = tab.table;
    await tab.beForgotten();

    assert.ok((await tab.game.play(nextAction(tab.match))).ok);
    assert.notEqual(tab.match.id, before.match.id);
    assert.deepEqual([tab.match.version, tab.notices], [before.match.version + 1, ["restored"]]);
    assert.deepEqual(tab.match.moves.slice(0, before.match.moves.length), before.match.moves);
    assert.deepEqual([tab.table.reviews, tab.table.arrangement], [before.reviews, before.arrangement]);
    assert.equal((await tab.ask("GET", "/players/me")).name, "Åsa");
  });

  for (const [help, use] of [
    ["a hint", (game) => game.hint()],
    ["an undo", (game) => game.play({ action: "undo" })],
  ]) {
    test(`${help} and its mark survive`, async () => {
      const tab = await (await atTable()).playMoves(3);
      assert.ok((await use(tab.game)).ok);
      const before = position(tab.match);
      await tab.beForgotten();
      await reconnect(tab);
      assert.deepEqual([before.assisted, tab.notices], [true, ["restored"]]);
      assert.deepEqual(position(await tab.onServer()), before);
    });
  }

  test("a restore that is cut off is begun again, and can itself be restored", async () => {
    const tab = await (await atTable()).playMoves(3);
    const before = position(tab.match);
    await tab.beForgotten();
    tab.network = (path, send) => (path.endsWith("/discard") ? NETWORK.losingReplies(path, send) : send());
    await tab.game.sync();
    assert.deepEqual([position(tab.match), tab.table.lost], [before, false]);

    await reconnect(tab);
    await tab.beForgotten();
    await reconnect(tab);
    assert.deepEqual(position(await tab.onServer()), before);
  });

  test("moves made on another device are restored too", async () => {
    const tab = await atTable();
    const elsewhere = new Tab(server);
    await elsewhere.game.importSaves(new Blob([tab.game.exportSaves().text]));
    await elsewhere.game.open(SEVEN);
    await elsewhere.playMoves(3);
    await reconnect(tab);
    await tab.beForgotten();
    await reconnect(tab);
    assert.deepEqual(position(await tab.onServer()), position(elsewhere.match));
  });

  test("a saved move that no longer fits ends the restore there, with a notice", async () => {
    const tab = await (await atTable()).playMoves(3);
    await tab.beForgotten();
    editSave(tab, (save) => Object.assign(save.movesSince[1], { card: save.match.upcard }));
    await reconnect(tab);
    assert.deepEqual([tab.match.version, tab.notices], [2, ["restored_partly"]]);
    await tab.playMoves(1);
  });

  test("the moves that a server's backup lacks are restored", async () => {
    const tab = await atTable();
    const backedUp = tab.match.id;
    tab.game.deleteSave(tab.table.slot);
    await (await tab.start(SEVEN)).playMoves(2);
    editSave(tab, (save) => Object.assign(save.match, { id: backedUp }));
    assert.equal((await tab.game.play(DRAW)).value.version, 4);
    assert.deepEqual(tab.notices, ["restored"]);
  });

  test("a Ranked match goes on from the server's backup, with a notice", async () => {
    const tab = await atTable(RANKED);
    editSave(tab, (save) => Object.assign(save.match, { version: 5 }));
    await reconnect(tab);
    assert.deepEqual([tab.match.version, tab.notices], [1, ["restored_partly"]]);
  });

  test("a restart starts afresh, with no restore", async () => {
    const tab = await (await atTable()).playMoves(1);
    await tab.beForgotten();
    assert.equal((await tab.game.play(RESTART)).value.version, 1);
    assert.deepEqual([count(tab, "/import"), tab.table.outbox], [0, null]);
  });

  test("a finished hand can still be analysed", async () => {
    const tab = await (await atTable()).playUntil((match) => match.phase === "hand_over");
    await tab.beForgotten();
    assert.ok((await tab.game.analysis(1)).value.decisions.length > 0);
  });

  test("a hand that doesn't exist is no reason to restore", async () => {
    const tab = await atTable();
    assert.equal((await tab.game.review(9)).code, "not_found");
    assert.deepEqual([count(tab, "/import"), tab.notices], [0, []]);
  });

  test("a Ranked match is lost, says so, and can be restarted", async () => {
    const tab = await (await atTable(RANKED)).playMoves(1);
    await tab.beForgotten();
    assert.equal((await tab.game.play(nextAction(tab.match))).code, "ranked_lost");
    assert.deepEqual([count(tab, "/transcript"), tab.table.outbox, tab.notices], [0, null, ["ranked_lost"]]);

    await tab.game.play(RESTART);
    assert.deepEqual([tab.match.mode, tab.match.version, tab.notices], ["ranked", 1, []]);
  });
});
