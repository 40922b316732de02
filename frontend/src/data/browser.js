// All that the data layer takes from the browser. Tests give it another `Platform`.

/** @import { Snapshot } from "./types.js" */

/**
 * @typedef {object} Listeners
 * @property {() => void} onStorage Another tab has changed storage.
 * @property {() => void} onWake The page is in view again, or the network is back.
 * @property {() => void} onLeave
 * @property {() => void} onUpdate A new release is ready for the next page load.
 *
 * @typedef {object} Platform
 * @property {Storage | null} storage
 * @property {(url: string, init: RequestInit) => Promise<Response>} fetch
 * @property {Snapshot["offlineUse"]} offlineUse
 * @property {(listeners: Listeners) => void} listen
 * @property {() => void} applyUpdate
 */

/** @returns {Platform} */
export function browserPlatform() {
  const workers = unlessBlocked(() => navigator.serviceWorker);
  const withoutWorkers = isSecureContext ? "unsupported" : "needs_https";
  return {
    storage: unlessBlocked(() => localStorage),
    fetch: (url, init) => fetch(url, init),
    offlineUse: workers ? "available" : withoutWorkers,
    listen({ onStorage, onWake, onLeave, onUpdate }) {
      addEventListener("storage", onStorage);
      addEventListener("online", onWake);
      addEventListener("visibilitychange", () => document.hidden || onWake());
      addEventListener("pagehide", onLeave);
      // Where a worker is refused, the game still plays online.
      if (workers && import.meta.env.PROD) keepForOffline(onUpdate).catch(() => {});
    },
    applyUpdate: () => workbox?.messageSkipWaiting(),
  };
}

/** @type {import("workbox-window").Workbox | undefined} */
let workbox;

/** @param {() => void} onUpdate */
async function keepForOffline(onUpdate) {
  // Caching the app must not compete with showing it.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  const { Workbox } = await import("workbox-window");
  workbox = new Workbox("/sw.js");
  let hadWorker = Boolean(navigator.serviceWorker.controller);
  workbox.addEventListener("waiting", onUpdate);
  // Update was pressed, here or in another tab, and this release's scripts are gone.
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hadWorker) location.reload();
    hadWorker = true;
  });
  const registration = await workbox.register();
  // An installed app may stay open for weeks without a page load.
  addEventListener("visibilitychange", () => document.hidden || registration?.update().catch(() => {}));
}

/**
 * @template T
 * @param {() => T} read
 */
function unlessBlocked(read) {
  try {
    return read() ?? null;
  } catch {
    return null;
  }
}
