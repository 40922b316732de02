import { ring } from "./shapes.js";
import { svg } from "./svg.js";

/** @type {Record<string, string>} */
const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  sort: "M4 6h9M4 12h6M4 18h3M17 6v13l-3-3m3 3 3-3",
  check: "M5 13l4 4L19 7",
  settings: `M4 7h2m5 0h9M4 17h9m5 0h2${ring(8.5, 7, 2.5)}${ring(15.5, 17, 2.5)}`,
  rules: "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
  records: "M7 4h10v5A5 5 0 0 1 7 9zM7 6H4q0 5 4 6m9-6h3q0 5-4 6m-4 2v6m-4 0h8",
  saves: "M6 4h12v16l-6-4-6 4z",
  restart: "M19.5 15a8 8 0 1 1-.5-7M20 3v5h-5",
  share: `M8 11l7-4M8 13l7 4${ring(5.5, 12, 2.5)}${ring(17.5, 6, 2.5)}${ring(17.5, 18, 2.5)}`,
  download: "M4 16v4h16v-4M12 4v11l-4-4m4 4 4-4",
  upload: "M4 16v4h16v-4M12 15V4L8 8m4-4 4 4",
  offline: "M4 4l16 16m-2-2H7a4.5 4.5 0 0 1-1-9l2-1m3-2.5q6-1 7 5.5 4 1 3 5",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  undo: "M8 5 4 9l4 4M4 9h11a5 5 0 0 1 0 10h-5",
  tracker: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 3 2 3 4-6",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-6",
  eye: `M2 12C7 3 17 3 22 12 17 21 7 21 2 12${ring(12, 12, 3)}`,
  "step-forward": "M6 6v12l9-6zm12 0v12",
  "step-back": "M18 6v12l-9-6zM6 6v12",
  lock: "M5 11h14v9H5zm3 0V8a4 4 0 0 1 8 0v3",
  cards: "M9 3h11v15H9zm0 3L3 8l4 13 9-3",
  shield: "M12 3l8 3q0 12-8 15Q4 18 4 6zm-3 9 2 2 4-5",
  scoresheet: "M5 3h14v18H5zm3 5h8m-4 0v9m-4-5h1m6 0h1m-8 4h1",
  warning: "M12 4l9 16H3zm0 6v4m0 3v.1",
  plus: "M12 5v14M5 12h14",
  clock: `M12 7v5l3 2${ring(12, 12, 9)}`,
};

/** Icons that also go by what they picture. @type {Record<string, string>} */
const ALIASES = { "chevron-right": "forward", trophy: "records", book: "rules" };

/** A line icon in the current colour. @param {string} name */
export function icon(name) {
  const path = ICONS[ALIASES[name] ?? name];
  if (!path) throw new RangeError(`No icon is named "${name}".`);
  return svg("icon", "0 0 24 24", `<path d="${path}"/>`);
}
