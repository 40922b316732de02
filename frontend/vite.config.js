import { createHash } from "node:crypto";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { build, defineConfig } from "vite";

const SERVER = `http://127.0.0.1:${process.env.GIN_RUMMY_PORT ?? 8000}`;
const BROWSERS = ["chrome111", "firefox121", "safari16.4"];
const KEPT_FOR_OFFLINE = /\.(html|js|css|json|svg|webmanifest)$/;
// tools/runtime.py gathers these, if it can fetch them.
const RUNTIME = resolve(import.meta.dirname, "generated/python");
const RUNTIME_FILES = existsSync(`${RUNTIME}/files.json`) ? readFileSync(`${RUNTIME}/files.json`, "utf8") : "[]";

export default defineConfig({
  oxc: { jsx: { importSource: "preact" } },
  define: { "globalThis.RUNTIME_FILES": RUNTIME_FILES },
  worker: { format: "es" },
  plugins: [serviceWorker(), pythonRuntime()],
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
    async writeBundle({ dir }) {
      const files = readdirSync(dir, { recursive: true })
        .filter((name) => KEPT_FOR_OFFLINE.test(name))
        .sort()
        .map((name) => precacheEntry(dir, join(dir, name)));
      await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        define: { "globalThis.RUNTIME_FILES": RUNTIME_FILES, PAGE_FILES: JSON.stringify(files) },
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
    for (const { url } of files) cpSync(join(RUNTIME, "..", url), join(dir, url));
    if (files.length) appendFileSync(join(dir, "licenses.txt"), readFileSync(join(RUNTIME, "licenses.txt")));
  };
  return { name: "python-runtime", writeBundle: { sequential: true, handler: copy } };
}

function precacheEntry(dir, file) {
  const url = `/${relative(dir, file).replaceAll("\\", "/")}`.replace(/index\.html$/, "");
  const digest = createHash("sha256").update(readFileSync(file)).digest("base64");
  // A name under assets/ already changes with the content, so the browser's own cached copy will do.
  return { url, revision: url.startsWith("/assets/") ? null : digest, integrity: `sha256-${digest}` };
}
