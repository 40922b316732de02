import { leaveDemo } from "../actions/demo.js";
import { moveCardBy, sort } from "../actions/hand.js";
import { askToRestart } from "../actions/matches.js";
import { closePanel, openPanel, topPanel } from "../actions/panels.js";
import { readHand, readTable } from "../actions/speech.js";
import { discard, draw, knock, nextHand } from "../actions/turn.js";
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
  h: readHand,
  t: readTable,
};

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    const isArrow = event.key.startsWith("Arrow");
    const action = isArrow ? arrowAction(event) : keyAction(event);
    // A held key acts once, whether it is one of ours or the Enter that presses a button.
    const isHeld = event.repeat && !isArrow;
    if (action || (isHeld && event.key === "Enter")) event.preventDefault();
    if (!isHeld) action?.();
  });
}

function isAtTable() {
  return Boolean(state.game.table) && !state.demo && !topPanel();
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
  if (letter === "r" && state.game.table && !state.demo) return askToRestart;
  if (letter === "n" && topPanel()?.name === "review") return nextHand;
  return isAtTable() ? TABLE_SHORTCUTS[letter] : undefined;
}

function stepOut() {
  if (topPanel()) closePanel();
  else if (state.demo) leaveDemo();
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
