import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { exportSaves } from "../../frontend/src/data/exporting.js";
import { hasEnded } from "../../frontend/src/data/index.js";
import { elapsedMs } from "../../frontend/src/data/saves.js";
import { Entrance } from "../../frontend/src/features/lobby/entrance.js";
import { Profile } from "./support/profile.js";
import { anyServer } from "./support/server.js";
import { fakeShell } from "./support/shell.js";
import { NETWORK, position, Tab, until } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const numbered = (number, opponent = "learner") => ({ opponent, mode: "numbered", number });
const PRACTICE = { opponent: "learner", mode: "practice" };
const RANKED = { opponent: "learner", mode: "ranked" };

const atTable = async (choice) => (await Tab.open(server)).start(choice);
const matchIds = (tab) => tab.game.snapshot.saves.map((save) => save.match.id).sort();

// Number 141 is a quick win. Should Learner change, the search goes on from there.
let winner;
for (let number = 141; winner?.match.winner !== "you"; number += 1)
  winner = await (await atTable(numbered(number))).playUntil(hasEnded);
const WON = numbered(winner.match.number);
const atWonTable = async (options) => (await Tab.open(server, options)).startSlowly(WON);

/** Each is a player of its own, as another's matches would come by the feed. */
async function newWinner(network = NETWORK.up) {
  return Object.assign(await (await (await atWonTable()).playUntil(hasEnded)).reconnect(), { network });
}

describe("slots", () => {
  test("a first visit makes no player until a match starts, and a double tap starts one match", async () => {
    const tab = await Tab.open(server);
    assert.deepEqual(tab.requests, ["POST /api/v1/browser/key", "GET /api/v1/opponents"]);
    await Promise.all([tab.start(RANKED), tab.start(RANKED)]);
    assert.equal((await tab.ask("GET", "/matches")).items.length, 1);
  });

  test("storage is asked to persist once there is a match to keep, a friend's too", async () => {
    const [alone, guest] = [await Tab.open(server), await Tab.open(server)];
    assert.deepEqual([alone.hasAskedToPersist, guest.hasAskedToPersist], [false, false]);
    await alone.start(RANKED);
    await guest.game.matches.invite();
    await guest.settle();
    assert.deepEqual([alone.hasAskedToPersist, guest.hasAskedToPersist], [true, true]);
  });

  test("a link that is opened with no connection is followed when there is one", async () => {
    const tab = await Tab.open(server, { network: NETWORK.down });
    const router = { search: "?match=7&opponent=careful", reseat: (slot) => (router.slot = slot), show() {} };
    const entrance = new Entrance(fakeShell({ game: tab.game, router }));
    assert.equal(entrance.arrive(), "opening");
    await until(() => entrance.opening.failure);
    tab.network = NETWORK.up;
    await until(() => router.slot);
    assert.deepEqual([entrance.arrive(), tab.match.number, tab.match.opponent], ["table", 7, "careful"]);
  });

  test("each opponent has its own Ranked, Practice and Numbered saves, and starting one resumes it", async () => {
    const choices = [RANKED, PRACTICE, numbered(7), numbered(8), numbered(7, "careful")];
    const tab = await Tab.open(server);
    const left = [];
    for (const choice of choices) left.push(position((await (await tab.start(choice)).playMoves(1)).match));
    const reloaded = await tab.reload();
    for (const [index, choice] of choices.entries()) {
      assert.deepEqual(position((await reloaded.start(choice)).match), left[index]);
    }
  });

  test("a link opens a finished match, and Play replaces it", async () => {
    const tab = await newWinner();
    assert.equal((await tab.game.table.open(WON)).value.phase, "match_over");
    assert.equal((await tab.game.table.start(WON)).value.phase, "draw");
  });

  test("a match that can't be started leaves the table as it was", async () => {
    const tab = await newWinner(NETWORK.down);
    assert.equal((await tab.game.table.start(WON)).code, "unreachable");
    assert.equal(tab.match.winner, "you");
  });

  test("the clock runs on from the server's reading, and stops at the end", async () => {
    const { table } = await atTable(PRACTICE);
    assert.equal(elapsedMs(table, table.seenAt + 5000), table.match.elapsed_ms + 5000);
    assert.equal(elapsedMs(winner.table, Date.now() + 5000), winner.match.elapsed_ms);
  });

  test("erasing the player empties the server and the browser", async () => {
    const tab = await atTable(PRACTICE);
    const headers = { Authorization: `Bearer ${tab.tokens[0]}` };
    assert.ok((await tab.game.eraseMe()).ok);
    assert.deepEqual(await tab.profile.keys(), ["opponents"]);
    assert.equal((await fetch(`${server.url}/api/v1/players/me`, { headers })).status, 401);
  });
});

