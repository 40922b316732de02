import assert from "node:assert/strict";
import { test } from "node:test";
import { tellChange, tellLevel } from "../../frontend/src/model/words/level.js";

test("a level is one short line, which says when it is provisional or missing", () => {
  const none = { chance: null, hands: 0, hands_to_go: 10, pending: 0 };
  const found = { chance: 0.524, band: "Club player", provisional: false };
  assert.deepEqual(
    [none, { ...none, hands: 9, hands_to_go: 1 }, { ...none, pending: 12 }, { ...found, provisional: true }, found].map(
      tellLevel,
    ),
    [
      "10 hands without help to find your level",
      "1 more hand without help to find your level",
      "The coach has yet to go over your hands",
      "Club player (provisional): 52% to beat Careful",
      "Club player: 52% to beat Careful",
    ],
  );
});

test("a change says which way it went, and what changed", () => {
  const kinds = [{ title: "Hasty knock", before: 3.14, now: 0.9 }];
  assert.deepEqual(
    [
      { better: true, opponent: "careful", before: 0.41, now: 0.55, kinds },
      { better: false, opponent: "sharp", before: 0.6, now: 0.5, kinds: [] },
    ].map((change) => tellChange(change, [])),
    [
      "Better than last month: the level of your hands against Careful went from 41% to 55%. Hasty knock: 0.9 points lost a hand, down from 3.1.",
      "Lower than last month: the level of your hands against Sharp went from 60% to 50%. No one kind of error accounts for it.",
    ],
  );
});
