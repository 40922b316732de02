/**
 * @import { Statistics } from "../data/types.js"
 * @import { PanelNamed, State } from "../state.js"
 */
import { updatePanel } from "../actions/panels.js";
import { chartFigure, chartView } from "../view/chart.js";
import { dataTable, figure } from "../view/figures.js";
import { rivalPicker } from "../view/match-picker.js";
import { h } from "../view/vdom.js";
import { percent } from "../words/coach.js";
import { dayName, opponentName } from "../words/labels.js";

const MOST_DOTS = 40;
const TICK_PERCENT = 20;

/**
 * @param {State} state
 * @param {PanelNamed<"statistics">} panel
 * @returns {import("./frame.js").Content}
 */
export function statisticsPanel({ game }, { opponent, results, message }) {
  const own = results?.[opponent];
  const name = opponentName(game.opponents, opponent);
  const waiting = !message && h("p.empty", null, "Adding up…");
  return {
    title: "Statistics",
    size: "wide",
    isReading: true,
    body: [
      rivalPicker(game.opponents, opponent, (chosen) => updatePanel("statistics", { opponent: chosen })),
      own ? resultsView(own, name) : waiting,
    ],
  };
}

/**
 * @param {Statistics} own
 * @param {string} opponent
 */
function resultsView(own, opponent) {
  if (own.hands_played === 0)
    return h("p.empty", null, `Finish a hand against ${opponent}, and your figures begin here.`);
  const outOf = (/** @type {number} */ part, /** @type {number} */ whole) => [part, h("small", null, ` of ${whole}`)];
  return [
    h(
      "div.figures.three",
      null,
      figure(outOf(own.matches_won, own.matches_played), "Matches won"),
      figure(outOf(own.hands_won, own.hands_played), "Hands won"),
      figure(percent(own.accuracy), "Accuracy"),
    ),
    own.history.length > 0 && historyView(own.history),
    h(
      "div.boards.tallies",
      null,
      dataTable(
        "Endings",
        ["Hands won by", "You", opponent],
        [
          ["Gin", own.gins, own.gins_against],
          ["Undercut", own.undercuts, own.undercuts_against],
        ],
      ),
      dataTable(
        "Streaks",
        ["Wins in a row", "Matches"],
        [
          ["Now", own.current_streak],
          ["Longest", own.best_streak],
        ],
      ),
    ),
    h("p.note", null, "Every mode counts. Accuracy is a model’s estimate, over the hands that the coach has graded."),
  ];
}

/** @param {Statistics["history"]} history */
function historyView(history) {
  const values = history.map((match) => match.accuracy);
  const low = Math.min(100 - TICK_PERCENT, Math.floor(Math.min(...values) / TICK_PERCENT) * TICK_PERCENT);
  const marks = history.map((match, index) => ({ index, kind: match.assisted ? "dot assisted" : "dot" }));
  const chart = chartView({
    values,
    ticks: [low, (low + 100) / 2, 100],
    base: low,
    label: percent,
    marks: marks.length <= MOST_DOTS ? marks : [],
  });
  const days = history.map((match) => dayName(match.started_at));
  const rows = history.map(({ hands, accuracy, assisted }, index) => [
    `${days[index]}${assisted ? ", with help" : ""}`,
    hands,
    percent(accuracy),
  ]);
  const table = dataTable("Each match, oldest first", ["Match", "Hands", "Accuracy"], rows);
  const isHelped = marks.length <= MOST_DOTS && history.some((match) => match.assisted);
  const title = ["Accuracy, match by match", isHelped && h("small", null, " A ring is a match with help.")];
  return chartFigure(title, chart, days.length > 1 ? [days[0], "Latest"] : days, table);
}
