import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { elapsedMs, hasEnded } from "../../frontend/src/data/index.js";
import { startServer } from "./support/server.js";
import { MemoryStorage } from "./support/storage.js";
import { NETWORK, position, Tab } from "./support/tab.js";

const server = await startServer();
after(() => server.stop());

const numbered = (number, opponent = "learner") => ({ opponent, mode: "numbered", number });
const PRACTICE = { opponent: "learner", mode: "practice" };
const RANKED = { opponent: "learner", mode: "ranked" };

const exported = (tab) => new Blob([tab.game.exportSaves().text]);
const matchIds = (tab) => tab.game.snapshot.saves.map((save) => save.match.id).sort();

// Number 141 is a quick win. Should Learner change, the search goes on from there.
const winner = new Tab(server);
for (let number = 141; winner.table?.match.winner !== "you"; number += 1) {
  if (winner.table) winner.game.deleteSave(winner.table.slot);
  await (await winner.start(numbered(number))).playUntil(hasEnded);
}
const WON = numbered(winner.match.number);

function copyOfWinner(network) {
  const storage = new MemoryStorage();
  storage.items = new Map(winner.storage.items);
  return new Tab(server, { storage, network }).settle();
}

describe("slots", () => {
  test("a first visit makes no player until a match starts, and a double tap starts one match", async () => {
    const tab = await new Tab(server).settle();
    assert.deepEqual(tab.requests, ["GET /api/v1/opponents"]);
    await Promise.all([tab.start(RANKED), tab.start(RANKED)]);
    assert.equal((await tab.ask("GET", "/matches")).items.length, 1);
  });

  test("each opponent has its own Ranked, Practice and Numbered saves, and starting one resumes it", async () => {
    const choices = [RANKED, PRACTICE, numbered(7), numbered(8), numbered(7, "careful")];
    const tab = new Tab(server);
    const left = [];
    for (const choice of choices) left.push(position((await (await tab.start(choice)).playMoves(1)).match));
    const reloaded = await tab.reload();
    for (const [index, choice] of choices.entries()) {
      assert.deepEqual(position((await reloaded.start(choice)).match), left[index]);
    }
  });

  test("a link opens a finished match, and Play replaces it", async () => {
    const tab = await copyOfWinner();
    assert.equal((await tab.game.open(WON)).value.phase, "match_over");
    assert.equal((await tab.game.start(WON)).value.phase, "draw");
  });

  test("a match that can't be started leaves the table as it was", async () => {
    const tab = await copyOfWinner(NETWORK.down);
    assert.equal((await tab.game.start(WON)).code, "unreachable");
    assert.deepEqual(tab.table, winner.table);
  });

  test("the clock runs on from the server's reading, and stops at the end", async () => {
    const { table } = await new Tab(server).start(PRACTICE);
    assert.equal(elapsedMs(table, table.seenAt + 5000), table.match.elapsed_ms + 5000);
    assert.equal(elapsedMs(winner.table, Date.now() + 5000), winner.match.elapsed_ms);
  });

  test("erasing the player empties the server and the browser", async () => {
    const tab = await new Tab(server).start(PRACTICE);
    const headers = { Authorization: `Bearer ${tab.table.token}` };
    assert.ok((await tab.game.eraseMe()).ok);
    assert.deepEqual([...tab.storage.items.keys()], ["gin-rummy:data:opponents"]);
    assert.equal((await fetch(`${server.url}/api/v1/players/me`, { headers })).status, 401);
  });
});

describe("with no connection", () => {
  test("reviews, bests, opponents and a Top 10 once seen are all there", async () => {
    const online = await copyOfWinner();
    const { board } = (await online.game.leaderboard("learner")).value;
    const { game, match, notices } = await online.reload(NETWORK.down);

    for (const hand of match.hands) assert.equal((await game.review(hand.number)).value.points, hand.points);
    assert.deepEqual(game.snapshot.bests.learner, { fastest_ms: match.elapsed_ms, fewest_hands: match.hands.length });
    assert.equal(game.snapshot.opponents[0].id, "learner");
    assert.deepEqual((await game.leaderboard("learner")).value, { board, fresh: false });
    assert.deepEqual([(await game.leaderboard("careful")).code, notices], ["unreachable", ["offline"]]);
  });
});

