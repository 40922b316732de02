// All that the data layer takes from the browser. Tests give it another `Platform`.

import { steadyClock } from "./clock.js";
import { BrowserDevice } from "./device/index.js";
import { applyUpdate, keepForOffline, keepPage } from "./device/updates.js";
import { deviceName } from "./device-name.js";
import { queues } from "./tasks.js";

/** @import { Lock } from "./tasks.js" */

/**
 * @typedef {object} Listeners
 * @property {(key: string) => void} onStored Another tab has written that record or, with no key, any.
 * @property {(claim: number | null) => void} onOtherLead Another tab holds the feed or, with null, has let it go.
 * @property {() => boolean} isLeading
 * @property {() => void} onWake The page is in view again, or the network is back.
 * @property {() => void} onChange
 * @property {(code: import("./messages.js").Code) => void} onNotice
 *
 * @typedef {ReturnType<typeof browserPlatform>} Platform
 */

const NAME = "gin-rummy";

export function browserPlatform() {
  const workers = unlessBlocked(() => navigator.serviceWorker);
  const tabs = new BroadcastChannel(`${NAME}:tabs`);
  const storage = unlessBlocked(() => localStorage);
  const mayKeep = workers && import.meta.env.PROD;
  const device = new BrowserDevice({ storage, keepPage: mayKeep ? keepPage : null });
  return {
    database: NAME,
    /** Where the saves of format 1 were kept. */
    oldStorage: storage,
    /** Outlasts a reload of this tab. */
    tabMatch: {
      get: () => unlessBlocked(() => sessionStorage.getItem(`${NAME}:match`)),
      set: (/** @type {string} */ id) => unlessBlocked(() => sessionStorage.setItem(`${NAME}:match`, id)),
    },
    /** Asks the browser never to clear the storage by itself: once for each tab, as Firefox asks the player. */
    persist: () =>
      unlessBlocked(() => {
        if (!sessionStorage.getItem(`${NAME}:persist`)) navigator.storage.persist().catch(() => {});
        sessionStorage.setItem(`${NAME}:persist`, "asked");
      }),
    /** @param {string} key Is given to `onStored` in the other tabs. */
    announce: (key) => tabs.postMessage({ key }),
    /** @param {number | null} claim Is given to `onOtherLead` in the other tabs. */
    announceLead: (claim) => tabs.postMessage({ claim }),
    // Plain HTTP has no locks among tabs, and nor has a browser that blocks storage.
    /** @type {Lock} */
    lock: workers && navigator.locks && storage ? async (name, task) => navigator.locks.request(name, task) : queues(),
    now: steadyClock(),
    setTimeout: (/** @type {() => unknown} */ work, /** @type {number} */ ms) => window.setTimeout(work, ms),
    clearTimeout: (/** @type {number | undefined} */ timer) => clearTimeout(timer),
    fetch: (/** @type {string} */ url, /** @type {RequestInit} */ init) => fetch(url, init),
    device,
    deviceName: deviceName(navigator.userAgent),
    /** Installing the app and reloading it offline need a service worker, which plain HTTP lacks. */
    needsHttps: !isSecureContext,
    /** @param {Listeners} listeners */
    listen({ onStored, onOtherLead, isLeading, onWake, onChange, onNotice }) {
      tabs.onmessage = ({ data }) => ("claim" in data ? onOtherLead(data.claim) : onStored(data.key));
      addEventListener("pagehide", () => isLeading() && tabs.postMessage({ claim: null }));
      addEventListener("online", onWake);
      addEventListener("visibilitychange", () => document.hidden || onWake());
      // Where a worker is refused, the game still plays online.
      if (mayKeep) keepForOffline(() => onNotice("update_ready")).catch(() => {});
      device.watch(onChange);
      const offer = () => device.mayOffer("installed") && onNotice("offline_offer");
      addEventListener("appinstalled", offer);
      if (matchMedia("(display-mode: standalone)").matches) {
        offer();
        workers?.addEventListener("controllerchange", offer);
      }
    },
    applyUpdate,
  };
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
