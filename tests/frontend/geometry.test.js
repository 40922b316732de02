import assert from "node:assert/strict";
import { test } from "node:test";
import { layOutHand, MIN_TARGET } from "../../frontend/src/table/geometry.js";

/** Groups of made-up cards: a positive size is a meld, and a negative one is deadwood. */
function groupsOf(sizes) {
  return sizes.map((size, group) => {
    const cards = Array.from({ length: Math.abs(size) }, (_, index) => `${group}.${index}`);
    return { cards, meld: size > 0 ? cards : null };
  });
}

const SHAPES = [
  [-10],
  [-11],
  [11],
  [3, -8],
  [3, 3, 3, -2],
  [4, 4, 3],
  [4, 3, 3],
  [7, -4],
  [-1, 3, -1, 3, -3],
  [5, 5, -1],
];

test("at every width, each card has its own target of 44 px inside the box", () => {
  for (let width = 304; width <= 2500; width += 7) {
    for (const height of [185, 240, 420]) {
      for (const shape of SHAPES) {
        const { places, cardWidth, lift } = layOutHand(groupsOf(shape), { width, height, rem: 16 });
        const where = `${shape} in ${width}×${height}`;
        places.forEach(({ x, y, width: target }, index) => {
          const next = places[index + 1];
          assert.ok(target >= MIN_TARGET, where);
          assert.ok(x >= 0 && x + cardWidth <= width, where);
          assert.ok(y - lift >= 0 && y + cardWidth * 1.4 <= height, where);
          if (next) assert.ok(next.y === y ? next.x >= x + target : next.y - lift >= y + cardWidth * 1.4, where);
        });
      }
    }
  }
});

test("a narrow phone gets two rows, split between melds where they fit", () => {
  const rowLengths = (width) => {
    const { places } = layOutHand(groupsOf([3, 4, -4]), { width, height: 320, rem: 16 });
    return [...new Set(places.map(({ y }) => y))].map((y) => places.filter((place) => place.y === y).length);
  };
  assert.deepEqual(rowLengths(304), [6, 5]);
  assert.deepEqual(rowLengths(370), [7, 4]);
  assert.deepEqual(rowLengths(800), [11]);
});

test("with room, a meld stands wholly apart over its bracket", () => {
  const { places, brackets, cardWidth } = layOutHand(groupsOf([3, -7]), { width: 1400, height: 230, rem: 16 });
  assert.ok(places[3].x > places[2].x + cardWidth);
  assert.deepEqual(
    brackets.map(({ x, width }) => [x, x + width]),
    [[places[0].x, places[2].x + cardWidth]],
  );
});

test("a draw doesn't change the size of the cards", () => {
  const box = { width: 374, height: 300, rem: 16 };
  assert.equal(layOutHand(groupsOf([-10]), box).cardWidth, layOutHand(groupsOf([4, -7]), box).cardWidth);
});

test("on the narrowest phone a meld is cut only if no order avoids it, and then one piece alone is named", () => {
  const pieces = (shape, mayRegroup) =>
    layOutHand(groupsOf(shape), { width: 304, height: 240, rem: 16 }, mayRegroup).brackets.map(
      ({ count, isRemainder }) => (isRemainder ? -count : count),
    );
  assert.deepEqual(pieces([3, 4, -4], true).sort(), [3, 4]);
  assert.deepEqual(pieces([4, 4, -3], true), [4, 4]);
  assert.deepEqual(pieces([3, 4, -4], false), [3, 3, -1]);
  assert.deepEqual(pieces([7, -4], true), [6, -1]);
});

test("at 320 px, melds stay whole in every hand whose melds two rows of six can hold", () => {
  const meldSizes = (room) => [
    [],
    ...Array.from({ length: room - 2 }, (_, index) => index + 3).flatMap((size) =>
      meldSizes(room - size).map((rest) => [size, ...rest]),
    ),
  ];
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  const fitsTwoRows = (sizes) =>
    sizes.length < 3 ? sizes.every((size) => size <= 6) : sum(sizes) - Math.max(...sizes) <= 6;
  for (const count of [10, 11]) {
    for (const sizes of meldSizes(count)) {
      const groups = groupsOf([...sizes, sum(sizes) - count].filter(Boolean));
      for (const height of [170, 240]) {
        const { brackets } = layOutHand(groups, { width: 303, height, rem: 16 }, true);
        assert.equal(brackets.length === sizes.length, fitsTwoRows(sizes), `${sizes} of ${count}`);
      }
    }
  }
});
