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
/** After this long the browser's own copy answers, and the server's is taken in when it comes. */
const PATIENCE_MS = 1500;
/** @type {Lessons} */
const NONE = { chapters: [], positions: [] };

/** @param {Game} game Gives the first chapter that isn't done, or null once the course is finished. */
export async function nextLesson(game) {
  const { chapters } = await readLessons(game);
  const left = CHAPTERS.filter(({ id }) => !chapters.includes(id));
  const of = CHAPTERS.length;
  return left.length ? { title: left[0].title, address: `/course/${left[0].id}`, done: of - left.length, of } : null;
}

/** @param {Game} game */
export async function isTodaysPositionDone(game) {
  return (await readLessons(game)).positions.includes(todaysNumber(new Date()));
}

/** @type {(game: Game) => Lessons} Gives what this browser knows, once `readLessons` has been called. */
export function knownLessons({ store }) {
  return store.peek("lessons") ?? NONE;
}

/** @param {Game} game Catches up with the player's other devices if it can. A visitor stays one. */
export async function readLessons(game) {
  const { store, player, api, tasks, platform } = game;
  await store.load("lessons");
  if (player.token() && api.online) {
    const late = new Promise((resume) => platform.setTimeout(() => resume(null), PATIENCE_MS));
    await Promise.race([tasks.run("lessons", () => exchange(game)), late]);
  }
  return knownLessons(game);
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
