// What the table shows at each beat of a hand's end.

/**
 * @import { Position } from "../model/position.js"
 * @import { HandSummary, Review } from "../model/types.js"
 * @import { Beat, Ending, Scene } from "./scene.js"
 */
import { readArrangement } from "../model/arrangement.js";
import { resultOf, unscored } from "../model/position.js";
import { written } from "../model/words/cards.js";
import { counted } from "../model/words/labels.js";
import { seatName, tellLatest, tellMoves } from "../model/words/narration.js";

/**
 * @param {Position} position As it was scored.
 * @param {string} opponent
 * @param {{beat: Beat, review?: Review, laidOff: number}} moment
 * @returns {Partial<Scene>}
 */
export function endingScene(position, opponent, { beat, review, laidOff }) {
  const result = /** @type {HandSummary} */ (resultOf(position));
  const isScored = beat === "score" || beat === "match";
  const shown = isScored ? position : unscored(position);
  const gone = review?.you.layoffs.slice(0, laidOff).map(({ card }) => card) ?? [];
  const story =
    review && laidOff > 0 ? tellLayoffs(review, opponent, laidOff) : tellMoves(position.moves.slice(-1), opponent);
  return {
    position: { ...shown, cards: shown.cards.filter((card) => !gone.includes(card)) },
    arrangement: readArrangement(null),
    selected: null,
    actions: undefined,
    opponentCards: undefined,
    laidOff: undefined,
    said: isScored ? tellLatest(position, opponent) : story,
    prompt: "",
    ending: { review, laidOff, banner: banner(beat, position, result, opponent, review) },
  };
}

/**
 * @param {Review} review
 * @param {string} opponent
 */
export function tellLayoffs(review, opponent, count = Number.POSITIVE_INFINITY) {
  const defender = review.knocker === "you" ? "opponent" : "you";
  const cards = review[defender].layoffs.slice(0, count).map(({ card }) => written(card));
  return cards.length ? `${seatName(defender, opponent)} laid off ${cards.join(" ")}.` : "";
}

/**
 * @param {Beat} beat
 * @param {Position} position
 * @param {HandSummary} result
 * @param {string} opponent
 * @param {Review | undefined} review
 * @returns {Ending["banner"]}
 */
function banner(beat, { moves, score }, { outcome, winner, points }, opponent, review) {
  if (!winner) return { title: "No score", line: "The hand is canceled", mood: "level" };
  const mood = winner === "you" ? "won" : "lost";
  /** @type {(seat: string | undefined, own: string, theirs: string) => string} */
  const does = (seat, own, theirs) => (seat === "you" ? `You ${own}` : `${opponent} ${theirs}`);
  if (beat === "match")
    return {
      title: `${does(winner, "win", "wins")} the match`,
      line: `${score.you}–${score.opponent}`,
      mood,
      isGreat: true,
    };
  const gain = `${counted(points, "point")} to ${winner === "you" ? "you" : opponent}`;
  if (outcome === "gin")
    return {
      title: "Gin!",
      line: beat === "score" ? gain : `${does(winner, "have", "has")} no deadwood`,
      mood,
      isGreat: true,
    };
  if (beat === "score" && outcome === "undercut") return { title: "Undercut!", line: gain, mood, isGreat: true };
  if (beat === "score") return { title: `${does(winner, "win", "wins")} the hand`, line: gain, mood };
  const knocker = moves.at(-1)?.seat ?? winner;
  const line = review ? `with ${review[knocker].deadwood} deadwood` : "Both hands go down";
  return { title: does(knocker, "knock", "knocks"), line, mood: "call" };
}
