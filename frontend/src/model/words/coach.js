// The coach's figures and moves, in words.

/** @import { Decision, Failure, Move, MoveOption } from "../types.js" */
import { written } from "./cards.js";
import { capitalised } from "./labels.js";

/** @param {number} points */
export function signed(points, decimals = 1) {
  const size = Math.abs(points).toFixed(decimals);
  return Number(size) === 0 ? size : `${points < 0 ? "−" : "+"}${size}`;
}

/** @param {Pick<Decision, "grade" | "loss">} graded */
export function tellGrade({ grade, loss }) {
  return grade === "best" ? "Best." : `${capitalised(grade)}, ${loss.toFixed(1)} points lost.`;
}

/** @param {Move} move One that has yet to be made: "Discard 9♣". */
export function moveName({ action, source, card, melds }) {
  if (source === "stock" || !card) return "Draw from the stock";
  const knock = melds?.flat().length === 10 ? "Go gin" : "Knock";
  return `${{ draw: "Take", discard: "Discard", knock: `${knock}, discarding` }[action]} ${written(card)}`;
}

/** @param {MoveOption} option Tells one declaration from another: "Knock with 4, discarding 9♣". */
export function optionName({ move, deadwood }) {
  return moveName(move).replace("Knock, discarding", `Knock with ${deadwood}, discarding`);
}

/** @param {Move} move Within a sentence. */
export function moveAdvice(move) {
  return moveName(move).replace(/^./, (first) => first.toLowerCase());
}

/** @param {Failure} failure */
export function tellWait({ code, message }) {
  if (code === "unreachable") return "The coach needs a connection, and will answer as soon as there is one.";
  if (code === "rate_limited" || code === "unavailable") return "The coach is busy, and will answer in a moment.";
  return message;
}
