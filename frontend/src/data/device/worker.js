// The web worker in which a match is played with no server, so that the page is never blocked.

import { startPython } from "./python.js";
import { COMPILED, FILES, ROOT, RUNTIME_CACHE } from "./runtime.js";

const BYTECODE = ["stdlib.zip", "packages.zip"].map((name) => COMPILED + name);

const kept = (/** @type {string} */ url) => caches.match(url, { cacheName: RUNTIME_CACHE });
const starting = start();
starting.catch(() => {});

addEventListener("message", async ({ data, ports: [port] }) => {
  try {
    const python = await starting;
    port.postMessage({ reply: data.request ? python.answer(data.request) : data.compile && (await keep(python)) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
});

async function start() {
  const [stdlib, packages] = await Promise.all(BYTECODE.map(kept));
  const loader = FILES.find(({ url }) => url.endsWith("/pyodide.mjs"))?.url ?? "";
  const { loadPyodide } = /** @type {typeof import("pyodide")} */ (await import(/* @vite-ignore */ loader));
  const archives = FILES.filter(({ url }) => !url.startsWith(`${ROOT}python/pyodide-`)).map(({ url }) => fetch(url));
  return startPython({
    loading: loadPyodide({
      indexURL: new URL(".", new URL(loader, location.href)).href,
      ...(stdlib && { stdLibURL: URL.createObjectURL(await stdlib.blob()) }),
    }),
    archives: [...archives, ...(packages ? [packages] : [])].map(async (response) => (await response).arrayBuffer()),
  });
}

/** @param {Awaited<typeof starting>} python */
async function keep(python) {
  const cache = await caches.open(RUNTIME_CACHE);
  const compiled = python.compile();
  // With no room for it, each start is only slower.
  await Promise.allSettled(BYTECODE.map((url, index) => cache.put(url, new Response(compiled[index]))));
}
