// The page calls nothing that MDN's data says one of the listed browsers lacks.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { BROWSERS } from "../../frontend/vite.config.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const { api, javascript } = JSON.parse(read("frontend/node_modules/@mdn/browser-compat-data/data.json"));
const OLDEST = BROWSERS.map((browser) => /^(\D+)(.*)$/.exec(browser).slice(1));
const FEATURES = Object.entries({ ...api, ...javascript.builtins }).flatMap(([owner, members]) =>
  Object.entries(members).map(([name, member]) => ({ owner, name: name.replace(/_static$/, ""), ...member.__compat })),
);

/** Whether every browser has it by now, but not in its oldest listed version. What some never had is looked for first. */
function isTooNew({ support }) {
  const added = OLDEST.map(([browser]) => [support?.[browser] ?? []].flat().map((each) => each.version_added));
  const since = added.map((versions) => Math.min(...versions.map(Number.parseFloat).filter(Boolean)));
  return since.every(Number.isFinite) && since.some((version, index) => version > Number(OLDEST[index][1]));
}

/** Lists the static members, constructors and methods that are too new. A use behind `?.` is allowed. */
function tooNewIn(code) {
  // Valibot's `v.union` is no method of a Set.
  const source = code.replaceAll(/\bv\.\w+/g, "");
  const older = new Set(FEATURES.filter((feature) => !isTooNew(feature)).map(({ name }) => name));
  const isOwn = (name) => new RegExp(`(?<![.\\w])${name}\\b`).test(source);
  return FEATURES.filter(isTooNew)
    .flatMap(({ owner, name }) => [
      name === owner ? `new ${owner}(` : `${owner}.${name}(`,
      ...(older.has(name) || isOwn(name) ? [] : [`.${name}(`]),
    ])
    .filter((use) => source.includes(use));
}

test("a call that is too new is found", () => {
  const source = "AbortSignal.any([]); URL.canParse(text); element.checkVisibility(); AbortSignal.timeout(1);";
  const found = tooNewIn(source);
  for (const use of ["AbortSignal.any(", "URL.canParse(", ".checkVisibility("]) assert.ok(found.includes(use), use);
  assert.ok(!found.join().includes("timeout"));
});

test("the page and its service worker make none", () => {
  const files = readdirSync(new URL("../../frontend/src", import.meta.url), { recursive: true });
  const scripts = ["sw.js", ...files.filter((name) => /\.jsx?$/.test(name)).map((name) => `src/${name}`)];
  assert.deepEqual(tooNewIn(scripts.map((name) => read(`frontend/${name}`)).join("\n")), []);
});

test("the docs give the same list", () => {
  const [chrome, firefox, safari] = OLDEST.map(([, version]) => version);
  assert.ok(read("docs/playing.md").includes(`Chrome or Edge ${chrome}, Firefox ${firefox} or Safari ${safari}`));
});
