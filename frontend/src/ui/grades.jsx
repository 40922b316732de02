// What the coach made of a move, a hand or a match.

/**
 * @import { Study, Totals as Sums } from "../model/study.js"
 * @import { Failure } from "../model/types.js"
 */
import "./grades.css";
import { courseOf } from "../model/study.js";
import { signed, tellWait } from "../model/words/coach.js";
import { capitalised } from "../model/words/labels.js";
import { kindName, lost } from "../model/words/study.js";
import { Chart } from "./chart.jsx";
import { Button } from "./controls.jsx";
import { Figure } from "./figures.jsx";
import { Scale } from "./progress.jsx";
import { withTerms } from "./term.jsx";

/** As chess writes them. @type {Record<string, string>} */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const TICK_POINTS = 5;

/**
 * The figure beside a grade is always what the move loses, in a hint as in a review.
 * @param {{grade: string, loss?: number, isBrief?: boolean}} props A brief one leaves its word to screen readers.
 */
export function Grade({ grade, loss, isBrief }) {
  const hasFigure = grade !== "best" && loss !== undefined;
  return (
    <span class={`grade ${grade}`}>
      {SIGNS[grade] && <i aria-hidden="true">{SIGNS[grade]}</i>}
      <span class={isBrief && hasFigure ? "spoken" : undefined}>{capitalised(grade)}</span>
      {hasFigure && (
        <>
          {" "}
          <b>{signed(-loss)}</b>
          <span class="spoken"> points</span>
        </>
      )}
    </span>
  );
}

/** @param {{grade: string, loss: number, kind: string | null}} props A grade and, for an error, its kind. */
export function Fault({ grade, loss, kind }) {
  return (
    <span>
      <Grade grade={grade} loss={loss} /> {kind && <span class="kind">{kindName(kind)}</span>}
    </span>
  );
}

/** @param {{grades: {show: () => void}}} props Stands in for them in a Quiet game. */
export function ShowGrades({ grades }) {
  return (
    <Button icon="eye" act={() => grades.show()}>
      Show the grades
    </Button>
  );
}

/** @param {{totals?: Sums, opponent: string, failure?: Failure}} props */
export function Totals({ totals, opponent, failure }) {
  const waiting = failure ? tellWait(failure) : "The coach is going over your moves…";
  const meaning =
    "Points lost is what your errors cost. Luck is what the deal and the stock gave beyond the average. Both are a model’s estimates.";
  return (
    <div class="totals" role="status">
      <div class="figures three" aria-hidden={!totals}>
        <Figure
          value={lost(totals?.points_lost ?? null)}
          label={totals?.hands ? "Points lost a hand" : "Points lost"}
        />
        <Figure value={totals ? signed(totals.luck.you) : "–"} label="Your luck" />
        <Figure value={totals ? signed(totals.luck.opponent) : "–"} label={`${opponent}’s luck`} />
      </div>
      {totals && <Scale value={totals.points_lost} scale={totals.points_lost_scale} />}
      <p class="note">{totals ? withTerms(meaning) : waiting}</p>
    </div>
  );
}

/** @param {{study: Study, step?: number}} props With a step to point out, the chart is a small one without labels. */
export function PointsChart({ study, step }) {
  const points = courseOf(study);
  const heights = points.map(({ y }) => y / TICK_POINTS);
  const low = Math.min(-1, Math.floor(Math.min(...heights))) * TICK_POINTS;
  const high = Math.max(1, Math.ceil(Math.max(...heights))) * TICK_POINTS;
  const errors = points.flatMap(({ x, y, error }) =>
    error ? { x, y, kind: error.grade, text: SIGNS[error.grade] } : [],
  );
  const chart = { points, ticks: [low, 0, high], base: 0 };
  if (step !== undefined) return <Chart {...chart} marks={[{ x: step, y: 0, kind: "current" }, ...errors]} />;
  return <Chart {...chart} marks={errors} label={(tick) => signed(tick, 0)} />;
}
