/**
 * @import { Shell } from "../features/shell.js"
 * @import { Keys } from "../model/types.js"
 */

const NOT_TYPED_IN = ["radio", "checkbox", "range", "file", "button", "submit"];

/** @param {Shell} shell */
export function listenToKeys(shell) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing || event.defaultPrevented) return;
    const name = nameOf(event);
    const isLetter = name.length === 1;
    const isOff =
      name !== "Escape" && (isTyping(event.target) || (isLetter && !shell.settings.current.letterShortcuts));
    const action = !isOff && keysNow(shell)[name];
    // A held key acts once, whether it is one of ours or the Enter that presses a button.
    const isHeld = event.repeat && !name.startsWith("Arrow");
    if (action || (isHeld && name === "Enter")) event.preventDefault();
    if (action && !isHeld) action(event);
  });
}

/**
 * @param {Shell} shell
 * @returns {Keys}
 */
function keysNow({ panels, router, open }) {
  const always = { "?": () => open("rules"), ...router.screen.keysOverPanels?.() };
  if (panels.top) return { ...always, Escape: panels.close, ...panels.top.keys?.() };
  return { ...always, Escape: () => router.up(), ...router.screen.keys?.() };
}

/** @param {Pick<KeyboardEvent, "key" | "code">} event On a keyboard of another script, a letter goes by its place. */
export function nameOf({ key = "", code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return /^[\p{L}\p{M}]{1,2}$/u.test(key) && /^Key[A-Z]$/.test(code) ? code[3].toLowerCase() : key;
}

/** @param {EventTarget | null} target */
function isTyping(target) {
  if (target instanceof HTMLInputElement) return !NOT_TYPED_IN.includes(target.type);
  return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
}
