import assert from "node:assert/strict";
import { test } from "node:test";
import { arranged, grouped, movedTo, nextSort, readArrangement } from "../../frontend/src/model/arrangement.js";

const cards = (text) => text.split(" ");
const withCardAt = (hand, arrangement, card, index) => ({
  ...arrangement,
  own: { hand: hand.hand_number, order: movedTo(arranged(hand, arrangement), card, index) },
});
const HAND = {
  hand_number: 1,
  cards: cards("2C 9C 9D KD 4H 5H 6H 9S AS TS"),
  melds: [cards("9C 9D 9S"), cards("6H 4H 5H")],
};
const FRESH = readArrangement(null);

test("Sort cycles melds first, by suit and by rank", () => {
  const bySuit = nextSort(HAND, FRESH);
  const byRank = nextSort(HAND, bySuit);
  assert.deepEqual(arranged(HAND, FRESH), cards("9S 9C 9D 4H 5H 6H AS 2C TS KD"));
  assert.deepEqual(arranged(HAND, bySuit), cards("AS 9S TS 4H 5H 6H 2C 9C 9D KD"));
  assert.deepEqual(arranged(HAND, byRank), cards("AS 2C 4H 5H 6H 9S 9C 9D TS KD"));
  assert.deepEqual(nextSort(HAND, byRank), FRESH);
});

test("a card can be moved to every place, and the others keep their order", () => {
  const others = arranged(HAND, FRESH).filter((card) => card !== "KD");
  for (let index = 0; index < 10; index += 1) {
    assert.deepEqual(arranged(HAND, withCardAt(HAND, FRESH, "KD", index)), others.toSpliced(index, 0, "KD"));
  }
});

test("the player's own order survives a draw and a discard, with the new card last", () => {
  const own = withCardAt(HAND, FRESH, "KD", 0);
  const later = { ...HAND, cards: ["3C", ...HAND.cards.filter((card) => card !== "TS")] };
  assert.deepEqual(arranged(later, own), cards("KD 9S 9C 9D 4H 5H 6H AS 2C 3C"));
});

test("the player's own order ends with the hand, or with Sort", () => {
  const bySuit = nextSort(HAND, FRESH);
  const own = withCardAt(HAND, bySuit, "KD", 0);
  assert.deepEqual(arranged({ ...HAND, hand_number: 2 }, own), arranged(HAND, bySuit));
  assert.deepEqual(nextSort(HAND, own), FRESH);
});

test("a damaged arrangement never loses, repeats or invents a card", () => {
  for (const stored of [
    7,
    "suit",
    { sort: "up" },
    { own: { hand: 1 } },
    { own: { hand: 1, order: ["KD", "KD", 3, "QQ"] } },
  ]) {
    assert.deepEqual(arranged(HAND, readArrangement(stored)).sort(), [...HAND.cards].sort());
  }
});

test("neighbours are grouped by the meld that they share", () => {
  const groups = grouped(cards("9S AS 2C 4H 5H 6H 9C 9D"), HAND.melds);
  assert.deepEqual(
    groups.map((group) => group.cards.join(" ")),
    ["9S", "AS 2C", "4H 5H 6H", "9C 9D"],
  );
  assert.deepEqual(
    groups.map((group) => group.meld),
    [HAND.melds[0], null, HAND.melds[1], HAND.melds[0]],
  );
});
