// All that the data layer takes from the browser. Tests give it another `Platform`.

import { BrowserDevice } from "./device/index.js";
import { applyUpdate, keepForOffline, keepPage } from "./device/updates.js";

/**
 * @typedef {object} Listeners
 * @property {(key: string) => void} onStored Another tab has written that record or, with no key, any.
 * @property {() => void} onOldStorage Another tab has written to localStorage.
 * @property {() => void} onWake The page is in view again, or the network is back.
 * @property {() => void} onChange
 * @property {(code: import("./messages.js").Code) => void} onNotice
 *
 * @typedef {ReturnType<typeof browserPlatform>} Platform
 */

const NAME = "gin-rummy";

export function browserPlatform() {
  const workers = unlessBlocked(() => navigator.serviceWorker);
  const tabs = new BroadcastChannel(NAME);
  const storage = unlessBlocked(() => localStorage);
  const mayKeep = workers && import.meta.env.PROD;
  const device = new BrowserDevice({ storage, keepPage: mayKeep ? keepPage : null });
  return {
    database: NAME,
    /** Where release 1 kept its saves. */
    oldStorage: storage,
    /** Outlasts a reload of this tab. */
    tabSlot: {
      get: () => unlessBlocked(() => sessionStorage.getItem(`${NAME}:slot`)),
      set: (/** @type {string} */ slot) => unlessBlocked(() => sessionStorage.setItem(`${NAME}:slot`, slot)),
    },
    /** Asks the browser never to clear the storage by itself: once for each tab, as Firefox asks the player. */
    persist: () =>
      unlessBlocked(() => {
        if (!sessionStorage.getItem(`${NAME}:persist`)) navigator.storage.persist().catch(() => {});
        sessionStorage.setItem(`${NAME}:persist`, "asked");
      }),
    /** @param {string} key Is given to `onStored` in the other tabs. */
    announce: (key) => tabs.postMessage(key),
    // Among all tabs. Plain HTTP has no locks, and nor has a browser that blocks storage.
    /** @type {<T>(name: string, task: () => Promise<T>) => Promise<T>} */
    lock: async (name, task) => (workers && navigator.locks && storage ? navigator.locks.request(name, task) : task()),
    fetch: (/** @type {string} */ url, /** @type {RequestInit} */ init) => fetch(url, init),
    device,
    /** Installing the app and reloading it offline need a service worker, which plain HTTP lacks. */
    needsHttps: !isSecureContext,
    /** @param {Listeners} listeners */
    listen({ onStored, onOldStorage, onWake, onChange, onNotice }) {
      tabs.onmessage = ({ data }) => onStored(data);
      addEventListener("storage", onOldStorage);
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
