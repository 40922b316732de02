// Keeps one whole release of the page, for use with no connection.

import { clientsClaim } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const RELEASE_1_CACHE = /^gin-rummy-(tabs|[0-9a-f]{20})$/;

// Any query is ignored, so that a link to a Numbered match opens offline too.
// @ts-expect-error: the build defines PAGE_FILES.
precacheAndRoute(PAGE_FILES, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();

// A new release waits for the player's Update, as an open tab may still need the old one's scripts.
worker.addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && worker.skipWaiting());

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
