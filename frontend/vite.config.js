import { createHash } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, relative, resolve } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build, defineConfig } from "vite";

const SERVER = `http://127.0.0.1:${process.env.GIN_RUMMY_PORT ?? 8000}`;
export const BROWSERS = ["chrome111", "firefox125", "safari16.4"];
const TEXT = /\.(html|js|css|json|svg|txt|webmanifest)$/;
const KEPT_FOR_OFFLINE = /\.(html|js|css|json|svg|webmanifest)$/;
// tools/runtime.py gathers these, if it can fetch them.
const RUNTIME = resolve(import.meta.dirname, "generated/python");
const RUNTIME_FILES = JSON.stringify(runtimeFiles());

export default defineConfig({
  // Every address is relative, so that a proxy can put the game under a path.
  base: "./",
  oxc: { jsx: { importSource: "preact" } },
  define: { "globalThis.RUNTIME_FILES": RUNTIME_FILES },
  worker: { format: "es" },
  plugins: [serviceWorker(), pythonRuntime(), precompress()],
  build: {
    target: BROWSERS,
    license: { fileName: "licenses.txt" },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
  server: { proxy: { "^/(api/|docs|healthz|openapi.json)": SERVER } },
});

/** Builds sw.js last, with the list of the files that it keeps. Any change to one of them is then a new worker. */
function serviceWorker() {
  return {
    name: "service-worker",
    async writeBundle({ dir }, bundle) {
      const mainScript = Object.values(bundle).find(({ isEntry }) => isEntry).fileName;
      const files = readdirSync(dir, { recursive: true })
        .filter((name) => KEPT_FOR_OFFLINE.test(name))
        .sort()
        .map((name) => precacheEntry(dir, join(dir, name)));
      await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        define: { "globalThis.RUNTIME_FILES": RUNTIME_FILES, PAGE: JSON.stringify({ files, mainScript }) },
        build: {
          target: BROWSERS,
          outDir: dir,
          emptyOutDir: false,
          license: { fileName: "licenses-sw.txt" },
          rolldownOptions: {
            input: resolve(import.meta.dirname, "sw.js"),
            output: { format: "iife", entryFileNames: "sw.js" },
          },
        },
      });
      appendFileSync(join(dir, "licenses.txt"), `\n${readFileSync(join(dir, "licenses-sw.txt"))}`);
      rmSync(join(dir, "licenses-sw.txt"));
    },
  };
}

/** Copied after the worker has listed the page's files, as it is fetched only if the player asks. */
function pythonRuntime() {
  const copy = ({ dir }) => {
    const files = JSON.parse(RUNTIME_FILES);
    for (const name of files.flatMap(({ url }) => [url, `${url}.br`]))
      cpSync(join(RUNTIME, "..", name), join(dir, name));
    if (files.length) appendFileSync(join(dir, "licenses.txt"), readFileSync(join(RUNTIME, "licenses.txt")));
  };
  return { name: "python-runtime", writeBundle: { sequential: true, handler: copy } };
}

/** Lists Python's files, each with its size as it is sent. They are named by their content, so each is compressed once. */
function runtimeFiles() {
  const listed = existsSync(`${RUNTIME}/files.json`) ? JSON.parse(readFileSync(`${RUNTIME}/files.json`, "utf8")) : [];
  return listed.map((file) => {
    const path = join(RUNTIME, "..", file.url);
    // Brotli's best would take minutes.
    if (!existsSync(`${path}.br`)) {
      writeFileSync(`${path}.partial`, brotli(readFileSync(path), 5));
      renameSync(`${path}.partial`, `${path}.br`);
    }
    return { ...file, sent: statSync(`${path}.br`).size };
  });
}

/** Writes a .br and a .gz beside each of the page's files. The server sends the smallest that a browser takes. */
function precompress() {
  const handler = ({ dir }) => {
    for (const name of readdirSync(dir, { recursive: true })) {
      if (!TEXT.test(name) || name.startsWith("python")) continue;
      const content = readFileSync(join(dir, name));
      writeFileSync(join(dir, `${name}.br`), brotli(content, 11));
      writeFileSync(join(dir, `${name}.gz`), gzipSync(content, { level: 9 }));
    }
  };
  return { name: "precompress", writeBundle: { sequential: true, handler } };
}

function brotli(content, quality) {
  return brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } });
}

function precacheEntry(dir, file) {
  const url = relative(dir, file).replaceAll("\\", "/");
  const digest = createHash("sha256").update(readFileSync(file)).digest("base64");
  // A CDN may add a script to the HTML, so the worker checks that in another way.
  if (url === "index.html") return { url: "./", revision: digest };
  // A name under assets/ already changes with the content, so the browser's own cached copy will do.
  return { url, revision: url.startsWith("assets/") ? null : digest, integrity: `sha256-${digest}` };
}
