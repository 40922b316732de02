// The files that run the game's Python in a browser, and their cache. The page and the service worker both use this.

/** @typedef {{url: string, integrity: string, bytes: number, sent: number}} RuntimeFile `sent` is its size compressed. */

export const RUNTIME_CACHE = "python-runtime";
/** The path that the game is served at, which ends in a slash. A web worker's script is one folder down. */
export const ROOT = new URL(
  "DedicatedWorkerGlobalScope" in globalThis ? ".." : ".",
  globalThis.location?.href ?? "file:///",
).pathname;
/** @type {RuntimeFile[]} None, if they couldn't be fetched when this release was built. */
// @ts-expect-error: the build defines RUNTIME_FILES.
export const FILES = (globalThis.RUNTIME_FILES ?? []).map((file) => ({ ...file, url: ROOT + file.url }));
/** Where this device keeps the bytecode that it has made of them. */
export const COMPILED = `${ROOT}python/compiled/${FILES.map(({ integrity }) => integrity.slice(7, 11))
  .map(btoa)
  .join("")}/`;

/** A download that trying again as it is won't mend. */
export class DownloadRefused extends Error {
  /** @param {"outdated" | "altered"} reason The server has moved on to another release, or sent other bytes. */
  constructor(reason) {
    super(`The download is ${reason}.`);
    this.reason = reason;
  }
}

export async function missingFiles() {
  const kept = await Promise.all(FILES.map(({ url }) => caches.match(url, { cacheName: RUNTIME_CACHE })));
  return FILES.filter((_, index) => !kept[index]);
}

/**
 * Each file is kept only once it has come whole, so a download that was cut goes on from the last of those.
 * @param {{signal?: AbortSignal, onProgress?: (share: number) => void}} [options]
 */
export async function fetchMissing({ signal, onProgress } = {}) {
  const cache = await caches.open(RUNTIME_CACHE);
  const missing = await missingFiles();
  let left = sentBytes(missing);
  for (const { url, integrity, bytes, sent } of missing) {
    const response = await fetch(url, { signal, cache: "no-store" });
    if (response.status === 404) throw new DownloadRefused("outdated");
    if (!response.ok || !response.body) throw new TypeError(`${url} gave ${response.status}.`);
    const counting = new TransformStream({
      transform(chunk, stream) {
        left -= (chunk.length / bytes) * sent;
        onProgress?.(1 - left / sentBytes(FILES));
        stream.enqueue(chunk);
      },
    });
    // Checked here, since with its own `integrity` a fetch shows no progress.
    const content = await new Response(response.body.pipeThrough(counting)).arrayBuffer();
    const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
    if (`sha256-${digest}` !== integrity) throw new DownloadRefused("altered");
    await cache.put(
      url,
      new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }),
    );
  }
}

/** Drops what only earlier releases used. */
export async function dropUnused() {
  if (!(await caches.has(RUNTIME_CACHE))) return;
  const cache = await caches.open(RUNTIME_CACHE);
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (!pathname.startsWith(COMPILED) && !FILES.some(({ url }) => url === pathname)) await cache.delete(request);
  }
}

/** @param {RuntimeFile[]} files */
export function sentBytes(files) {
  return files.reduce((sum, file) => sum + file.sent, 0);
}
