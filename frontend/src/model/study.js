// A finished hand as a series of steps. Step 0 is the deal, and step n is the table after the review's nth move.

/**
 * @import { Action, Analysis, Decision, MoveOption, Review } from "./types.js"
 * @import { Position } from "./position.js"
 */
import { areSameMelds } from "./position.js";

/** @typedef {{review: Review, analysis: Analysis}} Study */

/**
 * A second go at the move that follows a step.
 * @typedef {object} Attempt
 * @property {MoveOption | null} tried The latest move tried, or the answer once it has been shown.
 * @property {boolean} [isShown]
 */

/** @typedef {Study & {step: number, showsCards: boolean, attempt: Attempt | null}} Replay */

/** @param {{grade: Decision["grade"]}} graded */
export function isError({ grade }) {
  return grade !== "best" && grade !== "good";
}

/** @param {Attempt} attempt */
export function isSettled({ tried }) {
  return tried !== null && !isError(tried);
}

/** @param {Study} study */
export function errorsIn({ analysis }) {
  return analysis.decisions.filter(isError);
}

/**
 * @param {Study} study
 * @param {number} index Among the review's moves.
 */
export function decisionAt({ analysis }, index) {
  return analysis.decisions.find((decision) => decision.move_index === index);
}

/** @param {Replay} replay The first error that the table has yet to reach. */
export function nextError(replay) {
  const from = replay.attempt ? replay.step + 1 : replay.step;
  return errorsIn(replay).find((error) => error.move_index >= from);
}

/**
 * What the hand was worth to the player at each step, and at the last what it scored.
 * The coach values only the player's own positions, so a value stands while the opponent moves.
 * @param {Study} study
 */
export function expectedPoints(study) {
  const { review, analysis } = study;
  let value = analysis.decisions[0]?.expected_points ?? 0;
  const values = review.moves.map((_, step) => {
    value = decisionAt(study, step)?.expected_points ?? value - (decisionAt(study, step - 1)?.loss ?? 0);
    return value;
  });
  return [...values, review.winner === "opponent" ? -review.points : review.points];
}

/**
 * @param {Replay} replay
 * @returns {Position}
 */
export function replayedPosition(replay) {
  const { review, analysis, step, showsCards, attempt } = replay;
  const isOpen = showsCards && !attempt;
  const moves = review.moves.slice(0, step).map(({ seat, action, source, card, melds }) => {
    const isHidden = !isOpen && seat === "opponent" && source === "stock";
    return { seat, action, source, melds, card: isHidden ? null : card };
  });
  const hand = { hand_number: review.number, hands: [], score: { you: 0, opponent: 0 }, winner: null, moves };
  const decision = attempt && decisionAt(replay, step);
  if (decision) return { ...hand, ...decision.position };
  const { you, discard_pile, stock_count } = analysis.frames[step];
  const noChoices = { locked_card: null, discard_options: [], knock_options: [] };
  return { ...hand, ...you, ...noChoices, discard_pile, stock_count, phase: "waiting" };
}

/**
 * The coach's word on a legal move.
 * @param {Decision} decision
 * @param {Action} action
 */
export function optionFor({ options, played }, action) {
  const ofItsKind = options.filter(({ move }) => move.action === action.action);
  if (action.action === "draw") return ofItsKind.find(({ move }) => move.source === action.source);
  if (action.action === "discard") return ofItsKind.find(({ move }) => move.card === action.card);
  if (action.action !== "knock") return undefined;
  const declaring = (/** @type {string[][]} */ melds) =>
    ofItsKind.find(({ move }) => move.card === action.discard && areSameMelds(move.melds, melds));
  // The played knock is listed as it was declared, and another client may have cut the same melds differently.
  return declaring(action.melds) ?? declaring(played.melds);
}

/**
 * Accuracy over all the moves, and each side's luck added up.
 * @param {Analysis[]} analyses
 * @returns {Pick<Analysis, "accuracy" | "luck">}
 */
export function overall(analyses) {
  const sum = (/** @type {(analysis: Analysis) => number} */ part) =>
    analyses.reduce((total, analysis) => total + part(analysis), 0);
  const moves = sum(({ decisions }) => decisions.length);
  return {
    accuracy: moves ? sum(({ accuracy, decisions }) => (accuracy ?? 0) * decisions.length) / moves : null,
    luck: { you: sum(({ luck }) => luck.you), opponent: sum(({ luck }) => luck.opponent) },
  };
}
