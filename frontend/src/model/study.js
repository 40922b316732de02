// A finished hand as a series of steps. Step 0 is the deal, and step n is the table after the review's nth move.

/**
 * @import { Action, Analysis, Decision, Move, MoveOption, Review, Schemas } from "./types.js"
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

/** @typedef {Study & {score: Position["score"], step: number, showsCards: boolean, attempt: Attempt | null}} Replay */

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
    value = decisionAt(study, step)?.expected_points ?? decisionAt(study, step - 1)?.played_expected_points ?? value;
    return value;
  });
  return [...values, review.winner === "opponent" ? -review.points : review.points];
}

/**
 * The chart's line. An error takes it down by its loss within half a step, before the luck that follows can lift it.
 * @param {Study} study
 * @returns {{x: number, y: number, error?: Decision}[]}
 */
export function courseOf(study) {
  return expectedPoints(study).flatMap((y, x) => {
    const error = decisionAt(study, x);
    return error && isError(error)
      ? [
          { x, y },
          { x: x + 0.5, y: y - error.loss, error },
        ]
      : [{ x, y }];
  });
}

/**
 * The player's choice that a step is about: the one now to be made, or else the last one made, or else the first.
 * @param {Study} study
 * @param {number} step
 * @returns {Decision | undefined}
 */
export function decisionNear({ analysis: { decisions } }, step) {
  return decisions.findLast((decision) => decision.move_index <= step) ?? decisions[0];
}

/**
 * @param {Replay} replay
 * @returns {Position}
 */
export function replayedPosition(replay) {
  const { review, analysis, score, step, showsCards, attempt } = replay;
  const isOpen = showsCards && !attempt;
  const moves = review.moves.slice(0, step).map(({ seat, action, source, card, melds }) => {
    const isHidden = !isOpen && seat === "opponent" && source === "stock";
    return { seat, action, source, melds, card: isHidden ? null : card };
  });
  const hand = { hand_number: review.number, hands: [], score, winner: null, moves };
  const decision = attempt && decisionAt(replay, step);
  if (decision) return { ...hand, ...decision.position };
  const { you, discard_pile, stock_count } = analysis.frames[step];
  const noChoices = { locked_card: null, discard_options: [], knock_options: [] };
  return { ...hand, ...you, ...noChoices, discard_pile, stock_count, phase: "waiting" };
}

/**
 * The coach's word on a legal move.
 * @param {{options: MoveOption[], played?: Move}} decision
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
  return declaring(action.melds) ?? (played && declaring(played.melds));
}

/**
 * @param {MoveOption[]} options
 * @param {Move} played
 */
export function optionPlayed(options, played) {
  return options.find(({ move }) => isSameMove(move, played));
}

/** @type {(move: Move, other?: Move) => boolean} Whether or not the card of a draw was seen. */
export function isSameMove({ action, source, card, melds }, other) {
  if (action !== other?.action) return false;
  return action === "draw" ? source === other.source : card === other.card && areSameMelds(melds, other.melds);
}

/**
 * @param {Action} action A draw, a discard or a knock of the player's.
 * @returns {Move}
 */
export function moveOf(action) {
  const nothing = { seat: "you", card: null, source: null, melds: [] };
  const made = action.action === "knock" ? { action: "knock", card: action.discard, melds: action.melds } : action;
  return /** @type {Move} */ ({ ...nothing, ...made });
}

/**
 * A position from no match of the player's, as the table shows it.
 * @param {Pick<Schemas["Puzzle"], "table" | "score"> & {moves?: Move[]}} puzzle
 * @returns {Position}
 */
export function loosePosition({ table, score, moves = [] }) {
  return { ...table, hand_number: 1, hands: [], score, winner: null, moves };
}

/** @param {Pick<Position, "phase" | "knock_options">} position Gives what there is to decide in it. */
export function decisionIn({ phase, knock_options }) {
  return phase === "draw" ? "draw" : knock_options.length ? "knock" : "discard";
}

/** @typedef {Pick<Analysis, "points_lost" | "points_lost_scale" | "luck"> & {hands?: number}} Totals */

/**
 * Points lost in an average hand, and each side's luck added up.
 * @param {Analysis[]} analyses
 * @returns {Totals}
 */
export function overall(analyses) {
  const sum = (/** @type {(analysis: Analysis) => number} */ part) =>
    analyses.reduce((total, analysis) => total + part(analysis), 0);
  return {
    hands: analyses.length,
    points_lost: sum(({ points_lost }) => points_lost) / analyses.length,
    points_lost_scale: analyses[0].points_lost_scale,
    luck: { you: sum(({ luck }) => luck.you), opponent: sum(({ luck }) => luck.opponent) },
  };
}
