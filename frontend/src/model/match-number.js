// Numbered matches: today's number, and the link that opens one.

/** @import { Choice } from "./types.js" */

const LAST_NUMBER = 999_999;
const DAY_ZERO = Date.UTC(2025, 11, 31);
const DAY_MS = 86_400_000;

export const NUMBER_ADVICE = "A match number is a whole number from 1 to 999,999.";

/** @param {Date} now Read by the player's own calendar. */
export function todaysNumber(now) {
  return Math.max(1, (Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) - DAY_ZERO) / DAY_MS);
}

/** @param {string} text As typed: "1,234" will do. */
export function readNumber(text) {
  const digits = text.trim().replace(/[, ](?=\d{3}(\D|$))/g, "");
  const number = /^\d+$/.test(digits) ? Number(digits) : 0;
  return number >= 1 && number <= LAST_NUMBER ? number : null;
}

/**
 * The match that a link names. Links come back from chats and letters in capitals, or with the sentence's full stop.
 * @param {string} search
 * @returns {{number: number | null, opponent: string | undefined} | null} Null if it isn't a link to a match.
 */
export function readLink(search) {
  const query = new URLSearchParams(search.toLowerCase().replaceAll("&amp;", "&"));
  const word = (/** @type {string} */ name) => query.get(name)?.replace(/[^\p{L}\p{N}]+$/u, "");
  if (!query.has("match")) return null;
  return { number: readNumber(word("match") ?? ""), opponent: word("opponent")?.trim() || undefined };
}

/** @param {Choice} match */
export function addressOf({ mode, number, opponent }) {
  return mode === "numbered" ? `/?${new URLSearchParams({ match: String(number), opponent })}` : "/";
}
