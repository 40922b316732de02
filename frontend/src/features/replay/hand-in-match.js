/**
 * @import { Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { hasEnded } from "../../data/index.js";
import { opponentName } from "../../model/words/labels.js";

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
  const { table, opponents } = game.snapshot;
  const isAtTable = table && path === `/matches/${table.match.id}`;
  const found = isAtTable ? { ok: /** @type {const} */ (true), value: table.match } : await game.request("GET", path);
  if (!found.ok) return found;
  const match = found.value;
  const isFriend = path.startsWith("/friend-");
  const opponent = isFriend ? (match.opponent_name ?? "Friend") : opponentName(opponents, match.opponent);
  const isContested = router.isInContest || ((isFriend || match.mode === "ranked") && !hasEnded(match));
  const score = { you: 0, opponent: 0 };
  for (const hand of /** @type {import("../../model/types.js").HandSummary[]} */ (match.hands)) {
    if (hand.winner && hand.number < number) score[hand.winner] += hand.points;
  }
  return { ok: true, value: { opponent, computer: isFriend ? null : match.opponent, score, isContested } };
}
