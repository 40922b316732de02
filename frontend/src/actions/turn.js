// The player's moves. Each is judged on the match as it stands, however far behind its animation is.
// In Try again the same moves go to the coach, and not to the match.

/**
 * @import { Action, Match } from "../data/types.js"
 * @import { Position } from "../table/position.js"
 */
import { areSameMelds } from "../coach/study.js";
import { playEffect } from "../sound/index.js";
import { currentHint, game, isMoveWaiting, positionAtTable, state, update } from "../state.js";
import { discardObstacle, drawObstacle, knockObstacle } from "../table/obstacles.js";
import { declarations } from "../table/position.js";
import { written } from "../words/cards.js";
import { ask, closeAllPanels, openPanel } from "./panels.js";
import { skipPlayback } from "./playback.js";
import { judgeAttempt } from "./replay.js";
import { refuse } from "./speech.js";

/** @param {"stock" | "upcard"} source */
export function draw(source) {
  if (positionIfAllowed(drawObstacle)) send({ action: "draw", source }, "draw");
}

export function discard(card = state.selected) {
  const position = positionIfAllowed((current) => discardObstacle(current, card));
  if (!position || !card) return;
  const play = () => send({ action: "discard", card }, "discard");
  const gin = declarations(position, null).find((option) => option.deadwood === 0);
  if (!gin || state.replay) {
    play();
    return;
  }
  ask({
    title: "Pass up gin?",
    text: `You can go gin now, with ${written(gin.discard)} as your discard. A plain discard plays on instead.`,
    verb: "Discard anyway",
    onConfirm: play,
  });
}

export function knock(card = state.selected) {
  const position = positionIfAllowed((current) => knockObstacle(current, card));
  if (!position || !card) return;
  // The layout that a hint names isn't always the smallest.
  const hinted = currentHint(state)?.find(({ move }) => move.action === "knock" && move.card === card)?.move.melds;
  const place = declarations(position, card).findIndex(({ melds }) => hinted && areSameMelds(melds, hinted));
  update({ selected: card });
  openPanel({ name: "declare", discard: card, chosen: Math.max(place, 0) });
}

/** @param {Match["knock_options"][number]} option */
export function declare({ discard: card, melds }) {
  closeAllPanels();
  send({ action: "knock", discard: card, melds }, "knock");
}

export function nextHand() {
  if (!positionIfAllowed(({ phase }) => (phase === "hand_over" ? null : "There is no next hand to deal yet."))) return;
  closeAllPanels();
  send({ action: "next-hand" });
}

/**
 * @param {(position: Position) => string | null} obstacleIn
 * @returns {Position | null} The position, unless the player has been told why not.
 */
function positionIfAllowed(obstacleIn) {
  const position = positionAtTable(state);
  if (!position) return null;
  if (state.game.table?.outbox && !state.replay) {
    // Usually this is the second half of a double tap, and the answer is on its way.
    if (isMoveWaiting(state.game)) refuse("Your last move is still waiting for the server.");
    return null;
  }
  const obstacle = obstacleIn(position);
  if (obstacle) refuse(obstacle);
  return obstacle ? null : position;
}

/**
 * @param {Action} action
 * @param {Parameters<typeof playEffect>[0]} [effect]
 */
export async function send(action, effect) {
  if (effect) playEffect(effect);
  if (state.replay) {
    judgeAttempt(action);
    return;
  }
  skipPlayback();
  update({ selected: null, remark: null });
  const result = await game.play(action);
  if (!result.ok && result.code !== "queued") refuse(result.message);
}