describe("with no connection", () => {
  test("the drills last fetched are there", async () => {
    const online = await newWinner();
    const fetched = await online.game.request("GET", "/players/me/drills");
    const { game } = await online.reload(NETWORK.down);
    assert.deepEqual(await game.request("GET", "/players/me/drills"), { ok: true, value: fetched.value });
  });

  test("reviews, bests, opponents and a Top 10 once seen are all there", async () => {
    const online = await newWinner();
    const { board } = (await online.game.records.leaderboard("learner")).value;
    const { game, match, notices } = await online.reload(NETWORK.down);

    for (const hand of match.hands)
      assert.equal((await game.matches.review(match, hand.number)).value.points, hand.points);
    assert.deepEqual(game.snapshot.bests.learner, { fastest_ms: match.elapsed_ms, fewest_hands: match.hands.length });
    assert.equal(game.snapshot.opponents[0].id, "learner");
    assert.deepEqual((await game.records.leaderboard("learner")).value, { board, fresh: false });
    assert.deepEqual([(await game.records.leaderboard("careful")).code, notices], ["unreachable", ["offline"]]);
  });
});

describe("personal bests", () => {
  test("the better of the browser's and the server's stands, and only a better one counts as improved", async () => {
    const value = { learner: { fastest_ms: 1, fewest_hands: 99 } };
    const profile = new Profile({ "gin-rummy:data:bests": JSON.stringify({ format: 1, value }) });
    const tab = await (await atWonTable({ profile })).playUntil(hasEnded);
    await tab.game.sync.now();
    assert.deepEqual(tab.game.snapshot.bests.learner, { fastest_ms: 1, fewest_hands: tab.match.hands.length });
    assert.deepEqual([tab.match.records.fastest.improved, tab.match.records.fewest_hands.improved], [false, true]);
  });

  test("a win is still a best when the bests are fetched before its reply has come", async () => {
    const tab = await atWonTable();
    tab.network = async (path, send) => {
      const response = await send();
      if (path.startsWith("/api/v1/matches/") && (await response.clone().json()).winner === "you")
        await tab.game.records.refreshBests();
      return response;
    };
    await tab.playUntil(hasEnded);
    assert.deepEqual([tab.match.records.fastest.improved, tab.match.records.fewest_hands.improved], [true, true]);
  });

  test("a win with a hint sets none", async () => {
    const tab = await atWonTable();
    await tab.hint();
    await tab.playUntil(hasEnded);
    assert.deepEqual([tab.match.winner, tab.game.snapshot.bests.learner?.fastest_ms ?? null], ["you", null]);
  });
});

