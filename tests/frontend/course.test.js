import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Chapter } from "../../frontend/src/features/course/controller.js";
import { CHAPTERS } from "../../frontend/src/features/lessons.js";
import { fakeShell } from "./support/shell.js";

const { chapters } = JSON.parse(
  readFileSync(new URL("../../frontend/src/features/course/course.json", import.meta.url)),
);

function open(id, step) {
  const sent = [];
  const game = { store: { update: async () => {} }, outbox: { post: async ({ body }) => sent.push(body) } };
  const router = { rewrite: (address) => Object.assign(router, { address }) };
  const shell = fakeShell({ game, router });
  return { chapter: new Chapter(shell, id, chapters[id], step), shell, sent };
}

function make(chapter, shell, { action, source, card }) {
  const { actions } = chapter.scene();
  if (source) return actions.draw(source);
  actions.select(card);
  actions[action]();
  const declaration = shell.panels.top?.declaration;
  declaration?.declare(declaration.options[0]);
}

test("the page lists the chapters that the file has", () => {
  assert.deepEqual(
    CHAPTERS.map(({ id }) => id),
    Object.keys(chapters),
  );
});

for (const { id } of CHAPTERS)
  for (const isCareful of [true, false])
    test(`${id}, ${isCareful ? "with every answer right" : "with a slip before each answer"}, is done only at its end`, async () => {
      const { chapter, shell, sent } = open(id);
      for (const step of chapters[id].steps) {
        await settled();
        assert.deepEqual([chapter.step, sent], [step, []]);
        if (step.options) {
          chapter.next();
          if (!isCareful) make(chapter, shell, step.options.at(-1).move);
          assert.notEqual(chapter.scene().prompt, step.why);
          make(chapter, shell, step.options[0].move);
        } else if (step.pick) {
          chapter.next();
          for (const card of step.pick.answer.slice(isCareful ? 0 : 1)) chapter.toggle(card);
          assert.equal(chapter.scene().opponentCards, undefined);
          chapter.next();
          assert.equal(chapter.scene().opponentCards, step.pick.their_hand);
        }
        assert.equal(chapter.scene().prompt, step.why ?? step.caption);
        chapter.next();
      }
      await settled();
      assert.deepEqual([chapter.isOver, sent], [true, [{ chapters: [id] }]]);
      assert.deepEqual([...new Set(chapter.results.values())], [isCareful]);
    });

test("a reload finds its step, and an answer that was shown stays a miss", () => {
  const number = chapters.upcard.steps.findIndex((step) => step.options) + 1;
  const { chapter, shell } = open("upcard", number);
  assert.equal(shell.router.address, `/course/upcard/${number}`);
  chapter.showAnswer();
  assert.equal(chapter.scene().pressed, chapter.step.options[0].move.source);
  chapter.back();
  chapter.next();
  make(chapter, shell, chapter.step.options[0].move);
  assert.deepEqual([...chapter.results.values()], [false]);
  assert.equal(open("upcard", 99).chapter.index, 0);
});
