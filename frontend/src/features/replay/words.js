// What the line under the piles, and the live region, say at each step of a replay.

/**
 * @import { Replay } from "../../model/study.js"
 * @import { Telling } from "../../model/words/attempt.js"
 */
import { decisionAt, replayedPosition } from "../../model/study.js";
import { tellAttempt } from "../../model/words/attempt.js";
import { moveAdvice } from "../../model/words/coach.js";
import { tellMoves, tellResult } from "../../model/words/narration.js";

/**
 * @param {Replay} replay
 * @param {string} opponent
 * @returns {Telling}
 */
export function tellReplay(replay, opponent) {
  const { review, step, showsCards, attempt } = replay;
  const retried = attempt && decisionAt(replay, step);
  if (retried) {
    const { played, options, reason, position } = retried;
    const question = { said: `Here you chose to ${moveAdvice(played)}.`, prompt: "Find a better move." };
    return tellAttempt(attempt, {
      question,
      opponent,
      pickups: position.known_cards,
      best: options[0],
      lesson: reason,
    });
  }
  if (step === 0)
    return { said: `Hand ${review.number} is dealt.`, prompt: "Step through it, or pick a point on the chart." };

  const said = tellMoves(replayedPosition(replay).moves.slice(-1), opponent);
  const graded = decisionAt(replay, step - 1);
  // The opponent's reasons name its cards.
  const reason = graded?.reason ?? (showsCards ? review.moves[step - 1].reason : null);
  const result = step === review.moves.length && tellResult(review, opponent);
  return { said, graded, prompt: [reason, result].filter(Boolean).join(" ") };
}
