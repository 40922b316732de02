import assert from "node:assert/strict";
import { test } from "node:test";
import { isStray } from "../../frontend/src/app/double-tap.js";
import { nameOf } from "../../frontend/src/app/keys.js";

const KNOCK = { x: 300, y: 800, at: 1000, layer: "table", control: "knock", label: "Knock", isOnce: true };
const SORT = { ...KNOCK, control: "sort", label: "Sort", isOnce: false };
const next = (tap, changes) => ({ ...tap, x: tap.x + 15, at: tap.at + 200, ...changes });

test("a second tap is dropped if it lands on something new, or on what plays a move", () => {
  assert.ok(isStray(KNOCK, next(SORT, { layer: "declaration" })));
  assert.ok(isStray(SORT, next(SORT, { label: "Next hand" })));
  assert.ok(isStray(KNOCK, next(KNOCK)));
  assert.ok(!isStray(SORT, next(SORT)));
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
