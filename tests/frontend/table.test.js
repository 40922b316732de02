import assert from "node:assert/strict";
import { test } from "node:test";
import { TableController } from "../../frontend/src/table/controller.js";
import { draw, drawn, MELDS, position } from "./support/positions.js";
import { fakeShell } from "./support/shell.js";

function sitAt(shown, settings) {
  const [shell, played] = [fakeShell({ settings }), []];
  const host = { position: () => shown, opponent: () => "Careful", play: (action) => played.push(action) };
  return { shell, played, table: new TableController(shell, host) };
}

const KNOCK = { action: "knock", discard: "5C", melds: MELDS };

test("a knock with one layout is played at once, and one with two asks which", () => {
  const one = sitAt(drawn([3]));
  one.table.knock("5C");
  assert.deepEqual([one.played, one.shell.panels.all], [[KNOCK], []]);

  const two = sitAt(drawn([3, 9]));
  two.table.knock("5C");
  assert.deepEqual(two.played, []);
  const { options, declare } = two.shell.panels.top.declaration;
  declare(options[1]);
  assert.deepEqual([two.played, two.shell.panels.all], [[{ ...KNOCK, melds: MELDS.slice(1) }], []]);
});

test("the question about passing up gin offers the gin", () => {
  const { table, shell, played } = sitAt(drawn([0]));
  table.discard("7C");
  assert.deepEqual(played, []);
  shell.panels.top.question.better.act();
  assert.deepEqual(played, [KNOCK]);
});

test("on the last turn, whatever makes it so, no prompt says that a discard plays on", () => {
  const turn200 = Array(200).fill(draw("you", "upcard", "5C"));
  for (const last of [{ stock_count: 2 }, { moves: turn200 }]) {
    for (const counts of [[], [3], [0]]) {
      const { table, shell } = sitAt(drawn(counts, last));
      if (counts[0] !== 0) assert.match(table.scene().prompt, /no one scores/);
      table.select("5C");
      assert.match(table.scene().prompt, /cancels? the hand/);
      table.discard();
      if (counts[0] === 0) assert.match(shell.panels.top.question.text, /cancels the hand/);
    }
  }
  const { table } = sitAt(drawn([3], { stock_count: 3 }));
  table.select("5C");
  assert.equal(table.scene().prompt, "Knock, or discard and play on.");
});

test("a second tap puts the card back, or with the setting discards it", () => {
  for (const [secondTap, expected] of [
    [false, []],
    [true, [{ action: "discard", card: "7C" }]],
  ]) {
    const { table, played } = sitAt(drawn([]), { secondTap });
    for (const card of ["5C", "7C", "7C"]) table.select(card);
    assert.deepEqual([played, table.selected], [expected, null]);
  }
});

test("a second tap on a card that can't be discarded only puts it back", () => {
  for (const shown of [position(), drawn([], { locked_card: "7C" })]) {
    const { table, played } = sitAt(shown, { secondTap: true });
    table.select("7C");
    table.select("7C");
    assert.deepEqual([played, table.selected, table.remark], [[], null, null]);
  }
});

test("a press that began on another upcard takes nothing", () => {
  const { table, played } = sitAt(position());
  table.draw("upcard", "5C");
  assert.deepEqual(played, []);
  table.draw("upcard", "KC");
  assert.deepEqual(played, [{ action: "draw", source: "upcard" }]);
});

test("a refusal says why, and leaves the story of the last turn", () => {
  const { table, shell } = sitAt(position({ phase: "waiting", moves: [draw("opponent", "upcard", "9H")] }));
  table.discard("7C");
  const { said, prompt } = table.scene();
  assert.deepEqual([said, prompt, shell.heard], ["Careful took 9♥.", "Wait for your turn.", "Wait for your turn."]);
});
