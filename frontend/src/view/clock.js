/** @import { Save } from "../data/types.js" */
import { elapsedMs } from "../data/index.js";
import { clockTime } from "../words/labels.js";
import { h } from "./vdom.js";

/** @param {Save} save */
export function clockView(save) {
  return h("span.clock", { role: "timer", "aria-label": "Match time" }, clockTime(elapsedMs(save)));
}
