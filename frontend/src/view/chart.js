// A line over evenly spaced values. It is only a picture: whoever shows one also gives its figures as text.

/** @import { Child } from "./vdom.js" */
import { svg } from "../art/svg.js";
import { drawn, h } from "./vdom.js";

/**
 * @param {object} chart
 * @param {number[]} chart.values
 * @param {number[]} chart.ticks The heights to rule, lowest first. The first and last are the chart's edges.
 * @param {number} chart.base The height from which the line is shaded.
 * @param {(tick: number) => string} [chart.label]
 * @param {{index: number, kind: string, text?: string}[]} chart.marks
 */
export function chartView({ values, ticks, base, label, marks }) {
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const x = (/** @type {number} */ index) => (values.length > 1 ? (100 * index) / (values.length - 1) : 50);
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
  const line = values.map((value, index) => `${x(index)} ${y(value)}`).join("L");
  const area = `M${x(0)} ${y(base)}L${line}V${y(base)}z`;
  const markup = `<path class="chart-area" d="${area}"/><path class="chart-line" d="M${line}"/>`;
  return h(
    "div.chart",
    { "aria-hidden": true, class: label && "labelled" },
    ticks.map((tick) =>
      h("span.tick", { class: tick === base && "base", style: { top: `${y(tick)}%` } }, label?.(tick)),
    ),
    drawn(markup, () => stretched(markup)),
    marks.map(({ index, kind, text }) =>
      h("span.point", { class: kind, style: { "--x": `${x(index)}%`, "--y": `${y(values[index])}%` } }, text),
    ),
  );
}

/** @param {string} markup */
function stretched(markup) {
  const picture = svg("plot", "0 0 100 100", markup);
  picture.setAttribute("preserveAspectRatio", "none");
  return picture;
}

/**
 * A chart under its title, with the same figures as a table that unfolds.
 * @param {Child} title
 * @param {Child} chart
 * @param {string[]} ends What the first and last values are.
 * @param {Child} table
 */
export function chartFigure(title, chart, ends, table) {
  return h(
    "figure.charted",
    null,
    h("figcaption", null, title),
    chart,
    h(
      "p.ends",
      { "aria-hidden": true },
      ends.map((end) => h("span", null, end)),
    ),
    h("details", null, h("summary", null, "The chart as a table"), table),
  );
}
