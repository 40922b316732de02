import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CHAPTERS, finishLessons, isTodaysPositionDone, nextLesson } from "../../frontend/src/features/lessons.js";
import { anyServer } from "./support/server.js";
import { NETWORK, Tab } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const newPlayer = async () => (await Tab.open(server)).start({ opponent: "learner", mode: "practice" });

test("a visitor is offered the first chapter, and stays a visitor", async () => {
  const { game, tokens } = await Tab.open(server);
  assert.deepEqual(await nextLesson(game), { title: "Counting outs", address: "/course/outs", done: 0, of: 5 });
  assert.deepEqual([await isTodaysPositionDone(game), tokens, game.player.token()], [false, [], undefined]);
});

test("a chapter finished with no connection is kept through a reload, and then reaches the other device", async () => {
  const online = await newPlayer();
  const other = await online.copy();
  await finishLessons(other.game, { chapters: ["upcard"] });
  const offline = await online.reload(NETWORK.down);
  await finishLessons(offline.game, { chapters: ["outs"] });
  const tab = await offline.reload();
  assert.equal((await nextLesson(tab.game)).address, "/course/upcard");

  for (const each of [tab, other]) await each.reconnect();
  assert.deepEqual((await tab.ask("GET", "/players/me/lessons")).chapters, ["outs", "upcard"]);
  for (const { game } of [tab, other]) assert.equal((await nextLesson(game)).done, 2);
});

test("a server that lacks finished chapters is given them, and Erase takes them from this browser", async () => {
  const tab = await newPlayer();
  const chapters = CHAPTERS.map(({ id }) => id);
  await tab.game.store.set("lessons", { chapters, positions: [] });
  assert.equal(await nextLesson(tab.game), null);
  await tab.settle();
  assert.deepEqual((await tab.ask("GET", "/players/me/lessons")).chapters, chapters);
  await tab.game.eraseMe();
  assert.equal((await nextLesson(tab.game)).done, 0);
});
