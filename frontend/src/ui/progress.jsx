// Where a player stands among the opponents, bars, trends, and the wait for analyses.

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

/** @typedef {{figure: string, value: number}} Standing `value` is from 0 to 1, and higher is stronger. */

/**
 * The player among the computer's players, from weakest to strongest.
 * @param {object} props
 * @param {string} props.title What the figures are.
 * @param {Standing} props.you
 * @param {(Standing & {name: string})[]} props.rungs Weakest first.
 * @param {[number, number]} [props.range] The values between which the player probably is.
 */
export function Ladder({ title, you, rungs, range }) {
  const stops = [0, ...rungs.map(({ value }) => value), 1];
  const places = [0, ...rungs.map((_, at) => FIRST_RUNG + ((LAST_RUNG - FIRST_RUNG) * at) / (rungs.length - 1)), 100];
  const placeOf = (/** @type {number} */ value) => {
    const to = stops.findIndex((stop, at) => at > 0 && stop >= value);
    return places[to - 1] + ((places[to] - places[to - 1]) * (value - stops[to - 1])) / (stops[to] - stops[to - 1]);
  };
  const others = rungs.map(({ name, figure }) => `${name} ${figure}`).join(", ");
  return (
    <div class="scale" role="img" aria-label={`${title}: you ${you.figure}, ${others}.`}>
      <span class="track" />
      {range && <span class="range" style={{ left: `${placeOf(range[0])}%`, right: `${100 - placeOf(range[1])}%` }} />}
      {rungs.map(({ name, figure }, at) => (
        <span class="rung" style={{ left: `${places[at + 1]}%` }}>
          {name} <b>{figure}</b>
        </span>
      ))}
      <span class="you" style={{ "--place": `${placeOf(you.value)}%` }}>
        <span>You</span>
      </span>
    </div>
  );
}

/** @param {{value: number, scale: Record<string, number>}} props Points lost a hand, beside each opponent's. */
export function Scale({ value, scale }) {
  // From 0 for an endless loss to 1 for none.
  const standing = (/** @type {number} */ points) => ({ figure: lost(points), value: 1 / (1 + points / TICK_POINTS) });
  const rungs = rungsOf(scale).map(({ name, points }) => ({ name, ...standing(points) }));
  return <Ladder title="Points lost a hand" you={standing(value)} rungs={rungs} />;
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
