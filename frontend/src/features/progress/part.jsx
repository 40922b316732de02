// One titled part of Progress, which a button or an address can lead to.

/** @import { ComponentChildren } from "preact" */

/** @param {{name: string, title: string, children: ComponentChildren}} props */
export function Part({ name, title, children }) {
  return (
    <div class={`leaf ${name}`} data-part={name}>
      <h2 tabindex={-1}>{title}</h2>
      {children}
    </div>
  );
}

/** @param {string} name Scrolls to that part, and takes the keyboard and screen readers there too. */
export function showPart(name) {
  const part = document.querySelector(`[data-part="${name}"]`);
  part?.scrollIntoView();
  part?.querySelector("h2")?.focus({ preventScroll: true });
}

/** Scrolls back to the part that was last shown, unless the player has gone on to a control. */
export function keepPartInView() {
  document.querySelector("[data-part]:has(> h2:focus)")?.scrollIntoView();
}
