// The service worker. It keeps one whole release of the page, for use with no connection, and shows notifications.

import { cacheNames, clientsClaim } from "workbox-core";
import { addPlugins, getCacheKeyForURL, matchPrecache, precacheAndRoute } from "workbox-precaching";
import { dropUnused, fetchMissing, ROOT, RUNTIME_CACHE } from "./src/data/device/runtime.js";
import { showPushes } from "./src/features/friend/push-worker.js";
import { isLoopback } from "./src/model/address.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{files: {url: string, revision: string | null, integrity?: string}[], mainScript: string}} */
// @ts-expect-error: the build defines PAGE.
const { files: FILES, mainScript: MAIN_SCRIPT } = PAGE;
const IS_LOOPBACK = isLoopback(location.origin);
/** How long opening the page waits to hear who answers at its address. */
const PATIENCE_MS = IS_LOOPBACK ? 4000 : 1000;
const OLDEST_CACHES = /^gin-rummy-(tabs|[0-9a-f]{20})$/;

/** Whether the next visit is left to the browser, as something other than the game answers at this address. */
let isSteppingAside = false;

// This listener comes before Workbox's, which answers for the rest of the page's files.
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.mode === "navigate" && pathname === ROOT && request.method === "GET") {
    event.stopImmediatePropagation();
    if (isSteppingAside) isSteppingAside = false;
    else event.respondWith(openPage(request));
  } else if (pathname.startsWith(`${ROOT}python/`) && request.cache !== "no-store") {
    event.respondWith(caches.match(request.url, { cacheName: RUNTIME_CACHE }).then((kept) => kept ?? fetch(request)));
  } else if (IS_LOOPBACK && FILES.some(({ url, revision }) => revision && ROOT + url === pathname)) {
    // Another program on this port may have an icon or a manifest by the same name.
    event.respondWith(fetch(request).catch(async () => (await matchPrecache(pathname)) ?? Response.error()));
  }
});

addPlugins([{ cacheWillUpdate: ({ request, response }) => ifGenuine(request.url, response) }]);
precacheAndRoute(FILES);
clientsClaim();
showPushes(worker);

// A new release waits for the player's Update, as an open tab may still need the old one's scripts.
worker.addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && worker.skipWaiting());

// Where offline play was downloaded, a release is installed only together with its own Python.
worker.addEventListener("install", (event) =>
  event.waitUntil(caches.has(RUNTIME_CACHE).then((isWanted) => (isWanted ? fetchMissing() : undefined))),
);
worker.addEventListener("activate", (event) => event.waitUntil(Promise.all([dropUnused(), dropOldestCaches()])));

// A browser that clears the cache leaves the worker installed, with nothing to serve.
worker.addEventListener("message", (event) => {
  if (event.data?.type !== "KEEP_PAGE") return;
  const answer = (/** @type {boolean} */ isKept) => () => event.ports[0].postMessage(isKept);
  event.waitUntil(Promise.all(FILES.map(keep)).then(answer(true), answer(false)));
});

/**
 * Answers with the kept page, unless a sign-in page or another program answers at its address. The browser is then
 * sent round again to fetch that itself, since it asks for a password only on a reply that came through no worker.
 * @param {Request} request
 */
async function openPage(request) {
  const asking = fetch(ROOT, { redirect: "manual", cache: "no-cache" }).then(
    (response) => {
      isSteppingAside = isFromAnother(response);
    },
    () => {},
  );
  await Promise.race([asking, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return isSteppingAside ? Response.redirect(request.url) : ((await matchPrecache(ROOT)) ?? fetch(request));
}

/** @param {Response} response A proxy that has lost the game doesn't count: offline play is for just that. */
function isFromAnother({ headers, status }) {
  const isProxysApology = status === 429 || status > 500 || (!IS_LOOPBACK && (status === 404 || status === 500));
  return !headers.has("Gin-Rummy") && !isProxysApology;
}

/**
 * Returns the response if it may be kept. The HTML has no hash to go by, as a CDN may have added to it.
 * @param {string} url
 * @param {Response} response
 */
async function ifGenuine(url, response) {
  const isGenuine = new URL(url).pathname !== ROOT || (await response.clone().text()).includes(MAIN_SCRIPT);
  return response.ok && isGenuine ? response : null;
}

/** @param {(typeof FILES)[number]} file */
async function keep({ url, integrity }) {
  if (await matchPrecache(url)) return;
  const response = await ifGenuine(new URL(url, location.href).href, await fetch(url, { integrity }));
  if (!response) throw new TypeError(`${url} isn't this release's.`);
  await (await caches.open(cacheNames.precache)).put(getCacheKeyForURL(url) ?? url, response);
}

async function dropOldestCaches() {
  for (const name of await caches.keys()) if (OLDEST_CACHES.test(name)) await caches.delete(name);
}
