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
      if (workers) keepForOffline(workers, onUpdate).catch(() => {});
    },
    applyUpdate: () => location.reload(),
  };
}

/**
 * @param {ServiceWorkerContainer} workers
 * @param {() => void} onUpdate
 */
async function keepForOffline(workers, onUpdate) {
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (controller) onUpdate();
    controller = workers.controller;
  });
  // Caching the app must not compete with showing it.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  const registration = await workers.register("/sw.js");
  // An installed app may stay open for weeks without a page load.
  addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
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
