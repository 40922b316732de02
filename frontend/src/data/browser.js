// All that the data layer takes from the browser. Tests give it another `Platform`.

import { BrowserDevice } from "./device/index.js";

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
      if (mayKeep) registered = keepForOffline(() => onNotice("update_ready")).catch(() => {});
      device.watch(onChange);
      const offer = () => device.mayOffer("installed") && onNotice("offline_offer");
      addEventListener("appinstalled", offer);
      if (matchMedia("(display-mode: standalone)").matches) {
        offer();
        workers?.addEventListener("controllerchange", offer);
      }
    },
    applyUpdate: () => workbox?.messageSkipWaiting(),
  };
}

/** @type {import("workbox-window").Workbox | undefined} */
let workbox;
/** @type {Promise<void> | undefined} */
let registered;

/** Resolves once every file of the page is in the service worker's cache. */
async function keepPage() {
  await registered;
  const registration = await navigator.serviceWorker.getRegistration();
  const { active } = registration ? await navigator.serviceWorker.ready : {};
  const { messageSW } = await import("workbox-window");
  if (!active || !(await messageSW(active, { type: "KEEP_PAGE" }))) throw new TypeError("The page couldn't be kept.");
}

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
