// A tutorial is a list of steps over positions that the engine has written to a file: see tools/tutorials.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Position } from "../../model/position.js"
 * @import { Choice, Review } from "../../model/types.js"
 * @import { Scene } from "../../table/scene.js"
 */
import { isInPlay } from "../../data/index.js";
import { laidOut } from "../../model/arrangement.js";
import { asScored } from "../../model/position.js";
import { endingScene } from "../../table/ending-scene.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} caption
 * @property {number} position An index into the positions.
 * @property {number} [review] An index into the reviews, once the hand is over.
 * @property {string} [lesson] The name of the lesson that begins here.
 * @property {string[]} [untaught] What the table doesn't show yet.
 * @property {Task} [task] What the player is to do before it goes on.
 * @property {boolean} [isBrief] It goes on by itself.
 * @property {string} [selected]
 * @property {string} [pressed] The pile or control to point out.
 * @property {Record<string, string>} [notes] Written on cards.
 * @property {"reveal" | "score"} [beat] Of the hand's end on the felt.
 * @property {"declaration" | "layoff" | "score"} [panel]
 * @property {string} [sound]
 */

/**
 * A move to make, with its card if it has one, or else cards to press.
 * @typedef {object} Task
 * @property {"stock" | "upcard" | "discard" | "knock"} [move]
 * @property {string[]} [cards]
 * @property {Record<string, string | undefined>} wrong What to say of any other card or move.
 */

/** @typedef {{opponent: string, positions: Position[], reviews: Review[], steps: Step[]}} Script */

/**
 * Where a tutorial's last button leads: back to a live match, or else to a Practice one against Learner.
 * @param {Save | null} table
 * @returns {{label: string, start: Choice}}
 */
export function wayOut(table) {
  if (!table || !isInPlay(table)) return { label: "Play Learner", start: { opponent: "learner", mode: "practice" } };
  const { opponent, mode, number } = table.match;
  return { label: "Resume match", start: { opponent, mode, number } };
}

/**
 * @param {Script} script
 * @param {Step} step
 * @returns {Scene}
 */
export function sceneOf({ opponent, positions, reviews }, step) {
  const { title, caption, selected, pressed, notes, beat } = step;
  const position = positions[step.position];
  const review = reviews[step.review ?? -1];
  const table = { deal: `hand ${position.hand_number}`, isDealing: step.sound === "deal", position, opponent };
  const words = { said: title, prompt: caption, selected, pressed, notes };
  if (!review) return { ...table, ...words };
  const ended = { ...position, hands: [review] };
  if (!beat) return { ...table, position: asScored(ended, review), opponentCards: laidOut(review.opponent), ...words };
  const laidOff = beat === "score" ? review.you.layoffs.length + review.opponent.layoffs.length : 0;
  const shown = laidOff ? asScored(ended, review) : ended;
  return { ...table, ...endingScene(shown, opponent, { beat, review, laidOff }), ...words };
}
