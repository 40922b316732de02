// The first tap of a double tap can open or close a panel. The second then lands on something that the player never saw.

export function ignoreStrayTaps() {
  /** @type {Element | null} */
  let lastLayer = null;
  document.addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted) return;
      const layer = /** @type {Element} */ (event.target).closest("dialog, main");
      if (event.detail > 1 && layer !== lastLayer) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        lastLayer = layer;
      }
    },
    { capture: true },
  );
}
