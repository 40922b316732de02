// Dragging: from a pile to the hand draws, from the hand to the upcard discards, and within the hand reorders.
// The card follows the pointer directly, and nothing is decided until it is let go.

import { glideMs } from "./motion.js";

/** Further than an unsteady finger moves in a tap. */
export const SLOP_PX = 12;
const DROP_MARGIN_PX = 24;
/** A card let go this near the hand has slipped, however near the piles are. */
const SLIP_PX = 28;
const RETURN_MS = 160;

/**
 * @typedef {object} Outcomes
 * @property {(card: string, index: number | null) => void} preview Where the card would lie, or null for where it was.
 * @property {(card: string) => void} place Keeps the last preview.
 * @property {(source: "stock" | "upcard") => void} draw
 * @property {(card: string) => void} discard
 */

/** @typedef {{clientX: number, clientY: number}} Point */
/** @typedef {Pick<DOMRect, "left" | "right" | "top" | "bottom">} Rect */

/** @param {ParentNode} scope */
export function handCards(scope) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll("[data-hand] [data-card]"))];
}

/**
 * @param {PointerEvent} start A `pointerdown` anywhere on the table.
 * @param {HTMLElement} table
 * @param {Outcomes} outcomes
 */
export function followDrag(start, table, outcomes) {
  const handle = /** @type {Element} */ (start.target).closest("[data-card], [data-pile]");
  const face = handle?.querySelector(".place:last-child .card");
  if (start.button !== 0 || !(handle instanceof HTMLElement && face instanceof HTMLElement)) return;
  if (table.querySelector(".dragged")) return;
  const { card, pile } = handle.dataset;
  const place = /** @type {HTMLElement} */ (face.parentElement);
  const hand = /** @type {HTMLElement} */ (table.querySelector("[data-hand]"));
  const upcard = /** @type {HTMLElement} */ (table.querySelector('[data-origin="upcard"]'));
  const origin = place.getBoundingClientRect();
  const listening = new AbortController();
  let isDragging = false;

  const isNearHand = (/** @type {Point} */ point) => isOver(hand.getBoundingClientRect(), point, SLIP_PX);
  const isOnTarget = (/** @type {Point} */ point) =>
    card
      ? isOver(upcard.getBoundingClientRect(), point, DROP_MARGIN_PX) && !isNearHand(point)
      : isOver(hand.getBoundingClientRect(), point, 0) && !isOver(origin, point, SLOP_PX);

  /** @param {PointerEvent} event */
  const move = async (event) => {
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    isDragging ||= Math.hypot(dx, dy) > SLOP_PX;
    if (!isDragging) return;
    face.classList.add("dragged");
    if (card) {
      const over = handCards(table).find((other) => isOver(other.getBoundingClientRect(), event, 0));
      if (over && over !== handle) outcomes.preview(card, handCards(table).indexOf(over));
      else if (!isNearHand(event)) outcomes.preview(card, null);
      upcard.classList.toggle("target", isOnTarget(event));
    }
    // A preview is rendered in the next microtask, and moves the place that the card is offset from.
    await null;
    const now = place.getBoundingClientRect();
    face.style.transform = `translate(${origin.x + dx - now.x}px, ${origin.y + dy - now.y}px)`;
  };

  /** @param {PointerEvent} event */
  const end = (event) => {
    listening.abort();
    if (!isDragging) return;
    swallowClick();
    upcard.classList.remove("target");
    const isLetGo = event.type === "pointerup";
    const isDropped = isLetGo && isOnTarget(event);
    if (card && isLetGo && isNearHand(event)) outcomes.place(card);
    else if (card) outcomes.preview(card, null);
    if (isDropped && card) outcomes.discard(card);
    if (isDropped && pile) outcomes.draw(pile === "stock" ? "stock" : "upcard");
    // After the render that the drop causes, so that a played card glides on from where it was let go.
    queueMicrotask(() => release(face, !(isDropped && pile)));
  };

  for (const [type, listener] of Object.entries({ pointermove: move, pointerup: end, pointercancel: end })) {
    const ofThisPointer = (/** @type {any} */ event) => event.pointerId === start.pointerId && listener(event);
    window.addEventListener(type, ofThisPointer, { signal: listening.signal });
  }
}

/**
 * @param {HTMLElement} face
 * @param {boolean} glidesBack
 */
function release(face, glidesBack) {
  const { transform } = face.style;
  face.classList.remove("dragged");
  face.style.transform = "";
  if (glidesBack && glideMs()) face.animate([{ transform, offset: 0 }], { duration: RETURN_MS, easing: "ease-out" });
}

/** A mouse sends a click after a drag that ends where it began. */
function swallowClick() {
  const swallow = (/** @type {MouseEvent} */ event) => event.detail > 0 && event.stopPropagation();
  const stop = () => window.removeEventListener("click", swallow, true);
  window.addEventListener("click", swallow, true);
  window.addEventListener("pointerdown", stop, { capture: true, once: true });
}

/**
 * @param {Rect} rect
 * @param {Point} point
 * @param {number} margin
 */
function isOver({ left, right, top, bottom }, { clientX: x, clientY: y }, margin) {
  return x >= left - margin && x < right + margin && y >= top - margin && y < bottom + margin;
}
