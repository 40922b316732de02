// A player errs one way, so their drills share an answer. A round mixes in positions that have the other.

/**
 * @import { Game } from "../../data/index.js"
 * @import { Result, Schemas } from "../../model/types.js"
 * @import { Problem } from "./controller.js"
 */
import { randomHex } from "../../data/random.js";
import { decisionIn } from "../../model/study.js";
import { together } from "../findings.js";

const ROUND = 10;
/** The share of a decision's positions that one answer may solve. */
const MOST_SOLVED = 0.65;
/** For each decision, the answers that can be given blind, each with its opposite. */
const OPPOSITES = /** @type {const} */ ({
  draw: [
    ["stock", "upcard"],
    ["upcard", "stock"],
  ],
  knock: [
    ["knock", "play_on"],
    ["play_on", "knock"],
  ],
  discard: [["highest", "other_card"]],
});

/**
 * Takes as many of the drills as fit in a round, and says what must be mixed in.
 * @param {Schemas["Drill"][]} drills
 * @returns {{own: Schemas["Drill"][], wanted: {answer: string, opponent: string | null}[]}}
 */
export function planRound(drills) {
  const own = drills.slice(0, ROUND);
  const wanted = Object.entries(OPPOSITES).flatMap(([decision, opposites]) => {
    const alike = own.filter((drill) => decisionIn(drill.table) === decision);
    const answers = alike.map((drill) => drill.answers ?? []);
    const solvesTooMany = (/** @type {readonly string[]} */ [blind]) =>
      answers.filter((sound) => sound.includes(blind)).length > MOST_SOLVED * answers.length;
    for (let pair = opposites.find(solvesTooMany); pair; pair = opposites.find(solvesTooMany)) answers.push([pair[1]]);
    // They face the same opponents, whose names would otherwise tell them apart.
    return answers.slice(alike.length).map(([answer], at) => ({ answer, opponent: alike[at % alike.length].opponent }));
  });
  return own.length + wanted.length > ROUND ? planRound(own.slice(0, -1)) : { own, wanted };
}

/** @type {(game: Pick<Game, "request">, drills: Schemas["Drill"][]) => Promise<Result<Problem[]>>} In any order. */
export async function mixRound(game, drills) {
  const { own, wanted } = planRound(drills);
  const others = await together(
    ...wanted.map((wish) => game.request("POST", "/tools/puzzle", { ...wish, seed: randomHex() }, { patient: true })),
  );
  if (!others.ok) return others;
  const placed = [...own, ...others.value].map((problem) => ({ problem, place: Math.random() }));
  return { ok: true, value: placed.sort((a, b) => a.place - b.place).map(({ problem }) => problem) };
}
