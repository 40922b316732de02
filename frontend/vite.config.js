import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { build, defineConfig } from "vite";

const SERVER = `http://127.0.0.1:${process.env.GIN_RUMMY_PORT ?? 8000}`;
const BROWSERS = ["chrome111", "firefox121", "safari16.4"];
const KEPT_FOR_OFFLINE = /\.(html|js|css|json|svg|webmanifest)$/;

export default defineConfig({
  oxc: { jsx: { importSource: "preact" } },
  plugins: [serviceWorker()],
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
        define: { PAGE_FILES: JSON.stringify(files) },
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

function precacheEntry(dir, file) {
  const url = `/${relative(dir, file).replaceAll("\\", "/")}`.replace(/index\.html$/, "");
  const digest = createHash("sha256").update(readFileSync(file)).digest("base64");
  // A name under assets/ already changes with the content, so the browser's own cached copy will do.
  return { url, revision: url.startsWith("/assets/") ? null : digest, integrity: `sha256-${digest}` };
}
