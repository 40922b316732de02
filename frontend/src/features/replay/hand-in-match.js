/**
 * @import { Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { isContested } from "../../data/index.js";
import { rivalName } from "../../model/words/study.js";

/**
 * What a replay needs to know of the match around its hand.
 * @typedef {object} HandInMatch
 * @property {string} opponent The name.
 * @property {string | null} computer The opponent's id. Null for a friend.
 * @property {{you: number, opponent: number}} score Before the hand.
 * @property {boolean} isContested The board could help in a live match.
 */

/**
 * @param {Shell} shell
 * @param {string} path The match's place in the API.
 * @param {number} number
 * @returns {Promise<Result<HandInMatch>>}
 */
export async function handInMatch({ game, router }, path, number) {
  const found = await game.matches.find(path);
  if (!found.ok) return found;
  const match = found.value;
  const score = { you: 0, opponent: 0 };
  for (const hand of match.hands) if (hand.winner && hand.number < number) score[hand.winner] += hand.points;
  const opponent = rivalName(game.snapshot.opponents, match);
  const computer = match.mode === "friend" ? null : match.opponent;
  return { ok: true, value: { opponent, computer, score, isContested: router.isInContest || isContested(match) } };
}
