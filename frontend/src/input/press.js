// A finger's press shows in the very next frame, ahead of whatever the tap goes on to do. `:active` comes too late.

/** @type {Promise<void> | null} */
let unpainted = null;

export function showPresses() {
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
}

/** @param {() => void} work */
export function afterPressShows(work) {
  if (unpainted) unpainted.then(work);
  else work();
}
