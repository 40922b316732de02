// Points lost: where a player stands, what it goes on, and how it has moved.

/** @import { ComponentChildren } from "preact" */
import "./progress.css";
import { counted } from "../model/words/labels.js";
import { lost, rungsOf } from "../model/words/study.js";
import { Chart, ChartFigure } from "./chart.jsx";
import { DataTable } from "./figures.jsx";

/** In percent of the scale. The computer's players stand evenly between these, so that their names never touch. */
const [FIRST_RUNG, LAST_RUNG] = [22, 88];
const TICK_POINTS = 10;
const MOST_DOTS = 40;
const MOST_PENDING = 1000;

/** @param {{value: number, scale: Record<string, number>}} props Points lost a hand, beside each opponent's. */
export function Scale({ value, scale }) {
  const rungs = rungsOf(scale).map((rung, index, all) => ({
    ...rung,
    place: FIRST_RUNG + ((LAST_RUNG - FIRST_RUNG) * index) / (all.length - 1),
  }));
  const others = rungs.map(({ name, points }) => `${name} ${lost(points)}`).join(", ");
  return (
    <div class="scale" role="img" aria-label={`Points lost a hand: you ${lost(value)}, ${others}.`}>
      <span class="track" />
      {rungs.map(({ name, points, place }) => (
        <span class="rung" style={{ left: `${place}%` }}>
          {name} <b>{lost(points)}</b>
        </span>
      ))}
      <span class="you" style={{ "--place": `${placeOf(value, rungs)}%` }}>
        <span>You</span>
      </span>
    </div>
  );
}

/**
 * @param {number} value
 * @param {{points: number, place: number}[]} rungs
 */
function placeOf(value, rungs) {
  if (value >= rungs[0].points) return (FIRST_RUNG * rungs[0].points) / value;
  const stops = [...rungs, { points: 0, place: 100 }];
  const next = stops.findIndex(({ points }) => points <= value);
  const [from, to] = [stops[next - 1], stops[next]];
  return from.place + ((to.place - from.place) * (from.points - value)) / (from.points - to.points);
}

/** @param {{value: number, most: number}} props A picture of the figure beside it. */
export function Bar({ value, most }) {
  return (
    <span class="bar" aria-hidden="true">
      <i style={{ width: `${most ? (100 * value) / most : 0}%` }} />
    </span>
  );
}

/**
 * @param {object} props
 * @param {ComponentChildren} props.title
 * @param {{when: string, hands: number, points: number, isAssisted?: boolean}[]} props.runs Of hands, oldest first.
 */
export function Trend({ title, runs }) {
  const points = runs.map((run, x) => ({ x, y: run.points, kind: run.isAssisted ? "dot assisted" : "dot" }));
  const high = Math.max(1, Math.ceil(Math.max(...points.map(({ y }) => y)) / TICK_POINTS)) * TICK_POINTS;
  const rows = runs.map((run) => [`${run.when}${run.isAssisted ? ", with help" : ""}`, run.hands, lost(run.points)]);
  const table = <DataTable caption="Oldest first" columns={["Day", "Hands", "Points lost a hand"]} rows={rows} />;
  const marks = points.length <= MOST_DOTS ? points : [];
  return (
    <ChartFigure title={title} ends={runs.length > 1 ? [runs[0].when, "Latest"] : [runs[0].when]} table={table}>
      <Chart points={points} ticks={[0, high / 2, high]} base={0} label={String} marks={marks} />
    </ChartFigure>
  );
}

/** @param {{done: number, pending: number}} props The coach's way through the hands that have no analysis yet. */
export function CatchingUp({ done, pending }) {
  if (pending === 0) return null;
  const left = pending >= MOST_PENDING ? "1,000 hands or more" : counted(pending, "hand");
  const label = `The coach is going over your play: ${left} to go.`;
  return (
    <div class="catching-up" role="progressbar" aria-label={label} aria-valuemax={done + pending} aria-valuenow={done}>
      <small>{label}</small>
      <Bar value={done} most={done + pending} />
    </div>
  );
}
