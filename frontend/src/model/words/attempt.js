/**
 * @import { Attempt } from "../study.js"
 * @import { MoveOption } from "../types.js"
 */
import { isSettled } from "../study.js";
import { written } from "./cards.js";
import { moveAdvice, moveName } from "./coach.js";

/** Each decision by its question, which gives no answer away. */
export const QUESTIONS = { draw: "Stock or upcard?", knock: "Knock or play on?", discard: "Which discard?" };

/** @typedef {{said: string, prompt: string, graded?: Pick<MoveOption, "grade" | "loss">}} Telling */

/**
 * The line under the piles while a move is to be found, in Try again or a drill.
 * @param {Attempt} attempt
 * @param {object} problem
 * @param {Telling} problem.question
 * @param {string} problem.opponent
 * @param {string[]} problem.pickups
 * @param {MoveOption} [problem.best]
 * @param {string} [problem.lesson] An error's own sentence, which says why the best move beats it.
 * @returns {Telling}
 */
export function tellAttempt(attempt, { question, opponent, pickups, best, lesson }) {
  const { tried, isShown } = attempt;
  const taken = pickups.length ? ` ${opponent} has picked up ${pickups.map(written).join(" ")}.` : "";
  if (!tried) return { ...question, prompt: question.prompt + taken };
  // An error's sentence names the best move, so it is held back.
  if (!isSettled(attempt))
    return { said: `${moveName(tried.move)}?`, graded: tried, prompt: `There is better: try another move.${taken}` };
  const said = `${isShown ? "The answer" : "Well found"}: ${moveAdvice(tried.move)}.`;
  return { said, graded: tried, prompt: (tried === best && lesson) || tried.reason };
}