describe("personal bests", () => {
  test("the better of the browser's and the server's stands, and only a better one counts as improved", async () => {
    const storage = new MemoryStorage();
    const value = { learner: { fastest_ms: 1, fewest_hands: 99 } };
    storage.setItem("gin-rummy:data:bests", JSON.stringify({ format: 1, value }));
    const tab = await (await new Tab(server, { storage }).start(WON)).playUntil(hasEnded);
    await tab.game.sync();
    assert.deepEqual(tab.game.snapshot.bests.learner, { fastest_ms: 1, fewest_hands: tab.match.hands.length });
    assert.deepEqual([tab.match.records.fastest.improved, tab.match.records.fewest_hands.improved], [false, true]);
  });

  test("a win with a hint sets none", async () => {
    const tab = await new Tab(server).start(WON);
    await tab.game.hint();
    await tab.playUntil(hasEnded);
    assert.deepEqual([tab.match.winner, tab.game.snapshot.bests.learner?.fastest_ms ?? null], ["you", null]);
  });
});

describe("troubled storage", () => {
  test("full storage gives up the reviews of finished matches, which come back from the server", async () => {
    const tab = await copyOfWinner();
    tab.storage.quota = tab.storage.used;
    await tab.start(PRACTICE);
    assert.deepEqual(tab.notices, ["storage_trimmed"]);

    const reloaded = await tab.reload();
    assert.equal(reloaded.match.id, tab.match.id);
    await reloaded.game.open(WON);
    assert.deepEqual((await reloaded.game.review(1)).value, winner.table.reviews[1]);
  });

  test("a save with one wrong card is set aside, told of until dismissed, and goes into the exported file", async () => {
    const tab = await new Tab(server).start(PRACTICE);
    const key = "gin-rummy:data:save:learner/practice";
    const damaged = tab.storage.getItem(key).replace(/"cards":\["../, '"cards":["1X');
    tab.storage.setItem(key, damaged);
    const reloaded = await tab.reload();
    assert.deepEqual([reloaded.table, reloaded.notices], [null, ["save_damaged"]]);
    assert.deepEqual(Object.values(JSON.parse(reloaded.game.exportSaves().text).setAside), [damaged]);
    reloaded.game.dismiss("save_damaged");
    assert.deepEqual((await reloaded.reload()).notices, []);
  });
});

describe("importing saves", () => {
  test("another device gets the saves, the bests and the player", async () => {
    const tab = new Tab(server);
    assert.equal((await tab.game.importSaves(exported(winner))).value.message, "Imported 1 saved match.");
    assert.deepEqual(tab.game.snapshot.saves, winner.game.snapshot.saves);
    assert.deepEqual(tab.game.snapshot.bests.learner, winner.game.snapshot.bests.learner);
    assert.equal((await tab.start(RANKED)).table.token, winner.table.token);
  });

  test("two different matches for one slot are both kept, and both play on", async () => {
    const [own, other] = [await new Tab(server).start(RANKED), await new Tab(server).start(RANKED)];
    const ids = [own.match.id, other.match.id];
    await own.game.importSaves(exported(other));
    await own.game.importSaves(exported(other));
    assert.deepEqual([own.match.id, matchIds(own)], [ids[0], ids.sort()]);
    for (const { slot } of own.game.snapshot.saves) {
      own.game.resume(slot);
      await own.playMoves(1);
    }
  });

  test("of two states of one match the later stands, whichever side has it", async () => {
    const tab = await new Tab(server).start(PRACTICE);
    const earlier = exported(tab);
    const later = exported(await tab.playMoves(2));
    for (const files of [
      [earlier, later],
      [later, earlier],
    ]) {
      const { game } = new Tab(server, { network: NETWORK.down });
      for (const file of files) await game.importSaves(file);
      assert.deepEqual(
        game.snapshot.saves.map((save) => save.match.version),
        [3],
      );
    }
  });

  test("a player with a name stays the player", async () => {
    const tab = await new Tab(server).start(PRACTICE);
    const { token } = tab.table;
    await tab.game.rename("Åsa");
    await tab.game.importSaves(exported(winner));
    assert.deepEqual([tab.game.snapshot.name, (await tab.start(RANKED)).table.token], ["Åsa", token]);
  });
});
