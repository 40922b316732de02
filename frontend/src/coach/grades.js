// What the coach made of a hand or a match: grades, accuracy and luck, and the chart of expected points.

/**
 * @import { Analysis, Decision, Failure } from "../data/types.js"
 * @import { Study } from "./study.js"
 */
import { tryAgain } from "../actions/replay.js";
import { withCards } from "../view/cards.js";
import { chartFigure, chartView } from "../view/chart.js";
import { button } from "../view/controls.js";
import { dataTable, figure } from "../view/figures.js";
import { h } from "../view/vdom.js";
import { percent, signed, tellWait } from "../words/coach.js";
import { capitalised, counted } from "../words/labels.js";
import { tellMoves } from "../words/narration.js";
import { decisionAt, errorsIn, expectedPoints, isError } from "./study.js";

/** As chess writes them. @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const TICK_POINTS = 5;

/** @param {{grade: Decision["grade"], loss?: number}} graded */
export function gradeView({ grade, loss }) {
  return h(
    "span.grade",
    { class: grade },
    SIGNS[grade] && h("i", { "aria-hidden": true }, SIGNS[grade]),
    capitalised(grade),
    grade !== "best" && loss !== undefined && [" ", h("b", null, signed(-loss)), h("span.spoken", null, " points")],
  );
}

/**
 * @param {Pick<Analysis, "accuracy" | "luck"> | undefined} totals Undefined until the coach has answered.
 * @param {string} opponent
 * @param {Failure | undefined} failure
 */
export function totalsView(totals, opponent, failure) {
  const figures = [
    figure(totals ? percent(totals.accuracy) : "–", "Your accuracy"),
    figure(totals ? signed(totals.luck.you) : "–", "Your luck"),
    figure(totals ? signed(totals.luck.opponent) : "–", `${opponent}’s luck`),
  ];
  const waiting = failure ? tellWait(failure) : "The coach is going over your moves…";
  const meaning =
    "Luck is what the deal and the stock gave beyond the average, in points. Grades and figures are a model’s estimates.";
  return h(
    "div.totals",
    { role: "status" },
    h("div.figures.three", { "aria-hidden": !totals }, figures),
    h("p.note", null, totals ? meaning : waiting),
  );
}

/**
 * @param {Study} study
 * @param {number} [step] To point out. With one the chart is a small one, without labels.
 */
export function pointsChart(study, step) {
  const values = expectedPoints(study);
  const low = Math.min(-1, Math.floor(Math.min(...values) / TICK_POINTS)) * TICK_POINTS;
  const high = Math.max(1, Math.ceil(Math.max(...values) / TICK_POINTS)) * TICK_POINTS;
  const errors = errorsIn(study).map(({ move_index, grade }) => ({
    index: move_index + 1,
    kind: grade,
    text: SIGNS[grade],
  }));
  const chart = { values, ticks: [low, 0, high], base: 0 };
  if (step !== undefined) return chartView({ ...chart, marks: [{ index: step, kind: "current" }, ...errors] });
  return chartView({ ...chart, marks: errors, label: (tick) => signed(tick, 0) });
}

/**
 * @param {Study} study
 * @param {string} opponent
 */
export function courseView(study, opponent) {
  const values = expectedPoints(study);
  const rows = study.review.moves.map((move, index) => [
    withCards(tellMoves([move], opponent)),
    capitalised(decisionAt(study, index)?.grade ?? ""),
    signed(values[index + 1]),
  ]);
  const table = dataTable(
    "Your expected points after each move. The last is the result.",
    ["Move", "Grade", "Points"],
    [["The deal", "", signed(values[0])], ...rows],
  );
  const errors = errorsIn(study);
  const label = `Try ${errors.length > 1 ? counted(errors.length, "move") : "one move"} again`;
  return [
    chartFigure("Your expected points", pointsChart(study), ["Deal", "Result"], table),
    errors.length > 0 && button(label, () => tryAgain(study, errors[0]), { icon: "restart" }),
  ];
}

/**
 * @param {Study} study
 * @param {Decision} decision
 * @param {boolean} autofocus
 */
export function verdictView(study, decision, autofocus) {
  const name = tellMoves([study.review.moves[decision.move_index]], "");
  return h(
    "div.verdict",
    { class: decision.grade },
    h("p", null, h("span", null, withCards(name)), " ", gradeView(decision)),
    h("p.note", null, withCards(decision.reason)),
    isError(decision) && button("Try again", () => tryAgain(study, decision), { class: "link", autofocus }),
  );
}
