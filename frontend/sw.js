// Keeps one whole release of the page, for use with no connection.
// The server puts a line before this one that defines RELEASE, so the worker changes whenever any file does.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{id: string, files: Record<string, string>}} Each path, with the digest that is in its ETag. */
// @ts-expect-error: defined by the server's line.
const release = RELEASE;

const CACHE_PREFIX = "gin-rummy-";
const CACHE = CACHE_PREFIX + release.id;
const TABS_CACHE = `${CACHE_PREFIX}tabs`;
const TABS_KEY = "/tabs.json";

/** @typedef {{latest: string, earlier: Record<string, string>}} Tabs The cache for new tabs, and for each older one. */
/** @type {Promise<Tabs | undefined> | undefined} */
let tabs;

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  // An older tab may ask for a script that this release no longer has.
  const isPageFile = pathname in release.files || pathname.startsWith("/js/");
  if (isPageFile && event.request.method === "GET" && origin === location.origin) {
    event.respondWith(serve(pathname, event));
  }
});

/** If any file can't be had, the install fails and the release before stays in use. */
async function keepRelease() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(release.files).map(async (path) => cache.put(path, await fetchFile(path))));
  worker.skipWaiting();
}

/**
 * A file that the page has just loaded comes from the browser's own cache, with no request.
 * @param {string} path
 */
async function fetchFile(path) {
  const known = await fetch(path, { cache: "force-cache" });
  if (known.ok && known.headers.get("ETag")?.includes(release.files[path])) return known;
  await known.body?.cancel();
  const fresh = await fetch(path, { cache: "no-cache" });
  if (!fresh.ok) throw new Error(`${path} gave ${fresh.status}.`);
  return fresh;
}

/** An open tab keeps its release until it reloads, so that a script loaded late fits those loaded before. */
async function takeOver() {
  const before = await readTabs();
  const open = before ? await worker.clients.matchAll() : [];
  const earlier = Object.fromEntries(open.map(({ id }) => [id, before?.earlier[id] ?? before?.latest]));
  await (await caches.open(TABS_CACHE)).put(TABS_KEY, new Response(JSON.stringify({ latest: CACHE, earlier })));

  const inUse = [CACHE, TABS_CACHE, ...Object.values(earlier)];
  const unused = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && !inUse.includes(name));
  await Promise.all(unused.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @returns {Promise<Tabs | undefined>} */
async function readTabs() {
  return (await readCache(TABS_CACHE, TABS_KEY))?.json();
}

/**
 * @param {string} path Without the query, so that a link to a Numbered match opens offline too.
 * @param {FetchEvent} event
 */
async function serve(path, { request, clientId }) {
  tabs ??= readTabs();
  const earlier = request.mode === "navigate" ? undefined : (await tabs)?.earlier[clientId];
  return (await readCache(earlier ?? CACHE, path)) ?? fetch(request);
}

/**
 * @param {string} cacheName
 * @param {string} path
 */
function readCache(cacheName, path) {
  return caches.match(path, { cacheName, ignoreVary: true }).catch(() => undefined);
}
