import assert from "node:assert/strict";
import { test } from "node:test";
import { isLate, isStray } from "../../frontend/src/app/double-tap.js";
import { nameOf } from "../../frontend/src/app/keys.js";

const KNOCK = { x: 300, y: 800, at: 1000, layer: "table", control: "knock", label: "Knock", mayRepeat: false };
const SORT = { ...KNOCK, control: "sort", label: "Sort", mayRepeat: true };
const next = (tap, changes) => ({ ...tap, x: tap.x + 15, at: tap.at + 200, ...changes });

test("a second tap is dropped if it lands on something new, or on a button that isn't made for repeating", () => {
  assert.ok(isStray(KNOCK, next(SORT, { layer: "declaration" })));
  assert.ok(isStray(SORT, next(SORT, { label: "Next hand" })));
  assert.ok(isStray(KNOCK, next(KNOCK)));
  assert.ok(!isStray(SORT, next(SORT)));
});

test("a double tap on a card is one press, and quick taps on two cards are two", () => {
  const card = { ...KNOCK, control: "7H", label: undefined, isCard: true };
  assert.ok(isStray(card, next(card)));
  assert.ok(!isStray(card, next(card, { control: "8H" })));
  assert.ok(!isStray(card, next(card, { mayRepeat: true })));
});

test("a press is late for a moment after something has come up by itself, but not after the player asked for it", () => {
  const unasked = { at: 5000, pressedAt: 1000 };
  assert.deepEqual(
    [5000, 5300, 5700].map((at) => isLate(unasked, at)),
    [true, true, false],
  );
  assert.ok(!isLate({ at: 5000, pressedAt: 4950 }, 5300));
});

test("a tap that is later or further off is a press of its own, unless the browser counts it as a second", () => {
  for (const changes of [{ at: 1600 }, { x: 350 }, { isMouse: true }]) assert.ok(!isStray(KNOCK, next(KNOCK, changes)));
  assert.ok(isStray(KNOCK, next(KNOCK, { at: 1900, isCounted: true })));
});

test("a Latin letter is itself wherever its key lies, and another script's goes by its place", () => {
  const names = [
    ["S", "KeyS", "s"],
    ["o", "KeyS", "o"],
    ["ы", "KeyS", "s"],
    ["Δ", "KeyD", "d"],
    ["ד", "KeyS", "s"],
    ["ी", "KeyR", "r"],
    ["?", "KeyM", "?"],
    ["Escape", "Escape", "Escape"],
    ["Dead", "KeyU", "Dead"],
  ];
  for (const [key, code, name] of names) assert.equal(nameOf({ key, code }), name, key);
});
