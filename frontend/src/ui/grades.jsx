// What the coach made of a move, a hand or a match.

/**
 * @import { Study } from "../model/study.js"
 * @import { Analysis, Decision, Failure } from "../model/types.js"
 */
import { errorsIn, expectedPoints } from "../model/study.js";
import { percent, signed, tellWait } from "../model/words/coach.js";
import { capitalised } from "../model/words/labels.js";
import { Chart } from "./chart.jsx";
import { Figure } from "./figures.jsx";

/** As chess writes them. @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const TICK_POINTS = 5;

/** @param {{grade: Decision["grade"], loss?: number}} props */
export function Grade({ grade, loss }) {
  return (
    <span class={`grade ${grade}`}>
      {SIGNS[grade] && <i aria-hidden="true">{SIGNS[grade]}</i>}
      {capitalised(grade)}
      {grade !== "best" && loss !== undefined && (
        <>
          {" "}
          <b>{signed(-loss)}</b>
          <span class="spoken"> points</span>
        </>
      )}
    </span>
  );
}

/** @param {{totals?: Pick<Analysis, "accuracy" | "luck">, opponent: string, failure?: Failure}} props */
export function Totals({ totals, opponent, failure }) {
  const waiting = failure ? tellWait(failure) : "The coach is going over your moves…";
  const meaning =
    "Luck is what the deal and the stock gave beyond the average, in points. Grades and figures are a model’s estimates.";
  return (
    <div class="totals" role="status">
      <div class="figures three" aria-hidden={!totals}>
        <Figure value={totals ? percent(totals.accuracy) : "–"} label="Your accuracy" />
        <Figure value={totals ? signed(totals.luck.you) : "–"} label="Your luck" />
        <Figure value={totals ? signed(totals.luck.opponent) : "–"} label={`${opponent}’s luck`} />
      </div>
      <p class="note">{totals ? meaning : waiting}</p>
    </div>
  );
}

/** @param {{study: Study, step?: number}} props With a step to point out, the chart is a small one without labels. */
export function PointsChart({ study, step }) {
  const values = expectedPoints(study);
  const low = Math.min(-1, Math.floor(Math.min(...values) / TICK_POINTS)) * TICK_POINTS;
  const high = Math.max(1, Math.ceil(Math.max(...values) / TICK_POINTS)) * TICK_POINTS;
  const errors = errorsIn(study).map(({ move_index, grade }) => ({
    index: move_index + 1,
    kind: grade,
    text: SIGNS[grade],
  }));
  const chart = { values, ticks: [low, 0, high], base: 0 };
  if (step !== undefined) return <Chart {...chart} marks={[{ index: step, kind: "current" }, ...errors]} />;
  return <Chart {...chart} marks={errors} label={(tick) => signed(tick, 0)} />;
}
