import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Agenda } from "../../frontend/src/features/agenda.js";
import { forToday } from "../../frontend/src/features/home/ways.js";
import {
  CHAPTERS,
  finishLessons,
  isTodaysPositionDone,
  nextLesson,
  readLessons,
} from "../../frontend/src/features/lessons.js";
import { anyServer } from "./support/server.js";
import { NETWORK, Tab, until } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const newPlayer = async () => (await Tab.open(server)).start({ opponent: "learner", mode: "practice" });

async function nextAddress(game) {
  await readLessons(game);
  return nextLesson(game)?.address;
}

test("a visitor is offered the first chapter, and stays a visitor", async () => {
  const { game, tokens } = await Tab.open(server);
  assert.equal(await nextAddress(game), "/course/outs");
  assert.deepEqual([isTodaysPositionDone(game), tokens, game.player.token()], [false, [], undefined]);
});

test("a chapter finished with no connection is kept through a reload, and then reaches the other device", async () => {
  const online = await newPlayer();
  const other = await online.copy();
  await finishLessons(other.game, { chapters: ["upcard"] });
  const offline = await online.reload(NETWORK.down);
  await finishLessons(offline.game, { chapters: ["outs"] });
  const tab = await offline.reload();
  assert.equal(await nextAddress(tab.game), "/course/upcard");

  for (const each of [tab, other]) await each.reconnect();
  assert.deepEqual((await tab.ask("GET", "/players/me/lessons")).chapters, ["outs", "upcard"]);
  for (const { game } of [tab, other]) assert.equal(await nextAddress(game), "/course/safety");
});

test("a server that lacks finished chapters is given them, and Erase takes them from this browser", async () => {
  const tab = await newPlayer();
  const chapters = CHAPTERS.map(({ id }) => id);
  await tab.game.store.set("lessons", { chapters, positions: [] });
  assert.equal(await nextAddress(tab.game), undefined);
  await tab.settle();
  assert.deepEqual((await tab.ask("GET", "/players/me/lessons")).chapters, chapters);
  await tab.game.eraseMe();
  assert.equal(await nextAddress(tab.game), "/course/outs");
});

test("Home has all of today's rows before the server answers, and then follows the other device", async () => {
  const tab = await newPlayer();
  await tab.ask("POST", "/players/me/lessons", { chapters: ["outs"] });
  const shell = { game: tab.game, redraw() {} };
  const agenda = new Agenda(shell);
  const titles = () => forToday(shell, agenda).map(({ title }) => title);
  try {
    const atOnce = titles();
    await until(() => agenda.lesson.title === "The upcard");
    assert.deepEqual(atOnce, ["Today’s match", "Today’s position", "Drills", "Next lesson"]);
    assert.deepEqual(titles(), atOnce);
  } finally {
    agenda.stop();
  }
});
