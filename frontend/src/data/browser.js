// All that the data layer takes from the browser. Tests give it another `Platform`.

import { BrowserDevice } from "./device/index.js";

/** @import { Snapshot } from "./types.js" */

/**
 * @typedef {object} Listeners
 * @property {(key: string) => void} onStored Another tab has written that record or, with no key, any.
 * @property {() => void} onOldStorage Another tab has written to localStorage.
 * @property {() => void} onWake The page is in view again, or the network is back.
 * @property {() => void} onChange
 * @property {(code: import("./messages.js").Code) => void} onNotice
 *
 * @typedef {object} Platform
 * @property {string} database
 * @property {Storage | null} oldStorage Where release 1 kept its saves.
 * @property {{get: () => string | null, set: (slot: string) => void}} tabSlot Outlasts a reload of this tab.
 * @property {() => void} persist Asks the browser never to clear the storage by itself.
 * @property {(key: string) => void} announce Calls `onStored` in the other tabs.
 * @property {<T>(name: string, task: () => Promise<T>) => Promise<T>} lock Among all tabs.
 * @property {(url: string, init: RequestInit) => Promise<Response>} fetch
 * @property {BrowserDevice} device
 * @property {Snapshot["offlineUse"]} offlineUse
 * @property {(listeners: Listeners) => void} listen
 * @property {() => void} applyUpdate
 */

const NAME = "gin-rummy";

/** @returns {Platform} */
export function browserPlatform() {
  const workers = unlessBlocked(() => navigator.serviceWorker);
  const withoutWorkers = isSecureContext ? "unsupported" : "needs_https";
  const tabs = new BroadcastChannel(NAME);
  const storage = unlessBlocked(() => localStorage);
  const mayKeep = workers && import.meta.env.PROD;
  const device = new BrowserDevice({ storage, keepPage: mayKeep ? keepPage : null });
  return {
    database: NAME,
    oldStorage: storage,
    tabSlot: {
      get: () => unlessBlocked(() => sessionStorage.getItem(`${NAME}:slot`)),
      set: (slot) => unlessBlocked(() => sessionStorage.setItem(`${NAME}:slot`, slot)),
    },
    // Once for each tab, as Firefox puts the question to the player.
    persist: () =>
      unlessBlocked(() => {
        if (!sessionStorage.getItem(`${NAME}:persist`)) navigator.storage.persist().catch(() => {});
        sessionStorage.setItem(`${NAME}:persist`, "asked");
      }),
    announce: (key) => tabs.postMessage(key),
    // Plain HTTP has no locks, and nor has a browser that blocks storage.
    lock: async (name, task) => (workers && navigator.locks && storage ? navigator.locks.request(name, task) : task()),
    fetch: (url, init) => fetch(url, init),
    device,
    offlineUse: workers ? "available" : withoutWorkers,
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
