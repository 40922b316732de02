// Drops the presses that land on something the player never aimed at. There are two kinds:
// - the second half of a double tap, which is told by time and distance, as iOS counts every tap as a first;
// - a press that comes just too late, after a timer or the server has put a panel or another button in its way.

const DOUBLE_TAP_MS = 450;
/** How long it takes to see that something has come up, and hold back a press. */
const NOTICING_MS = 600;
/** How far apart the two taps may land. */
const WANDER_PX = { finger: 32, mouse: 10 };
/** What can come up under a finger, or take the focus. */
const ARRIVALS = "dialog, .button, .notice";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} isMouse
 * @property {unknown} layer The screen or panel.
 * @property {unknown} control The button.
 * @property {string | null | undefined} label
 * @property {boolean} isCard It is on a card of the hand.
 * @property {boolean} mayRepeat It is on no button, or on one marked `data-repeats`.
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
  const isMeant = isSameThing ? second.mayRepeat : first.isCard && second.isCard;
  return isDouble && !isMeant;
}

/**
 * Whether a press was meant for what was there before.
 * @param {{at: number, pressedAt: number}} arrival When its target came up, and the last press before that.
 * @param {number} at
 */
export function isLate(arrival, at) {
  const wasAskedFor = arrival.at - arrival.pressedAt < DOUBLE_TAP_MS;
  return !wasAskedFor && at - arrival.at < NOTICING_MS;
}

export function ignoreStrayTaps() {
  ignoreLatePresses();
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
    const control = target.closest("button");
    const tap = {
      x: event.clientX,
      y: event.clientY,
      at: event.timeStamp,
      isMouse,
      layer: target.closest("dialog, main"),
      control,
      label: target.closest(".button")?.textContent,
      isCard: Boolean(target.closest("[data-card]")),
      mayRepeat: !control || control.hasAttribute("data-repeats"),
      isCounted: event.detail > 1,
    };
    if (isStray(last, tap)) drop(event);
    else last = tap;
  };
  document.addEventListener("click", judge, { capture: true });
  // Safari calls every click a mouse's.
  const notePointer = (/** @type {PointerEvent} */ { pointerType }) => {
    isMouse = pointerType === "mouse";
  };
  document.addEventListener("pointerdown", notePointer, { capture: true });
  document.addEventListener("keydown", forget, { capture: true });
}

function ignoreLatePresses() {
  /** @type {WeakMap<Node, Parameters<typeof isLate>[0]>} */
  const arrivals = new WeakMap();
  let pressedAt = Number.NEGATIVE_INFINITY;
  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes]))
      if (node instanceof Element && node.matches(ARRIVALS)) arrivals.set(node, { at: performance.now(), pressedAt });
  }).observe(document.body, { childList: true, subtree: true });
  const judge = (/** @type {Event} */ event) => {
    const met = event.composedPath().flatMap((node) => arrivals.get(/** @type {Node} */ (node)) ?? []);
    if (met.some((arrival) => isLate(arrival, event.timeStamp))) drop(event);
    else pressedAt = performance.now();
  };
  document.addEventListener("click", (event) => event.detail > 0 && judge(event), { capture: true });
  const mayAct = (/** @type {KeyboardEvent} */ { key, ctrlKey, altKey, metaKey }) =>
    !(ctrlKey || altKey || metaKey) && /^(.|Enter|Escape)$/u.test(key);
  document.addEventListener("keydown", (event) => mayAct(event) && judge(event), { capture: true });
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
