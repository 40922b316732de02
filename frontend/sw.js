// Keeps one whole release of the page, for use with no connection.
// The server puts a line before this one that defines RELEASE, so the worker changes whenever any file does.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{id: string, files: string[]}} */
// @ts-expect-error: defined by the server's line.
const release = RELEASE;

const CACHE_PREFIX = "gin-rummy-";
const CACHE = CACHE_PREFIX + release.id;

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(replaceOtherReleases()));

worker.addEventListener("message", (event) => {
  if (event.data === "take-over") worker.skipWaiting();
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isPageFile = event.request.method === "GET" && origin === location.origin && release.files.includes(pathname);
  if (isPageFile) event.respondWith(serve(pathname, event.request));
});

/** Stores all of the files or none. Those that the page has just loaded are revalidated, not downloaded again. */
async function keepRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll(release.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function replaceOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} path Without the query, so that a link to a Numbered match opens offline too.
 * @param {Request} request
 */
async function serve(path, request) {
  const cached = await caches.match(path, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  return cached ?? fetch(request);
}
