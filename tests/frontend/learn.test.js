import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { Learning } from "../../frontend/src/features/learn/learning.js";
import { wayOut } from "../../frontend/src/features/learn/script.js";
import { Watching } from "../../frontend/src/features/learn/watching.js";
import { splitAtTerms } from "../../frontend/src/model/words/terms.js";
import { fakeShell } from "./support/shell.js";

const read = (name) =>
  JSON.parse(readFileSync(new URL(`../../frontend/src/features/learn/${name}.json`, import.meta.url)));
const [LESSONS, DEMO] = [read("learn"), read("watch")];
mock.timers.enable({ apis: ["setTimeout"] });

/** Every press that the table offers at a step, as [move or card, card to select first]. */
function pressesAt({ position }) {
  const withCards = ["press", "discard", "knock"].flatMap((move) => position.cards.map((card) => [move, card]));
  return [["stock"], ["upcard"], ...withCards];
}

function make(learning, [move, card]) {
  const { actions, selected } = learning.scene();
  if (card && selected !== card && (move === "press" || learning.step.task?.move)) actions.select(card);
  if (move === "stock" || move === "upcard") actions.draw(move);
  else if (move !== "press") actions[move]();
}

/** Makes every wrong press at every step before the right one. Gives all that was shown or spoken, step by step. */
function blunderThrough() {
  const addresses = [];
  const shell = fakeShell({ router: { rewrite: (address) => addresses.push(address) } });
  const learning = new Learning(shell, LESSONS, 1);
  const steps = [];
  while (!learning.isFinished) {
    const { index, step } = learning;
    const { task } = step;
    const { said, prompt, ending } = learning.scene();
    const words = [said, prompt, ending?.banner.title, ending?.banner.line];
    const right = task?.move ? [[task.move, task.cards?.[0]]] : (task?.cards.map((card) => ["press", card]) ?? []);
    const isRight = ([move, card]) => right.some((press) => press[0] === move && press[1] === card);
    for (const press of pressesAt(learning.scene()).filter((each) => !isRight(each))) {
      make(learning, press);
      assert.equal(learning.index, index, `${press} at "${prompt}"`);
      words.push(learning.scene().prompt, shell.heard);
    }
    if (task) assert.ok(learning.scene().pointed?.length || learning.scene().pressed, prompt);
    for (const press of right) make(learning, press);
    if (step.isBrief) mock.timers.tick(5000);
    else if (!task) learning.next();
    assert.equal(learning.index, index + 1, prompt);
    steps.push({ step, text: words.join(" ") });
  }
  return { steps, addresses, shell };
}

const { steps, addresses, shell } = blunderThrough();

test("the lessons wait for the right press, open no dialog, and each has an address", () => {
  assert.deepEqual(shell.panels.all, []);
  assert.deepEqual(
    addresses,
    [2, 3, 4, 5, 6, 7, 8].map((lesson) => `/learn/${lesson}`),
  );
  assert.equal(new Learning(shell, LESSONS, 7).step.lesson, "An undercut");
});

test("no word is shown or spoken, whatever is pressed, before the step that teaches it", () => {
  const taught = [
    [/\bsets?\b/i, "make a set"],
    [/\bruns?\b/i, "make a run"],
    [/\bmeld/i, "are called melds"],
    [/\b(stock|upcard|discard|draw)/i, "face-down stock"],
    [/\bdeadwood/i, "are called deadwood"],
    [/\bknock/i, "is called knocking"],
    [/\bla(y|id) ?off/i, "You may now lay off"],
    [/\bundercut/i, "is an undercut"],
    [/\bgin\b/i, "is called gin"],
  ];
  for (const [word, definition] of taught)
    assert.match(steps.find(({ text }) => word.test(text)).step.caption, RegExp(definition));
});

test("every wrong card has an explanation of its own", () => {
  for (const { step } of steps.filter(({ step }) => step.task?.cards)) {
    const others = LESSONS.positions[step.position].cards.filter((card) => !step.task.cards.includes(card));
    for (const card of others) assert.ok(step.task.wrong[card], `${card} at "${step.caption}"`);
  }
});

test("the demonstration takes about a minute, stops behind a panel, and stays at its end", () => {
  const watcher = fakeShell();
  const demo = new Watching(watcher, DEMO);
  watcher.panels.open({ name: "rules" });
  mock.timers.tick(60_000);
  assert.deepEqual([demo.index, demo.isPlaying], [0, false]);
  watcher.panels.close();
  demo.toggle();
  let seconds = 0;
  for (; !demo.isFinished; seconds += 0.1) mock.timers.tick(100);
  assert.ok(seconds > 45 && seconds < 75, `${seconds} s`);
  demo.toggle();
  mock.timers.tick(60_000);
  assert.ok(demo.isFinished);
});

test("a tutorial leads back to a live match, and only with none to Practice", () => {
  const ranked = { opponent: "master", mode: "ranked", number: null };
  assert.deepEqual(wayOut({ match: { ...ranked, phase: "draw" } }), { label: "Resume match", start: ranked });
  for (const table of [null, { match: { ...ranked, phase: "match_over", winner: "you" } }])
    assert.deepEqual(wayOut(table).start, { opponent: "learner", mode: "practice" });
});

test("the first use of each of the game's words can be pressed, and no part of another word", () => {
  const parts = splitAtTerms("To begin: Deadwood after laying off, deadwood again, and gin.");
  assert.deepEqual(parts.filter((part) => part.word).map(Object.values), [
    ["deadwood", "Deadwood"],
    ["layoff", "laying off"],
    ["gin", "gin"],
  ]);
});
