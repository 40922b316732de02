import assert from "node:assert/strict";
import { test } from "node:test";
import { nextStop } from "../../frontend/src/table/focus-order.js";

const row = (number, ...xs) => xs.map((x) => ({ x, row: number }));
const STOPS = [...row(0, 40, 60), ...row(1, 10, 45, 90), ...row(2, 30, 80)];

test("left and right go through every stop, and round", () => {
  assert.deepEqual(
    STOPS.map((_, from) => nextStop(STOPS, from, "ArrowRight")),
    [1, 2, 3, 4, 5, 6, 0],
  );
  assert.deepEqual(
    STOPS.map((_, from) => nextStop(STOPS, from, "ArrowLeft")),
    [6, 0, 1, 2, 3, 4, 5],
  );
});

test("up and down go to the nearest stop of the next row, and round", () => {
  assert.deepEqual(
    STOPS.map((_, from) => nextStop(STOPS, from, "ArrowDown")),
    [3, 3, 5, 5, 6, 0, 1],
  );
  assert.deepEqual(
    STOPS.map((_, from) => nextStop(STOPS, from, "ArrowUp")),
    [5, 6, 0, 0, 1, 3, 4],
  );
});
