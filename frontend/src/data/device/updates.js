// The page's side of the service worker: installing it, hearing of a new release, and switching to that.

import { DownloadRefused } from "./runtime.js";

/** Whether a change of worker reloads the page. A first visit's doesn't, as it is of the same release. */
let reloadsOnChange = false;
let onRelease = () => {};

/** @param {() => void} onUpdate Is called when a new release is whole, and waits for `applyUpdate`. */
export async function keepForOffline(onUpdate) {
  const workers = navigator.serviceWorker;
  onRelease = onUpdate;
  reloadsOnChange = Boolean(workers.controller);
  // Update was pressed, here or in another tab, and this release's scripts are gone.
  workers.addEventListener("controllerchange", () => {
    if (reloadsOnChange) location.reload();
    reloadsOnChange = true;
  });
  // An installed app may stay open for weeks without a page load.
  addEventListener("visibilitychange", () => document.hidden || lookForRelease().catch(() => {}));
  await register();
}

/** Switches to the newest release, and reloads. */
export async function applyUpdate() {
  const registration = await navigator.serviceWorker.getRegistration();
  const next = registration?.waiting ?? (await lookForRelease().catch(() => null));
  reloadsOnChange = true;
  if (next) next.postMessage({ type: "SKIP_WAITING" });
  else location.reload();
}

/** Resolves once every file of the page is in the service worker's cache. */
export async function keepPage() {
  const registration = (await navigator.serviceWorker.getRegistration()) ?? (await register());
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") await nextState(worker);
  if (worker?.state === "activated") {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ type: "KEEP_PAGE" }, [port2]);
    const { data: isKept } = await new Promise((onmessage) => Object.assign(port1, { onmessage }));
    if (isKept) return;
    if (await lookForRelease()) throw new DownloadRefused("outdated");
  }
  throw new TypeError("The page couldn't be kept.");
}

/** Registers again each time, since a browser forgets a worker whose first install failed. */
async function register() {
  // Caching the app must not compete with showing it.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  const registration = await navigator.serviceWorker.register("sw.js");
  const offer = () => registration.waiting && registration.active && onRelease();
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = watch;
  watch();
  offer();
  return registration;
}

/** Asks the server, and returns the worker of a release newer than the one in use, if there is one. */
async function lookForRelease() {
  const registration = await register();
  await registration.update();
  return registration.installing ?? registration.waiting;
}

/** @param {ServiceWorker} worker */
function nextState(worker) {
  return new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
}
