// Keeps focus somewhere useful across a render, and makes new panels modal.

import { handCards } from "../table/drag.js";

/** @type {WeakMap<Element, Element | null | undefined>} */
const openers = new WeakMap();

/** @param {() => void} render */
export function keepingFocus(render) {
  const focused = document.activeElement;
  const placeInHand = handCards(document).indexOf(/** @type {HTMLElement} */ (focused));
  const before = [...document.querySelectorAll("dialog")];
  render();

  const closed = before.find((panel) => !panel.isConnected);
  const wanted = closed ? openers.get(closed) : focused;
  const panels = [...document.querySelectorAll("dialog")];
  const scope = panels.at(-1) ?? document.querySelector("main");
  // A button that leads on comes before the piles and cards.
  const home = scope?.querySelector(".button[data-home=true]") ?? scope?.querySelector("[data-home=true]");
  // A control with an id keeps the focus even when it moves into or out of a panel.
  const namesake = focused?.id ? scope?.querySelector(`#${CSS.escape(focused.id)}`) : null;
  const canHold = (/** @type {Element | null | undefined} */ element) =>
    element && scope?.contains(element) && !element.closest("[inert]");
  const unopened = panels.filter((panel) => !panel.open);
  if (unopened.length) {
    // Opening then moves the focus once, not twice.
    (namesake ?? scope?.querySelector("[autofocus]") ?? home)?.toggleAttribute("autofocus", true);
    openers.set(unopened[0], wanted);
    for (const panel of unopened) panel.showModal();
  } else if (!canHold(document.activeElement)) {
    const cards = handCards(document);
    const neighbour = cards[Math.min(placeInHand, cards.length - 1)];
    const next = [namesake, wanted, neighbour, home, scope].find(canHold);
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

/** Focus rings wait for a key. Engines differ on whether focus that the page has moved shows one. */
export function noteHowInputComes() {
  const note = (/** @type {boolean} */ isPointing) =>
    document.documentElement.toggleAttribute("data-pointing", isPointing);
  note(true);
  document.addEventListener("pointerdown", () => note(true), { capture: true });
  document.addEventListener("keydown", () => note(false), { capture: true });
}
