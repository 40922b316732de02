// The hand's size is an input like any other: the stylesheet decides it, and the cards are laid out from it.

import { state, update } from "../state.js";

const observer = new ResizeObserver(([{ target }]) => measure(target));

/** @param {HTMLElement} hand */
export function watchHandBox(hand) {
  observer.disconnect();
  observer.observe(hand);
}

/** @param {Element} hand */
function measure({ clientWidth: width, clientHeight: height }) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const known = state.handBox;
  if (width && (width !== known.width || height !== known.height)) update({ handBox: { width, height, rem } });
}
