// What the player has finished of the course, and of the days' positions. This browser and the server each keep it,
// and it only ever grows, so the two are brought into step by adding each to the other.

/**
 * @import { Game } from "../data/index.js"
 * @import { Schemas } from "../model/types.js"
 */
import { todaysNumber } from "../model/match-number.js";

/** @typedef {Schemas["Lessons"]} Lessons */

/** In order, each with the kinds of error that it cures. */
export const CHAPTERS = [
  { id: "outs", title: "Counting outs", kinds: ["lost_outs", "high_cards", "broken_meld", "judgement"] },
  { id: "upcard", title: "The upcard", kinds: ["missed_upcard", "needless_upcard"] },
  { id: "safety", title: "Safe discards", kinds: ["unsafe_discard"] },
  { id: "knocking", title: "When to knock", kinds: ["missed_gin", "missed_knock", "hasty_knock", "poor_declaration"] },
  { id: "score", title: "Playing to the score", kinds: [] },
];

const PATH = "/players/me/lessons";
const DAYS_KEPT = 30;
/** @type {Lessons} */
const NONE = { chapters: [], positions: [] };

/** @param {Game} game Gives the first chapter that isn't done, or null once the course is finished. */
export function nextLesson(game) {
  const next = CHAPTERS.find(({ id }) => !knownLessons(game).chapters.includes(id));
  return next ? { title: next.title, address: `/course/${next.id}` } : null;
}

/** @param {Game} game */
export function isTodaysPositionDone(game) {
  return knownLessons(game).positions.includes(todaysNumber(new Date()));
}

/** @type {(game: Game) => Lessons} Gives what this browser knows, once `readLessons` has been called. */
export function knownLessons({ store }) {
  return store.peek("lessons") ?? NONE;
}

/** @param {Game} game Reads this browser's copy, and then catches up with the other devices. A visitor stays one. */
export async function readLessons(game) {
  const { store, player, api, tasks } = game;
  await store.load("lessons");
  if (player.token() && api.online) await tasks.run("lessons", () => exchange(game));
}

/** @type {(game: Game, done: Partial<Lessons>) => Promise<void>} Keeps it here at once, and sends it when it can. */
export async function finishLessons({ store, outbox }, done) {
  await store.update("lessons", (own) => joined(own, done));
  await outbox.post({ method: "POST", path: PATH, body: done });
}

/** @param {Game} game */
async function exchange(game) {
  const reply = await game.player.request("GET", PATH, undefined, { patient: true });
  if (!reply.ok) return;
  const both = await game.store.update("lessons", (own) => joined(own, reply.value));
  const isServerBehind = JSON.stringify(both) !== JSON.stringify(joined(reply.value, NONE));
  if (isServerBehind) await game.player.request("POST", PATH, both, { patient: true });
}

/** @type {(...parts: (Partial<Lessons> | null)[]) => Lessons} */
function joined(...parts) {
  const chapters = new Set(parts.flatMap((part) => part?.chapters ?? []));
  const positions = new Set(parts.flatMap((part) => part?.positions ?? []));
  return { chapters: [...chapters].sort(), positions: [...positions].sort((a, b) => a - b).slice(-DAYS_KEPT) };
}
