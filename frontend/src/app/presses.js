import { SLOP_PX } from "../table/drag.js";

const ECHO_MS = 100;

/**
 * A finger's press shows in the very next frame, ahead of whatever the tap goes on to do. `:active` comes too late.
 * @returns {(work: () => void) => void} Runs work once any press has been shown.
 */
export function showPresses() {
  /** @type {Promise<void> | null} */
  let unpainted = null;
  document.addEventListener("pointerdown", ({ pointerType, target }) => {
    const control = pointerType === "touch" && target instanceof Element && target.closest("button");
    if (!control) return;
    control.toggleAttribute("data-touched", true);
    const painted = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))).then(() => {
      unpainted = null;
    });
    unpainted = painted;
    const touch = new AbortController();
    const release = () => {
      touch.abort();
      painted.then(() => control.removeAttribute("data-touched"));
    };
    for (const type of ["pointerup", "pointercancel"])
      document.addEventListener(type, release, { signal: touch.signal });
  });
  return (work) => void (unpainted ? unpainted.then(work) : work());
}

/** Browsers make no click of a tap while another finger rests on the screen, as the hand that holds a tablet does. */
export function hearEveryFinger() {
  /** @type {Map<number, PointerEvent>} The fingers that came down beside another, and haven't strayed. */
  const unheard = new Map();
  let clickedAt = Number.NEGATIVE_INFINITY;
  document.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch" && !event.isPrimary) unheard.set(event.pointerId, event);
  });
  document.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const start = unheard.get(pointerId);
    if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) > SLOP_PX) unheard.delete(pointerId);
  });
  document.addEventListener("pointercancel", ({ pointerId }) => unheard.delete(pointerId));
  document.addEventListener("pointerup", ({ pointerId, clientX, clientY, timeStamp }) => {
    const target = /** @type {Element | undefined} */ (unheard.get(pointerId)?.target);
    const control = target?.closest("button, input, label, summary, a");
    unheard.delete(pointerId);
    if (!control) return;
    clickedAt = timeStamp;
    control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, clientX, clientY, detail: 1 }));
  });
  // Where a browser does make one, it must not count twice.
  const dropEcho = (/** @type {MouseEvent} */ event) => {
    if (!event.isTrusted || event.timeStamp - clickedAt > ECHO_MS || event.timeStamp < clickedAt) return;
    if (/** @type {Element} */ (event.target).closest("button")) event.stopImmediatePropagation();
  };
  document.addEventListener("click", dropEcho, { capture: true });
}
