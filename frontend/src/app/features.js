// Every feature. Its name is also its address, `/#/name`, and `places` lists it in Menu, in Help, in the
// lobby, or at the start beside Play.

/**
 * @import { Shell } from "../features/shell.js"
 * @import { IconName } from "../ui/controls.jsx"
 */
import * as lobby from "../features/lobby/index.jsx";
import * as menu from "../features/menu/index.jsx";
import * as play from "../features/play/index.jsx";

/** @typedef {{label: string, icon: IconName, places: string}} Listing */
/** @typedef {Listing & {name: keyof Features}} Entry */

/**
 * @template Feature
 * @param {() => Promise<{create: (shell: Shell) => Feature}> | {create: (shell: Shell) => Feature}} load
 * @param {[label: string, icon: IconName, places: string] | []} listing
 */
function feature(load, ...[label, icon, places]) {
  return { load, listing: label && icon && places ? { label, icon, places } : null };
}

/** In the order of Menu, and of fetching ahead: what a match needs comes first. */
export const FEATURES = {
  play: feature(() => play),
  menu: feature(() => menu),
  lobby: feature(() => lobby, "Play", "play", "menu"),
  home: feature(() => import("../features/home/index.jsx")),
  review: feature(() => import("../features/review/index.jsx")),
  coach: feature(() => import("../features/coach/index.jsx")),
  replay: feature(() => import("../features/replay/index.jsx")),
  evidence: feature(() => import("../features/evidence/index.jsx")),
  result: feature(() => import("../features/result/index.jsx")),
  "score-sheet": feature(() => import("../features/score-sheet/index.jsx")),
  "check-deal": feature(() => import("../features/check-deal/index.jsx")),
  friend: feature(() => import("../features/friend/index.jsx"), "Friends", "friend", "menu lobby"),
  games: feature(() => import("../features/games/index.jsx"), "My games", "cards", "menu"),
  improve: feature(() => import("../features/improve/index.jsx"), "Improve", "chart", "menu lobby"),
  progress: feature(() => import("../features/progress/index.jsx")),
  drills: feature(() => import("../features/drills/index.jsx")),
  course: feature(() => import("../features/course/index.jsx")),
  board: feature(() => import("../features/board/index.jsx")),
  link: feature(() => import("../features/link/index.jsx")),
  glossary: feature(() => import("../features/glossary/index.jsx")),
  help: feature(() => import("../features/menu/help.jsx"), "Help", "learn", "menu"),
  learn: feature(() => import("../features/learn/index.jsx"), "Learn to play", "learn", "help start"),
  watch: feature(() => import("../features/learn/watch.jsx"), "Watch how to play", "play", "help lobby"),
  rules: feature(() => import("../features/rules/index.jsx"), "Rules", "rules", "help lobby"),
  offline: feature(() => import("../features/offline/index.jsx")),
  you: feature(() => import("../features/you/index.jsx")),
  settings: feature(() => import("../features/settings/index.jsx"), "Settings", "settings", "menu"),
};

/** Addresses that players may have kept, and the features that they lead to. */
export const OTHER_ADDRESSES = new Map([
  ["history", "games"],
  ["study", "improve"],
  ["weaknesses", "progress"],
]);

/** @typedef {{[Name in keyof typeof FEATURES]: ReturnType<Awaited<ReturnType<(typeof FEATURES)[Name]["load"]>>["create"]>}} Features */
