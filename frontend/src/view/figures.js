// Numbers on show: a large figure over its label, and a table.

/** @import { Child } from "./vdom.js" */
import { h } from "./vdom.js";

/**
 * @param {Child} value
 * @param {string} label
 */
export function figure(value, label) {
  return h("p.figure", null, h("strong", null, value), " ", h("span", null, label));
}

/**
 * @param {string} caption
 * @param {string[]} columns
 * @param {Child[][]} rows
 */
export function dataTable(caption, columns, rows) {
  const heading = (/** @type {string} */ column) => h("th", { scope: "col" }, column);
  const cell = (/** @type {Child} */ content) => h("td", null, content);
  return h(
    "table",
    null,
    h("caption", null, caption),
    h("thead", null, h("tr", null, columns.map(heading))),
    h(
      "tbody",
      null,
      rows.map((cells) => h("tr", null, cells.map(cell))),
    ),
  );
}
