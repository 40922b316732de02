// What the line under the piles, and the live region, say at each step of a replay.

/**
 * @import { Attempt, Replay } from "../../model/study.js"
 * @import { Decision } from "../../model/types.js"
 */
import { decisionAt, isSettled, replayedPosition } from "../../model/study.js";
import { written } from "../../model/words/cards.js";
import { moveAdvice, moveName } from "../../model/words/coach.js";
import { tellMoves, tellResult } from "../../model/words/narration.js";

/** @typedef {{said: string, prompt: string, graded?: Pick<Decision, "grade" | "loss">}} Telling */

/**
 * @param {Replay} replay
 * @param {string} opponent
 * @returns {Telling}
 */
export function tellReplay(replay, opponent) {
  const { review, step, showsCards, attempt } = replay;
  const retried = attempt && decisionAt(replay, step);
  if (retried) return tellAttempt(attempt, retried, opponent);
  if (step === 0)
    return { said: `Hand ${review.number} is dealt.`, prompt: "Step through it, or pick a point on the chart." };

  const said = tellMoves(replayedPosition(replay).moves.slice(-1), opponent);
  const graded = decisionAt(replay, step - 1);
  // The opponent's reasons name its cards.
  const reason = graded?.reason ?? (showsCards ? review.moves[step - 1].reason : null);
  const result = step === review.moves.length && tellResult(review, opponent);
  return { said, graded, prompt: [reason, result].filter(Boolean).join(" ") };
}

/**
 * @param {Attempt} attempt
 * @param {Decision} decision
 * @param {string} opponent
 * @returns {Telling}
 */
function tellAttempt(attempt, { played, options, reason, position: { known_cards } }, opponent) {
  const { tried, isShown } = attempt;
  const taken = known_cards.length ? ` ${opponent} has picked up ${known_cards.map(written).join(" ")}.` : "";
  if (!tried) return { said: `Here you chose to ${moveAdvice(played)}.`, prompt: `Find a better move.${taken}` };
  // An error's sentence names the best move, so it is held back.
  if (!isSettled(attempt))
    return { said: `${moveName(tried.move)}?`, graded: tried, prompt: `There is better: try another move.${taken}` };
  const verdict = isShown ? "The answer" : "Well found";
  // The error's own sentence says why the best move beats the one that was played.
  const prompt = tried === options[0] ? reason : tried.reason;
  return { said: `${verdict}: ${moveAdvice(tried.move)}.`, graded: tried, prompt };
}