describe("troubled storage", () => {
  test("full storage gives up the reviews of finished matches, which come back from the server", async () => {
    const tab = await newWinner();
    tab.profile.quota = tab.profile.used;
    await tab.start(PRACTICE);
    assert.deepEqual(tab.notices, ["storage_trimmed"]);

    const reloaded = await tab.reload();
    assert.equal(reloaded.match.id, tab.match.id);
    await reloaded.game.table.open(WON);
    assert.deepEqual(await reloaded.review(1), await winner.review(1));
  });

  test("a save with one wrong card is set aside, told of until dismissed, and goes into the exported file", async () => {
    const tab = await atTable(PRACTICE);
    const key = `match:${tab.match.id}`;
    const damaged = tab.profile.texts.get(key).replace(/"cards":\["../, '"cards":["1X');
    await tab.profile.write(key, damaged);
    const reloaded = await tab.reload(NETWORK.down);
    assert.deepEqual([reloaded.table, reloaded.notices], [null, ["offline", "save_damaged"]]);
    assert.deepEqual(Object.values(JSON.parse((await exportSaves(reloaded.game)).text).setAside), [damaged]);
    reloaded.game.notices.dismiss("save_damaged");
    await reloaded.settle();
    assert.deepEqual((await (await reloaded.reload()).reconnect()).notices, []);
  });
});

describe("importing saves", () => {
  test("another device gets the saves, the bests and the player", async () => {
    const tab = await Tab.open(server);
    assert.equal((await tab.import(await winner.exported())).value.added, 1);
    assert.deepEqual(position(tab.game.saves.peek(winner.match.id).match), position(winner.match));
    assert.deepEqual(tab.game.snapshot.bests.learner, winner.game.snapshot.bests.learner);
    assert.deepEqual(await (await tab.reconnect()).ask("GET", "/players/me"), await winner.ask("GET", "/players/me"));
  });

  test("two different matches for one slot are both kept, and both play on", async () => {
    const [own, other] = [await atTable(RANKED), await atTable(RANKED)];
    const ids = [own.match.id, other.match.id];
    await own.import(await other.exported());
    await own.import(await other.exported());
    assert.deepEqual([own.match.id, matchIds(own)], [ids[0], ids.sort()]);
    await own.reconnect();
    for (const id of ids) {
      await own.game.table.resume(id);
      await own.playMoves(1);
    }
  });

  test("of two states of one match the later stands, whichever side has it", async () => {
    const tab = await atTable(PRACTICE);
    const earlier = await tab.exported();
    const later = await (await tab.playMoves(2)).exported();
    for (const files of [
      [earlier, later],
      [later, earlier],
    ]) {
      const other = await Tab.open(server, { network: NETWORK.down });
      for (const file of files) await other.import(file);
      assert.deepEqual(
        other.game.snapshot.saves.map((save) => save.match.version),
        [3],
      );
    }
  });

  test("of two copies with moves that the server has yet to get, neither's are lost", async () => {
    const tab = await atTable(PRACTICE);
    const file = JSON.parse(await (await tab.exported()).text());
    const { save } = file.saves[0];
    save.line.hands[0].push({ seat: "you", action: "draw", source: "upcard" });
    Object.assign(save, { state: "ahead", match: { ...save.match, version: 2 } });
    await tab.playMoves(2);
    await tab.import(new Blob([JSON.stringify(file)]));
    await tab.reconnect();
    const { items } = await tab.ask("GET", "/matches");
    assert.deepEqual(items.map(({ moves }) => moves[0].source).sort(), ["stock", "upcard"]);
  });
});

describe("one person is one player", () => {
  const matchesOf = async (tab) => (await tab.ask("GET", "/matches")).items.map((match) => match.id).sort();

  test("after an import, with the matches of both devices and the name that this one had", async () => {
    const [own, other] = [await atTable(PRACTICE), await atTable(RANKED)];
    await Promise.all([own.game.player.rename("Åsa"), other.game.player.rename("Bo")]);
    await own.import(await other.exported());
    await own.reconnect();
    const both = [own.match.id, other.match.id].sort();
    assert.deepEqual([await matchesOf(own), await matchesOf(other), own.game.snapshot.name], [both, both, "Åsa"]);
  });

  test("after linking by a code, and a wrong code changes nothing", async () => {
    const [first, second] = [await atTable(PRACTICE), await atTable(RANKED)];
    await first.game.player.rename("Åsa");
    const { tokens } = second;
    assert.equal((await second.game.linkDevice("0000000000")).ok, false);
    assert.ok(
      (
        await second.game.linkDevice(
          (await first.game.request("POST", "/players/me/link-codes")).value.code.toLowerCase(),
        )
      ).ok,
    );
    assert.deepEqual(await matchesOf(second), [first.match.id, second.match.id].sort());
    assert.deepEqual([second.game.snapshot.name, second.tokens], ["Åsa", tokens]);
  });

  test("who can take up a match of another device's, beside this one's own", async () => {
    const tab = await atTable(PRACTICE);
    const { id } = await tab.ask("POST", "/matches", PRACTICE);
    const ids = [id, tab.match.id].sort();
    for (const _ of ["first", "again"]) await tab.game.table.resume(id);
    await tab.playMoves(1);
    assert.deepEqual([tab.match.id, matchIds(tab)], [id, ids]);
  });
});

test("of many saves only the recent ones are read, and the others when they are asked for", async () => {
  const file = JSON.parse(await (await winner.exported()).text());
  const won = file.saves.find(({ save }) => save.match.winner).save;
  file.saves = Array.from({ length: 45 }, (_, day) => {
    const match = { ...won.match, id: `day-${day}`, number: day + 1, commitment: String(day) };
    return { save: { ...won, match, state: "synced", playedAt: day }, reviews: {}, requests: [] };
  });
  const first = await Tab.open(server, { network: NETWORK.down });
  await first.import(new Blob([JSON.stringify(file)]));

  const { game } = await first.reload();
  await until(() => game.snapshot.saves.length > 0 && game.snapshot.hasMoreSaves);
  await first.settle();
  const listed = () => [game.snapshot.saves.length, game.snapshot.saves[0].match.number, game.snapshot.hasMoreSaves];
  assert.deepEqual(listed(), [20, 45, true]);
  assert.equal((await game.table.open(numbered(1))).value.id, "day-0");
  await game.saves.loadMore();
  assert.deepEqual(listed(), [41, 45, true]);
  assert.equal(JSON.parse((await exportSaves(game)).text).saves.length, 45);
});

test("a mode, a command or a field that a later server adds damages no save", async () => {
  const tab = await atTable(PRACTICE);
  tab.network = NETWORK.down;
  await tab.play({ action: "offer-draw" });
  await tab.profile.edit(`match:${tab.match.id}`, ({ match }) => Object.assign(match, { mode: "blitz", pace: 1.5 }));
  const { match, pending } = await tab.reload();
  assert.deepEqual([match.mode, match.pace, pending.action], ["blitz", 1.5, "offer-draw"]);
});
