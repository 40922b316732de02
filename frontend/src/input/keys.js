import { openCoach, undoByKey } from "../actions/coach.js";
import { leaveDemo } from "../actions/demo.js";
import { moveCardBy, sort } from "../actions/hand.js";
import { askToRestart } from "../actions/matches.js";
import { closePanel, openPanel, topPanel } from "../actions/panels.js";
import { goToNextError, goToStep, leaveReplay, stepBy, toggleOpponentCards } from "../actions/replay.js";
import { readHand, readTable } from "../actions/speech.js";
import { discard, draw, knock, nextHand } from "../actions/turn.js";
import { isSettled } from "../coach/study.js";
import { state } from "../state.js";
import { handCards } from "../view/focus.js";
import { nextStop } from "./focus-order.js";

/** @type {Record<string, () => void>} */
const TABLE_SHORTCUTS = {
  s: () => draw("stock"),
  u: () => draw("upcard"),
  d: () => discard(state.selected ?? focusedCard()),
  k: () => knock(state.selected ?? focusedCard()),
  n: nextHand,
  o: sort,
  c: () => state.replay || openCoach(),
  z: () => state.replay || undoByKey(),
  h: readHand,
  t: readTable,
};

/** @type {Record<string, () => void>} */
const REPLAY_KEYS = {
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  Home: () => goToStep(0),
  End: () => goToStep(state.replay?.review.moves.length ?? 0),
};

/** @type {Record<string, () => void>} */
const REPLAY_SHORTCUTS = { e: goToNextError, v: toggleOpponentCards, h: readHand, t: readTable };

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    const isArrow = event.key.startsWith("Arrow");
    const action = (isWatchingReplay() && REPLAY_KEYS[event.key]) || (isArrow ? arrowAction(event) : keyAction(event));
    // A held key acts once, whether it is one of ours or the Enter that presses a button.
    const isHeld = event.repeat && !isArrow;
    if (action || (isHeld && event.key === "Enter")) event.preventDefault();
    if (!isHeld) action?.();
  });
}

/** Whether the cards can be played: in the match, or in Try again. */
function isAtTable() {
  const { game, demo, replay } = state;
  return Boolean(game.table) && !demo && !topPanel() && (!replay || (replay.attempt && !isSettled(replay.attempt)));
}

function isWatchingReplay() {
  return Boolean(state.replay) && !topPanel() && !isAtTable();
}

function focusedCard() {
  return document.activeElement?.getAttribute("data-card") ?? null;
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function keyAction({ key, target }) {
  if (key === "Escape") return stepOut;
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  if (isTyping || !state.settings.letterShortcuts) return undefined;

  const letter = key.toLowerCase();
  if (key === "?") return () => openPanel({ name: "rules" });
  if (letter === "r" && state.game.table && !state.demo && !state.replay) return askToRestart;
  if (letter === "n" && topPanel()?.name === "review") return nextHand;
  if (isWatchingReplay()) return REPLAY_SHORTCUTS[letter];
  return isAtTable() ? TABLE_SHORTCUTS[letter] : undefined;
}

function stepOut() {
  if (topPanel()) closePanel();
  else if (state.demo) leaveDemo();
  else if (state.replay) leaveReplay();
  else openPanel({ name: "menu" });
}

/** @param {KeyboardEvent} event */
function arrowAction({ key, shiftKey }) {
  if (!isAtTable()) return undefined;
  const card = focusedCard();
  if (shiftKey && card && (key === "ArrowLeft" || key === "ArrowRight")) {
    return () => moveCardBy(card, key === "ArrowLeft" ? -1 : 1);
  }
  return () => moveFocus(key);
}

/** @param {string} key */
function moveFocus(key) {
  const piles = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-pile]"));
  const elements = [...piles, ...handCards()];
  const from = elements.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const stops = elements.map((element) => {
    const { x, width } = element.getBoundingClientRect();
    return {
      x: x + width / 2,
      row: Number(element.dataset.row ?? -1),
    };
  });
  const entrance = elements.find((element) => element.hasAttribute("data-home")) ?? elements[0];
  (from < 0 ? entrance : elements[nextStop(stops, from, key)]).focus();
}
