// The first tap of a double tap can open or close a panel, or turn a button into another. The second then lands on
// something that the player never saw. It is told by time and distance, as iOS counts every tap as a first.

const DOUBLE_TAP_MS = 450;
/** How far apart the two may land. */
const WANDER_PX = { finger: 32, mouse: 10 };

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} isMouse
 * @property {unknown} layer The screen or panel.
 * @property {unknown} control The button, or the hand for any of its cards.
 * @property {string | null | undefined} label
 * @property {boolean} isOnce The control is marked `data-once`: it plays a move.
 * @property {boolean} [isCounted] The browser itself takes it for a second.
 */

/**
 * @param {Tap | null} first
 * @param {Tap} second
 */
export function isStray(first, second) {
  if (!first) return false;
  const isSoon = second.at - first.at < DOUBLE_TAP_MS;
  const wander = second.isMouse ? WANDER_PX.mouse : WANDER_PX.finger;
  const isDouble = second.isCounted || (isSoon && Math.hypot(second.x - first.x, second.y - first.y) < wander);
  const isSameThing = second.layer === first.layer && second.control === first.control && second.label === first.label;
  return isDouble && (second.isOnce || !isSameThing);
}

export function ignoreStrayTaps() {
  /** @type {Tap | null} */
  let last = null;
  let isMouse = false;
  const forget = () => {
    last = null;
  };
  const judge = (/** @type {MouseEvent} */ event) => {
    // A click with no count comes from a key or a screen reader.
    if (event.detail === 0) return;
    const target = /** @type {Element} */ (event.target);
    const tap = {
      x: event.clientX,
      y: event.clientY,
      at: event.timeStamp,
      isMouse,
      layer: target.closest("dialog, main"),
      control: target.closest("[data-hand]") ?? target.closest("button"),
      label: target.closest(".button")?.textContent,
      isOnce: Boolean(target.closest("[data-once]")),
      isCounted: event.detail > 1,
    };
    if (isStray(last, tap)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tap;
    }
  };
  document.addEventListener("click", judge, { capture: true });
  // Safari calls every click a mouse's.
  const notePointer = (/** @type {PointerEvent} */ { pointerType }) => {
    isMouse = pointerType === "mouse";
  };
  document.addEventListener("pointerdown", notePointer, { capture: true });
  document.addEventListener("keydown", forget, { capture: true });
}
