// The first tap of a double tap can open or close a panel, or turn a button into another.
// The second then lands on something that the player never saw.

export function ignoreStrayTaps() {
  /** @type {{layer?: Element | null, button?: Element | null, label?: string | null}} */
  let last = {};
  document.addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted) return;
      const target = /** @type {Element} */ (event.target);
      const [layer, button] = [target.closest("dialog, main"), target.closest(".button")];
      const label = button?.textContent;
      if (event.detail > 1 && (layer !== last.layer || (button === last.button && label !== last.label))) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last = { layer, button, label };
      }
    },
    { capture: true },
  );
}
