import assert from "node:assert/strict";
import { test } from "node:test";
import { layoffChains } from "../../frontend/src/model/position.js";
import { tellChains, turnNumber } from "../../frontend/src/model/words/narration.js";
import { TableController } from "../../frontend/src/table/controller.js";
import { cards, discard, draw, drawn, MELDS, OWN_TURN, position } from "./support/positions.js";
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
  const { table } = sitAt(drawn([3], { stock_count: 4 }));
  table.select("5C");
  assert.equal(table.scene().prompt, "Knock, or discard and play on.");
});

test("the turn before the last says that the opponent's draw may end the hand, with or without a card selected", () => {
  for (const lastButOne of [{ stock_count: 3 }, { moves: Array(199).fill(draw("you", "upcard", "5C")) }]) {
    for (const counts of [[], [3]]) {
      const { table } = sitAt(drawn(counts, lastButOne));
      assert.match(table.scene().prompt, /may end the hand/);
      table.select("5C");
      assert.match(table.scene().prompt, /may end the hand/);
    }
  }
});

test("Gin declares gin at once, and offers no lesser layout", () => {
  const { table, shell, played } = sitAt(drawn([0, 9]));
  table.knock("5C");
  assert.deepEqual([played, shell.panels.all], [[KNOCK], []]);
});

test("the gin discards are marked, and a knock with another card asks first", () => {
  const lesser = [9, 10].map((deadwood) => ({ discard: "7C", deadwood, melds: MELDS.slice(1) }));
  for (const count of [1, 2]) {
    const shown = drawn([0]);
    const { table, shell, played } = sitAt({
      ...shown,
      knock_options: [...shown.knock_options, ...lesser.slice(0, count)],
    });
    assert.deepEqual(table.scene().notes, { "5C": "Gin" });
    table.select("7C");
    assert.equal(table.scene().prompt, "You have gin, but not with that discard.");
    table.knock();
    const { question } = shell.panels.top;
    assert.deepEqual([question.title, played], ["Pass up gin?", []]);
    question.onConfirm();
    if (count === 2) shell.panels.top.declaration.declare(lesser[0]);
    assert.deepEqual(played, [{ action: "knock", discard: "7C", melds: MELDS.slice(1) }]);
  }
});

test("what could be laid off follows each run as far as the cards are still out", () => {
  const melds = [cards("7C 7H 7S"), cards("3D 4D 5D"), cards("9S TS JS")];
  const option = { melds, layoff_cards: cards("7D 2D 6D 8S QS") };
  const chains = layoffChains(option, { cards: [...melds.flat(), "KS"], discard_pile: ["TD"] });
  assert.deepEqual(chains, ["2D AD", "6D 7D 8D 9D", "7D", "8S", "QS"].map(cards));
  assert.equal(tellChains(chains), "Could be laid off on it: 2♦ then A♦, 6♦ then up to 9♦, 7♦, 8♠, Q♠");
});

test("the player's turns are counted without the opponent's, whoever led", () => {
  const theirs = [draw("opponent", "stock"), discard("opponent", "9H")];
  const moves = [...theirs, ...OWN_TURN, ...theirs, ...OWN_TURN];
  assert.deepEqual(
    [2, 3, 6, 7].map((index) => turnNumber(moves, index)),
    [1, 1, 2, 2],
  );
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
