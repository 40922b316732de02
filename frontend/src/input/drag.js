// Dragging: from a pile to the hand draws, from the hand to the piles discards, and within the hand reorders.
// The card follows the pointer directly. Only what the drag changes in the game goes through an action.

import { moveCardTo } from "../actions/hand.js";
import { discard, draw } from "../actions/turn.js";
import { handCards } from "../view/focus.js";

/** Further than an unsteady finger moves in a tap. */
const SLOP_PX = 12;
const DROP_MARGIN_PX = 24;
const RETURN_MS = 160;

export function listenToDrags() {
  document.addEventListener("pointerdown", (event) => {
    const handle = /** @type {Element} */ (event.target).closest("[data-card], [data-pile]");
    const card = handle?.querySelector(".place:last-child .card");
    if (event.isPrimary && event.button === 0 && handle instanceof HTMLElement && card instanceof HTMLElement) {
      follow(event, handle, card);
    }
  });
}

/**
 * @param {PointerEvent} start
 * @param {HTMLElement} handle
 * @param {HTMLElement} card
 */
function follow(start, handle, card) {
  const place = /** @type {HTMLElement} */ (card.parentElement);
  const origin = place.getBoundingClientRect();
  const listening = new AbortController();
  let isDragging = false;

  /** @param {PointerEvent} event */
  async function move(event) {
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    isDragging ||= Math.hypot(dx, dy) > SLOP_PX;
    if (!isDragging) return;
    card.classList.add("dragged");
    if (handle.dataset.card) reorder(handle.dataset.card, event);
    // A reorder is rendered in the next microtask, and moves the place that the card is offset from.
    await null;
    const now = place.getBoundingClientRect();
    card.style.transform = `translate(${origin.x + dx - now.x}px, ${origin.y + dy - now.y}px)`;
  }

  /** @param {PointerEvent} event */
  function end(event) {
    listening.abort();
    if (!isDragging) return;
    swallowClick();
    const isDrawn = event.type === "pointerup" && drop(handle, event);
    // After the render that the drop causes, so that a played card glides on from where it was let go.
    queueMicrotask(() => release(card, !isDrawn));
  }

  for (const [type, listener] of Object.entries({ pointermove: move, pointerup: end, pointercancel: end })) {
    const ofThisPointer = (/** @type {any} */ event) => event.pointerId === start.pointerId && listener(event);
    window.addEventListener(type, ofThisPointer, { signal: listening.signal });
  }
}

/**
 * @param {string} card
 * @param {PointerEvent} event
 */
function reorder(card, event) {
  const index = handCards().findIndex((other) => isOver(other, event, 0));
  if (index >= 0) moveCardTo(card, index);
}

/**
 * @param {HTMLElement} handle
 * @param {PointerEvent} event
 * @returns {boolean} Whether it was a pile's card, dropped on the hand.
 */
function drop({ dataset: { card, pile } }, event) {
  const target = document.querySelector(card ? '[data-pile="upcard"]' : "[data-hand]");
  if (!target || !isOver(target, event, DROP_MARGIN_PX)) return false;
  if (card) discard(card);
  else draw(pile === "stock" ? "stock" : "upcard");
  return !card;
}

/**
 * @param {HTMLElement} card
 * @param {boolean} glidesBack
 */
function release(card, glidesBack) {
  const { transform } = card.style;
  card.classList.remove("dragged");
  card.style.transform = "";
  if (glidesBack && !document.documentElement.hasAttribute("data-reduced-motion")) {
    card.animate([{ transform, offset: 0 }], { duration: RETURN_MS, easing: "ease-out" });
  }
}

/** A mouse sends a click after a drag that ends where it began. */
function swallowClick() {
  const swallow = (/** @type {MouseEvent} */ event) => event.detail > 0 && event.stopPropagation();
  const stop = () => window.removeEventListener("click", swallow, true);
  window.addEventListener("click", swallow, true);
  window.addEventListener("pointerdown", stop, { capture: true, once: true });
}

/**
 * @param {Element} element
 * @param {PointerEvent} event
 * @param {number} margin
 */
function isOver(element, { clientX: x, clientY: y }, margin) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left - margin && x < right + margin && y >= top - margin && y < bottom + margin;
}
