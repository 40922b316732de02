// Keeps focus somewhere useful across a render, and makes new panels modal.

/** @type {WeakMap<Element, Element | null | undefined>} */
const openers = new WeakMap();

function topPanel() {
  return [...document.querySelectorAll("dialog")].at(-1);
}

export function handCards() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-hand] [data-card]"))];
}

/** @param {() => void} render */
export function keepingFocus(render) {
  const focused = document.activeElement;
  const placeInHand = handCards().indexOf(/** @type {HTMLElement} */ (focused));
  const panels = [...document.querySelectorAll("dialog")];
  render();

  const closed = panels.find((panel) => !panel.isConnected);
  const wanted = closed ? openers.get(closed) : focused;
  const panel = topPanel();
  const scope = panel ?? document.querySelector("main");
  const home = scope?.querySelector("[data-home]");
  // A control with an id keeps the focus even when it moves into or out of a panel.
  const namesake = focused?.id ? scope?.querySelector(`#${focused.id}`) : null;
  if (panel && !panel.open) {
    openers.set(panel, wanted);
    // Opening then moves the focus once, not twice.
    (namesake ?? panel.querySelector("[autofocus]") ?? home)?.toggleAttribute("autofocus", true);
    panel.showModal();
  } else if (!scope?.contains(document.activeElement)) {
    const cards = handCards();
    const neighbour = cards[Math.min(placeInHand, cards.length - 1)];
    focus([namesake, wanted, neighbour, home, scope].find((element) => element && scope?.contains(element)));
  }
}

/** @param {Element | null | undefined} element */
function focus(element) {
  // A page that has only just loaded shows no ring until a key is pressed.
  const options = { preventScroll: true, focusVisible: navigator.userActivation?.hasBeenActive ? undefined : false };
  if (element instanceof HTMLElement) element.focus(options);
}
