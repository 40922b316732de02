// The room that the table keeps for notices. Those that need more are folded, so they never push the cards away.

/** @import { ComponentChildren } from "preact" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** @param {{children: ComponentChildren}} props */
export function NoticePlace({ children }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    const place = /** @type {HTMLElement} */ (element.current);
    const fit = () => {
      const notices = /** @type {HTMLElement} */ (place.firstElementChild);
      if (!notices.firstChild) setOpen(false);
      if (isOpen) return;
      place.removeAttribute("data-folded");
      if (!notices.firstChild) return;
      const isTooMuch = notices.offsetHeight > place.offsetHeight + 1 || notices.scrollWidth > place.offsetWidth + 1;
      place.toggleAttribute("data-folded", isTooMuch);
    };
    const changes = new MutationObserver(fit);
    changes.observe(place, { childList: true, subtree: true });
    const watch = new AbortController();
    const { signal } = watch;
    window.addEventListener("resize", fit, { signal });
    const closeFromOutside = (/** @type {Event} */ event) => event.composedPath().includes(place) || setOpen(false);
    for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, closeFromOutside, { signal });
    fit();
    return () => {
      changes.disconnect();
      watch.abort();
    };
  }, [isOpen]);
  return (
    <div class="notice-place" ref={element} data-open={isOpen || undefined}>
      {children}
      <button type="button" class="unfold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? "Less" : "More"}
      </button>
    </div>
  );
}
