// Points lost, kinds of error and past matches, in words.

/** @import { Choice, Opponent, Schemas } from "../types.js" */
import { addressOf } from "../match-number.js";
import { capitalised, counted, matchName, opponentName } from "./labels.js";
import { withKind } from "./names.js";

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];

/** @param {number | null} points */
export function lost(points) {
  return points === null ? "–" : points.toFixed(1);
}

/** @param {number} share From 0 to 1. Only a certainty is called 0% or 100%. */
export function chance(share, decimals = 0) {
  const [percent, step] = [(share * 100).toFixed(decimals), 10 ** -decimals];
  if (Number(percent) === 0 && share > 0) return `<${step}%`;
  return Number(percent) === 100 && share < 1 ? `>${100 - step}%` : `${percent}%`;
}

/** @param {string} kind An id, which a later release may add to. */
export function kindName(kind) {
  return kind === "high_cards" ? "High cards kept too long" : capitalised(kind.replaceAll("_", " "));
}

/**
 * The computer's players, weakest first.
 * @param {Record<string, number>} scale What each loses in a hand.
 */
export function rungsOf(scale) {
  return Object.entries(scale)
    .map(([id, points]) => ({ name: capitalised(id), points }))
    .sort((a, b) => b.points - a.points);
}

/** @param {Pick<Schemas["Weaknesses"], "points_lost" | "hands" | "outdated">} weaknesses */
export function tellPointsLost({ points_lost, hands, outdated }) {
  const over = hands === 1 ? "in your one hand" : `a hand, over your last ${hands}`;
  const earlier = outdated > 0 ? `, with ${counted(outdated, "hand")} as an earlier coach graded them` : "";
  return `The coach estimates that errors cost you ${lost(points_lost)} points ${over}${earlier}.`;
}

/** @param {string} moment With its time of day, and its year if that isn't this one. */
export function momentName(moment) {
  const date = new Date(moment);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString("en", { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/**
 * @param {Opponent[]} opponents
 * @param {string | null} id Null in a position that names nobody.
 */
export function facedName(opponents, id) {
  return id ? opponentName(opponents, id) : "Opponent";
}

/**
 * @param {Opponent[]} opponents
 * @param {Pick<Schemas["PastMatch"], "opponent" | "opponent_name" | "opponent_kind">} match
 */
export function rivalName(opponents, { opponent, opponent_name, opponent_kind }) {
  return opponent === "friend" ? withKind(opponent_name ?? "Friend", opponent_kind) : opponentName(opponents, opponent);
}

/** @param {Schemas["PastMatch"]} match */
export function resultName({ result, forfeit, awaits_you, opponent }) {
  if (result === "live") return opponent !== "friend" ? "In play" : awaits_you ? "Your turn" : "Their turn";
  if (forfeit === "resigned") return result === "won" ? "They resigned" : "Resigned";
  return capitalised(result) + (forfeit ? " on time" : "");
}

/**
 * A finished Numbered match in a line to paste. It gives nothing of the deals away.
 * @param {Opponent[]} opponents
 * @param {Pick<Schemas["PastMatch"], "opponent" | "number" | "score" | "assisted" | "hands_played" | "points_lost">} match
 * @param {string} origin
 */
export function shareLine(opponents, { opponent, number, score, assisted, hands_played, points_lost }, origin) {
  /** @type {Choice} */
  const choice = { opponent, mode: "numbered", number };
  const result = `${score.you > score.opponent ? "won" : "lost"} ${score.you}–${score.opponent}`;
  const facts = [
    `${result} in ${counted(hands_played, "hand")}`,
    points_lost !== null && `${lost(points_lost)} points lost a hand`,
    assisted && "with help",
  ];
  return `Gin Rummy, ${matchName(opponents, choice)}: ${facts.filter(Boolean).join(", ")}. ${origin}${addressOf(choice)}`;
}

/** @param {string} moment A time to come: "in a minute", "in 3 days". */
export function tellWhen(moment, now = Date.now()) {
  const ms = Date.parse(moment) - now;
  const inSome = (/** @type {number} */ count, /** @type {string} */ unit, /** @type {string} */ one) =>
    count > 1 ? `in ${count} ${unit}s` : one;
  if (ms < 0.9 * HOUR_MS) return inSome(Math.round(ms / MINUTE_MS), "minute", "in a minute");
  if (ms < 0.9 * DAY_MS) return inSome(Math.round(ms / HOUR_MS), "hour", "in an hour");
  return inSome(Math.round(ms / DAY_MS), "day", "tomorrow");
}
