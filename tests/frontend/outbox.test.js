import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { elapsedMs, stateOf } from "../../frontend/src/data/index.js";
import { anyServer } from "./support/server.js";
import { NETWORK, nextAction, position, Tab } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const SEVEN = { opponent: "learner", mode: "numbered", number: 7 };
const RANKED = { opponent: "learner", mode: "ranked" };
const DRAW = { action: "draw", source: "stock" };
const RESTART = { action: "restart" };

const atTable = async (choice = SEVEN) => (await Tab.open(server)).start(choice);
const restores = (tab) => tab.requests.filter((request) => request.startsWith("PUT")).length;
const count = (tab, ending) => tab.requests.filter((request) => request.endsWith(ending)).length;

async function editSave(tab, edit) {
  await tab.profile.edit(`save:${tab.table.slot}`, edit);
  await tab.onStored("");
}

describe("the outbox", () => {
  test("a double tap sends one move", async () => {
    const tab = await atTable();
    const [first, second] = await Promise.all([tab.game.table.play(DRAW), tab.game.table.play(DRAW)]);
    assert.deepEqual([first.ok, second.code, count(tab, "/draw")], [true, "move_pending", 1]);
  });

  test("a refused move changes nothing and frees the outbox", async () => {
    const tab = await atTable();
    const before = tab.match;
    assert.equal((await tab.game.table.play({ action: "discard", card: before.cards[0] })).code, "wrong_phase");
    assert.deepEqual([tab.match, tab.table.outbox], [before, null]);
  });

  for (const network of ["down", "losingReplies"]) {
    test(`a move made with the network ${network} is played once, after a reload too`, async () => {
      let tab = await atTable();
      tab.network = NETWORK[network];
      assert.equal((await tab.game.table.play(DRAW)).code, "queued");
      tab = await tab.reload();
      assert.deepEqual([tab.match.version, tab.notices], [1, ["move_waiting"]]);

      await tab.reconnect();
      assert.deepEqual([tab.match.version, tab.table.outbox, tab.notices], [2, null, []]);
      assert.deepEqual(position(await tab.onServer()), position(tab.match));
    });
  }

  test("a waiting move is sent by itself, also from a match that is no longer on the table", async () => {
    const tab = await atTable(RANKED);
    await tab.start(SEVEN);
    tab.network = NETWORK.down;
    await tab.game.table.play(DRAW);
    await tab.game.table.open(RANKED);
    tab.network = NETWORK.up;
    const isSent = ({ saves }) => saves.some((save) => save.match.version === 2);
    await new Promise((resolve) => tab.game.subscribe((snapshot) => isSent(snapshot) && resolve()));
    assert.equal(tab.match.version, 1);
  });

  test("a move isn't sent again before the time that the server asks for", async () => {
    const tab = await atTable();
    const headers = { "Content-Type": "application/problem+json", "Retry-After": "600" };
    tab.network = async () => new Response('{"code": "rate_limited"}', { status: 429, headers });
    assert.equal((await tab.game.table.play(DRAW)).code, "queued");
    await tab.reconnect();
    assert.deepEqual([count(tab, "/draw"), tab.notices], [1, ["move_waiting"]]);
  });

  test("a restart whose reply was lost makes one new match", async () => {
    const tab = await (await atTable()).playMoves(2);
    tab.network = NETWORK.losingReplies;
    await tab.game.table.play(RESTART);
    await tab.reconnect();
    const { items } = await tab.ask("GET", "/matches");
    assert.deepEqual([items.length, tab.match.id, tab.match.version], [2, items[0].id, 1]);
  });

  test("a restart that waits can be canceled", async () => {
    const tab = await (await atTable()).playMoves(1);
    const before = tab.match;
    tab.network = NETWORK.down;
    await tab.game.table.play(RESTART);
    assert.deepEqual(
      tab.game.snapshot.notices.map(({ code, action }) => [code, action]),
      [["restart_waiting", "Cancel"]],
    );
    await tab.game.notices.act("restart_waiting");
    await tab.reconnect();
    assert.deepEqual([position(await tab.onServer()), tab.match.id, tab.notices], [position(before), before.id, []]);
  });

  test("a match that another device has restarted is no longer called live", async () => {
    const tab = await atTable();
    await (await tab.copy()).game.table.play(RESTART);
    assert.equal(stateOf((await tab.reconnect()).table), "abandoned");
  });

  test("a restart takes the place of a move that can't get through", async () => {
    const tab = await atTable();
    const { id } = tab.match;
    tab.network = (path, send) => (path.endsWith("/draw") ? NETWORK.down() : send());
    await tab.game.table.play(DRAW);
    await tab.game.table.play(RESTART);
    assert.notEqual(tab.match.id, id);
    assert.deepEqual([tab.table.outbox, tab.notices], [null, []]);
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

  test("both sending one waiting move play it once", async () => {
    const first = await atTable();
    first.network = NETWORK.down;
    await first.game.table.play(DRAW);
    const second = await Tab.open(server, { profile: first.profile, network: NETWORK.down });
    await Promise.all([first.reconnect(), second.reconnect()]);
    assert.deepEqual([(await first.onServer()).version, second.match.version, second.notices], [2, 2, []]);
  });

  test("a move that another device has overtaken is dropped, with a notice", async () => {
    const tab = await atTable();
    const elsewhere = await tab.copy();
    tab.network = NETWORK.down;
    await tab.game.table.play({ action: "draw", source: "upcard" });
    await elsewhere.playMoves(2);

    await tab.reconnect();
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
    const syncing = tab.game.sync.now();
    await isAnswered;
    await tab.game.table.play(DRAW);
    release();
    await syncing;
    assert.deepEqual([tab.match.version, tab.notices], [2, []]);
  });
});

describe("a server that has forgotten", () => {
  test("a match in its second hand comes back with its later moves, its outbox and the player's name", async () => {
    const tab = await atTable();
    await tab.game.player.rename("Åsa");
    await tab.playUntil((match) => match.hand_number === 2);
    await tab.playMoves(2);
    await tab.game.table.arrange({ order: tab.match.cards });
    assert.equal(count(tab, "/transcript"), 1);
    const before = tab.table;
    await tab.beForgotten();

    assert.ok((await tab.game.table.play(nextAction(tab.match))).ok);
    assert.equal(tab.match.id, before.match.id);
    assert.deepEqual([tab.match.version, tab.notices], [before.match.version + 1, ["restored"]]);
    assert.deepEqual(tab.match.moves.slice(0, before.match.moves.length), before.match.moves);
    assert.deepEqual([tab.table.reviews, tab.table.arrangement], [before.reviews, before.arrangement]);
    assert.equal((await tab.ask("GET", "/players/me")).name, "Åsa");
  });

  for (const [help, use] of [
    ["a hint", (game) => game.table.hint()],
    ["an undo", (game) => game.table.play({ action: "undo" })],
  ]) {
    test(`${help} and its mark survive`, async () => {
      const tab = await (await atTable()).playMoves(3);
      assert.ok((await use(tab.game)).ok);
      const before = position(tab.match);
      await tab.beForgotten();
      await tab.reconnect();
      assert.deepEqual([before.assisted, tab.notices], [true, ["restored"]]);
      assert.deepEqual(position(await tab.onServer()), before);
    });
  }

  test("a restore that is cut off is begun again, and can itself be restored", async () => {
    const tab = await (await atTable()).playMoves(3);
    const before = position(tab.match);
    await tab.beForgotten();
    tab.network = (path, send) => (path.endsWith("/transcript") ? NETWORK.losingReplies(path, send) : send());
    await tab.game.sync.now();
    assert.deepEqual([position(tab.match), tab.table.lost], [before, false]);

    await tab.reconnect();
    await tab.beForgotten();
    await tab.reconnect();
    assert.deepEqual(position(await tab.onServer()), before);
  });

  test("moves made on another device are restored too", async () => {
    const tab = await atTable();
    const elsewhere = await tab.copy();
    await elsewhere.playUntil((match) => match.hand_number === 2);
    await elsewhere.playMoves(1);
    await tab.reconnect();
    await tab.beForgotten();
    await tab.reconnect();
    assert.deepEqual(position(await tab.onServer()), position(elsewhere.match));
  });

  test("the opponent's moves come back as they were, though it would now choose others", async () => {
    const tab = await (await atTable()).playMoves(2);
    const { moves, cards } = tab.match;
    // As if the opponent of that day had thrown another of its cards.
    const dealt = await (await tab.copy()).playUntil((match) => match.phase === "hand_over");
    const other = dealt.table.reviews[1].deal.opponent.find((card) => card !== moves.at(-1).card);
    await tab.beForgotten();
    await editSave(tab, ({ match, transcript }) => {
      match.moves.at(-1).card = other;
      transcript.hands[0].at(-1).card = other;
    });
    await tab.reconnect();
    const restored = await tab.onServer();
    assert.deepEqual([restored.upcard, restored.cards, tab.notices], [other, cards, ["restored"]]);
  });

  test("a save whose moves are against the rules is lost, and says so", async () => {
    const tab = await (await atTable()).playMoves(3);
    await tab.beForgotten();
    await editSave(tab, (save) => Object.assign(save.transcript.hands[0][1], { card: save.match.upcard }));
    await tab.reconnect();
    assert.deepEqual([stateOf(tab.table), tab.notices], ["forgotten", ["match_lost"]]);
  });

  test("the moves that a server's backup lacks are restored", async () => {
    const tab = await atTable();
    const { id } = tab.match;
    const backedUp = tab.table.transcript;
    await tab.playMoves(2);
    await tab.beForgotten();
    await tab.game.request("PUT", `/matches/${id}/transcript`, backedUp);
    assert.equal((await tab.game.table.play(DRAW)).value.version, 4);
    assert.deepEqual([tab.match.id, tab.notices], [id, ["restored"]]);
  });

  test("each save's state is told truly, also of those off the table, and a notice stays with its match", async () => {
    const tab = await (await atTable(RANKED)).start(SEVEN);
    await tab.beForgotten();
    await tab.reconnect();
    assert.deepEqual(
      [tab.game.snapshot.saves.map(stateOf).sort(), tab.notices],
      [["forgotten", "playing"], ["restored"]],
    );

    await tab.game.table.open(RANKED);
    assert.deepEqual(tab.notices, ["ranked_lost"]);
    assert.equal(elapsedMs(tab.table, Date.now() + 60_000), tab.match.elapsed_ms);
  });

  test("a Ranked match goes on from the server's backup, with a notice", async () => {
    const tab = await atTable(RANKED);
    await editSave(tab, (save) => Object.assign(save.match, { version: 5 }));
    await tab.reconnect();
    assert.deepEqual([tab.match.version, tab.notices], [1, ["restored_partly"]]);
  });

  test("a restart starts afresh, with no restore", async () => {
    const tab = await (await atTable()).playMoves(1);
    await tab.beForgotten();
    assert.equal((await tab.game.table.play(RESTART)).value.version, 1);
    assert.deepEqual([restores(tab), tab.table.outbox], [0, null]);
  });

  test("a finished hand can still be analysed", async () => {
    const tab = await (await atTable()).playUntil((match) => match.phase === "hand_over");
    await tab.beForgotten();
    assert.ok((await tab.game.table.analysis(1)).value.decisions.length > 0);
  });

  test("a hand that doesn't exist is no reason to restore", async () => {
    const tab = await atTable();
    assert.equal((await tab.game.table.review(9)).code, "not_found");
    assert.deepEqual([restores(tab), tab.notices], [0, []]);
  });

  test("a Ranked match is lost, says so, and can be restarted", async () => {
    const tab = await (await atTable(RANKED)).playMoves(1);
    await tab.beForgotten();
    assert.equal((await tab.game.table.play(nextAction(tab.match))).code, "ranked_lost");
    assert.deepEqual([count(tab, "/transcript"), tab.table.outbox, tab.notices], [0, null, ["ranked_lost"]]);

    await tab.game.table.play(RESTART);
    assert.deepEqual([tab.match.mode, tab.match.version, tab.notices], ["ranked", 1, []]);
  });
});
