// The page's one state. Input calls an action, the action calls `update`, and the page is rendered from the result.

/**
 * @import { Replay } from "./coach/study.js"
 * @import { Analysis, Leaderboard, Match, MoveOption, Result, Snapshot, Statistics } from "./data/types.js"
 * @import { Demo } from "./actions/demo.js"
 * @import { DealReport } from "./deal-check.js"
 * @import { Settings } from "./settings.js"
 * @import { Box } from "./table/geometry.js"
 */
import { replayedPosition } from "./coach/study.js";
import { openGame } from "./data/index.js";
import { todaysNumber } from "./match-number.js";
import { DEFAULT_SETTINGS } from "./settings.js";

/** @typedef {{title: string, text: string, verb: string, onConfirm: () => void}} Question */

/**
 * An open panel, with what it alone needs to remember. Its `message` reports on the last thing tried there.
 * @typedef {{message?: string} & (
 *   | {name: "menu" | "new-match" | "saved" | "rules" | "settings" | "score-sheet"}
 *   | {name: "coach", isThinking?: boolean}
 *   | {name: "confirm", question: Question}
 *   | {name: "declare", discard: string, chosen: number}
 *   | {name: "review", number: number, retried?: number}
 *   | {name: "result", nameDeclined?: boolean}
 *   | {name: "records", opponent: string, board?: Leaderboard}
 *   | {name: "statistics", opponent: string, results?: Record<string, Statistics>}
 *   | {name: "check-deal", report?: DealReport}
 * )} Panel
 */

/**
 * @template {Panel["name"]} Name
 * @typedef {Panel & {name: Name}} PanelNamed
 */

/**
 * @typedef {object} State
 * @property {Snapshot} game The saves, the match at the table and the connection.
 * @property {Settings} settings
 * @property {{opponent: string, mode: Match["mode"], number: string}} draft The next match, as chosen so far.
 * @property {"link" | "choice" | null} opening What a match is being opened from, while the server is asked for it.
 * @property {number} shownMoves How many of the hand's moves the table has shown.
 * @property {string | null} selected
 * @property {string | null} tabStop The card of the hand that Tab leads to.
 * @property {string | null} remark Why the last thing tried at the table can't be done.
 * @property {string | null} warning A notice of the page's own, beside those of the game.
 * @property {{count: number, text: string}} announcement For the live region.
 * @property {Panel[]} panels The last is on top.
 * @property {Demo | null} demo
 * @property {Record<number, Result<Analysis>>} analyses The coach's answers for the table's match, by hand number.
 * @property {MoveOption[] | null} hint The best moves, until the match moves on.
 * @property {Replay | null} replay Takes the table's place.
 * @property {Box} handBox
 */

/** Owns `state.game`: actions send it commands, and its snapshots come back through `update`. */
export const game = openGame();

/** @type {Readonly<State>} */
export let state = {
  game: game.snapshot,
  settings: DEFAULT_SETTINGS,
  draft: { opponent: "careful", mode: "ranked", number: String(todaysNumber(new Date())) },
  opening: null,
  shownMoves: Number.POSITIVE_INFINITY,
  selected: null,
  tabStop: null,
  remark: null,
  warning: null,
  announcement: { count: 0, text: "" },
  panels: [],
  demo: null,
  analyses: {},
  hint: null,
  replay: null,
  handBox: { width: 0, height: 0, rem: 16 },
};

/** @type {((state: State) => void)[]} */
const listeners = [];
let isNotifying = false;

/** @param {Snapshot} snapshot Whether its move is held up, rather than just on its way. */
export function isMoveWaiting({ notices }) {
  return notices.some((notice) => notice.code === "move_waiting");
}

/** @param {State} current The position that the player's hand and moves belong to: a replay's, or else the match. */
export function positionAtTable({ replay, game: { table } }) {
  return replay ? replayedPosition(replay) : table?.match;
}

/** @param {State} current The hint for the position at the table, if one was given. */
export function currentHint({ hint, replay, game: { table } }) {
  return replay || table?.outbox ? null : hint;
}

/** @param {(state: State) => void} listener Called once after each burst of updates. */
export function subscribe(listener) {
  listeners.push(listener);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  if (isNotifying) return;
  isNotifying = true;
  queueMicrotask(() => {
    isNotifying = false;
    for (const listener of listeners) listener(state);
  });
}
