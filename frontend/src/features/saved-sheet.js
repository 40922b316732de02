/**
 * @import { Save } from "../data/types.js"
 * @import { Schemas } from "../model/types.js"
 */
import { hasEnded } from "../data/index.js";

/**
 * Sums up a save as the server sums up a match, but with nothing from the coach.
 * @type {(save: Save) => Schemas["ScoreSheet"]}
 */
export function sheetOf({ match, state }) {
  const undecided = hasEnded(match) || state === "lost" ? "abandoned" : "live";
  return {
    ...match,
    result: match.winner ? (match.winner === "you" ? "won" : "lost") : undecided,
    awaits_you: match.turn !== "opponent" && match.asked_by !== "you",
    finished_at: null,
    hands_played: match.hands.length,
    hands_analysed: 0,
    points_lost: null,
    hands: [],
    worst_moves: [],
  };
}
