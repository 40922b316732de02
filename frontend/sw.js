// Keeps one whole release of the page, for use with no connection.

import { cacheNames, clientsClaim } from "workbox-core";
import { getCacheKeyForURL, matchPrecache, precacheAndRoute } from "workbox-precaching";
import { dropUnused, fetchMissing, RUNTIME_CACHE } from "./src/data/device/runtime.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const RELEASE_1_CACHE = /^gin-rummy-(tabs|[0-9a-f]{20})$/;
/** @type {{url: string, revision: string | null, integrity: string}[]} */
// @ts-expect-error: the build defines PAGE_FILES.
const FILES = PAGE_FILES;

// Any query is ignored, so that a link to a Numbered match opens offline too.
precacheAndRoute(FILES, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();

// A new release waits for the player's Update, as an open tab may still need the old one's scripts.
worker.addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && worker.skipWaiting());

// Where offline play was downloaded, a release is installed only together with its own Python.
worker.addEventListener("install", (event) =>
  event.waitUntil(caches.has(RUNTIME_CACHE).then((isWanted) => (isWanted ? fetchMissing() : undefined))),
);
worker.addEventListener("activate", (event) => event.waitUntil(dropUnused()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!new URL(request.url).pathname.startsWith("/python/") || request.cache === "no-store") return;
  event.respondWith(caches.match(request.url, { cacheName: RUNTIME_CACHE }).then((kept) => kept ?? fetch(request)));
});

// A browser that clears the cache leaves the worker installed, with nothing to serve.
worker.addEventListener("message", (event) => {
  if (event.data?.type !== "KEEP_PAGE") return;
  const answer = (/** @type {boolean} */ isKept) => () => event.ports[0].postMessage(isKept);
  event.waitUntil(Promise.all(FILES.map(keep)).then(answer(true), answer(false)));
});

// Release 1's page loads no script late, and offers Update only once the new worker has taken over.
worker.addEventListener("install", (event) =>
  event.waitUntil(release1Caches().then((names) => void (names.length && worker.skipWaiting()))),
);
worker.addEventListener("activate", (event) =>
  event.waitUntil(release1Caches().then((names) => Promise.all(names.map((name) => caches.delete(name))))),
);

async function release1Caches() {
  return (await caches.keys()).filter((name) => RELEASE_1_CACHE.test(name));
}

/** @param {{url: string, integrity: string}} file */
async function keep({ url, integrity }) {
  if (await matchPrecache(url)) return;
  const cache = await caches.open(cacheNames.precache);
  await cache.put(getCacheKeyForURL(url) ?? url, await fetch(url, { integrity }));
}
