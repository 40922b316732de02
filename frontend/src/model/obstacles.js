// Why a control can't be used just now, or null when it can. The options themselves come from the server.

import { deadwoodAfter, declarations, isHandOver } from "./position.js";
/** @import { Position } from "./position.js" */
import { written } from "./words/cards.js";

/** @param {Position} position */
export function outOfTurn(position) {
  if (isHandOver(position)) return "This hand is over.";
  return position.phase === "waiting" ? "Wait for your turn." : null;
}

/** @param {Position} position */
export function drawObstacle(position) {
  return position.phase === "discard" ? "You have drawn: now select a card and discard it." : outOfTurn(position);
}

/**
 * @param {Position} position
 * @param {string | null} card
 */
export function discardObstacle(position, card) {
  if (position.phase === "draw") return "Draw first, from the stock or the upcard.";
  if (position.phase !== "discard") return outOfTurn(position);
  if (!card) return "First select the card to discard.";
  return card === position.locked_card ? `You just took ${written(card)}, so it can’t go back this turn.` : null;
}

/**
 * @param {Position} position
 * @param {string | null} card
 */
export function knockObstacle(position, card) {
  const obstacle = discardObstacle(position, card);
  if (obstacle || declarations(position, card).length) return obstacle;
  return `That leaves ${deadwoodAfter(position, card)} deadwood. A knock needs 10 or less.`;
}
