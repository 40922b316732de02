// A line over evenly spaced values. It is only a picture: whoever shows one also gives its figures as text.

/** @import { ComponentChildren } from "preact" */
import { classes } from "./controls.jsx";

/** As a share of the chart's height: any nearer, and two labels would touch. */
const LABEL_ROOM = 16;

/**
 * @param {object} props
 * @param {number[]} props.values
 * @param {number[]} props.ticks The heights to rule, lowest first. The first and last are the chart's edges.
 * @param {number} props.base The height from which the line is shaded.
 * @param {(tick: number) => string} [props.label]
 * @param {{index: number, kind: string, text?: string}[]} props.marks
 */
export function Chart({ values, ticks, base, label, marks }) {
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const x = (/** @type {number} */ index) => (values.length > 1 ? (100 * index) / (values.length - 1) : 50);
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
  const line = values.map((value, index) => `${x(index)} ${y(value)}`).join("L");
  const hasRoom = (/** @type {number} */ tick) => tick === base || Math.abs(y(tick) - y(base)) >= LABEL_ROOM;
  return (
    <div class={classes("chart", label && "labelled")} aria-hidden="true">
      {ticks.map((tick) => (
        <span class={classes("tick", tick === base && "base")} style={{ top: `${y(tick)}%` }}>
          {hasRoom(tick) && label?.(tick)}
        </span>
      ))}
      <svg class="plot" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="chart-area" d={`M${x(0)} ${y(base)}L${line}V${y(base)}z`} />
        <path class="chart-line" d={`M${line}`} />
      </svg>
      {marks.map(({ index, kind, text }) => (
        <span class={`point ${kind}`} style={{ "--x": `${x(index)}%`, "--y": `${y(values[index])}%` }}>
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
