// Short names for times, counts, opponents and matches.

/** @import { Choice, Opponent } from "../types.js" */

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  const twoDigits = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  return hours ? `${hours}:${twoDigits(minutes)}:${twoDigits(seconds)}` : `${minutes}:${twoDigits(seconds)}`;
}

/** @param {number | string} moment */
export function dayName(moment) {
  return new Date(moment).toLocaleDateString("en", { day: "numeric", month: "short" });
}

/**
 * @param {Opponent[]} opponents
 * @param {string} id
 */
export function opponentName(opponents, id) {
  return opponents.find((opponent) => opponent.id === id)?.name ?? capitalised(id);
}

/** @param {Choice} match */
export function modeName({ mode, number }) {
  return mode === "numbered" ? `Match ${number}` : capitalised(mode);
}

/**
 * @param {Opponent[]} opponents
 * @param {Choice} match
 */
export function matchName(opponents, match) {
  return `${modeName(match)} against ${opponentName(opponents, match.opponent)}`;
}

/** @param {number} count */
export function matchCount(count) {
  return `${count} ${count === 1 ? "match" : "matches"}`;
}
