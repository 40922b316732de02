// A seeded simulation of devices, a friend and a bad network. SEEDS=2000 runs more, and FIRST_SEED=N starts there.
// A failure prints its seed, and the fewest steps that still fail.

import { after, test } from "node:test";
import fc from "../../frontend/node_modules/fast-check/lib/fast-check.js";
import { World } from "./simulation/world.js";
import { startDevice } from "./support/device.js";
import { startServer } from "./support/server.js";

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = Number(process.env.SEEDS ?? 40);
/** How often each step is taken. */
const WEIGHTS = {
  ...{ play: 12, start: 3, undo: 4, hint: 1, restart: 2, cancel: 1, follow: 4, friend: 2, reload: 1 },
  ...{ weather: 7, clear: 3, wait: 3, arrive: 2, setClock: 1, link: 1, erase: 0.5, backUp: 2, restore: 2, loseAll: 1 },
};

const [server, python] = [await startServer(), startDevice()];
after(() => Promise.all([server.stop(), python.stop()]));

const step = fc.record({
  step: fc.noShrink(
    fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(2 * weight).fill(name))),
  ),
  tab: fc.nat(2),
  number: fc.noShrink(fc.nat(59)),
});
const story = fc.record({
  chance: fc.noShrink(fc.nat()),
  canPlayOffline: fc.noShrink(fc.constantFrom([true, true], [true, true], [true, false], [false, false])),
  isLinked: fc.noShrink(fc.constantFrom(true, true, true, false)),
  steps: fc.array(step, { maxLength: 40, size: "max" }),
});

/** A linear congruential generator, which also stands in for the browser's chance. */
function seedChance(seed) {
  let state = seed;
  Math.random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  crypto.getRandomValues = (bytes) => bytes.map(() => Math.random() * 256);
  return Math.random;
}

async function holds({ chance, canPlayOffline, isLinked, steps }) {
  await server.loseAll();
  await server.seed(chance);
  const world = new World(server, python, seedChance(chance));
  try {
    await world.open(canPlayOffline);
    if (isLinked) await world.steps.link();
    for (const each of steps) await world.take(each);
    await world.calm();
    await world.witness.check(world);
  } finally {
    await world.close();
  }
}

for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed += 1)
  test(`seed ${seed}`, () =>
    fc.assert(fc.asyncProperty(story, holds), {
      seed,
      numRuns: 1,
      unbiased: true,
      endOnFailure: Boolean(process.env.NO_SHRINK),
    }));
