// A line through points. It is only a picture: whoever shows one also gives its figures as text.

/** @import { ComponentChildren } from "preact" */
import "./chart.css";
import { classes } from "./controls.jsx";

/** As a share of the chart's height: any nearer, and two labels would touch. */
const LABEL_ROOM = 18;

/** @typedef {{x: number, y: number}} Point `x` counts from 0. */

/**
 * @param {object} props
 * @param {Point[]} props.points From left to right.
 * @param {number[]} props.ticks The heights to rule, lowest first. The first and last are the chart's edges.
 * @param {number} props.base The height from which the line is shaded.
 * @param {(tick: number) => string} [props.label]
 * @param {(Point & {kind: string, text?: string})[]} props.marks
 */
export function Chart({ points, ticks, base, label, marks }) {
  const [low, high, last] = [ticks[0], ticks[ticks.length - 1], points[points.length - 1].x];
  const across = (/** @type {number} */ x) => (last ? (100 * x) / last : 50);
  const down = (/** @type {number} */ y) => (100 * (high - y)) / (high - low);
  const line = points.map(({ x, y }) => `${across(x)} ${down(y)}`).join("L");
  const areApart = (/** @type {number} */ a, /** @type {number} */ b) => Math.abs(down(a) - down(b)) >= LABEL_ROOM;
  return (
    <div class={classes("chart", label && "labelled")} aria-hidden="true">
      {ticks.map((tick) => (
        <span class={classes("tick", tick === base && "base")} style={{ top: `${down(tick)}%` }}>
          {(tick === base || areApart(tick, base)) && label?.(tick)}
        </span>
      ))}
      <svg class="plot" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="chart-area" d={`M${across(0)} ${down(base)}L${line}V${down(base)}z`} />
        <path class="chart-line" d={`M${line}`} />
      </svg>
      {marks.map(({ x, y, kind, text }) => (
        <span class={`point ${kind}`} style={{ "--x": `${across(x)}%`, "--y": `${down(y)}%` }}>
          {text}
        </span>
      ))}
    </div>
  );
}

/**
 * A chart under its title, with the same figures as a table that unfolds.
 * @param {{title: ComponentChildren, ends: string[], table: ComponentChildren, children: ComponentChildren}} props
 *   `ends` says what the first and last values are.
 */
export function ChartFigure({ title, ends, table, children }) {
  return (
    <figure class="charted">
      <figcaption>{title}</figcaption>
      {children}
      <p class="ends" aria-hidden="true">
        {ends.map((end) => (
          <span>{end}</span>
        ))}
      </p>
      <details>
        <summary>The chart as a table</summary>
        {table}
      </details>
    </figure>
  );
}
