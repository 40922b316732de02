import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Loader, NOT_LOADED } from "../../frontend/src/app/loader.js";
import { Query } from "../../frontend/src/features/query.js";
import { rename } from "../../frontend/src/features/rename.js";
import { fakeShell } from "./support/shell.js";

test("every module without views can be imported with no browser", async () => {
  const source = new URL("../../frontend/src/", import.meta.url);
  const modules = readdirSync(source, { recursive: true }).filter((name) =>
    /^(app|features|model|table|ui)\b.*\.js$/.test(name),
  );
  assert.ok(modules.length > 30);
  // The list of features names their views.
  for (const name of modules.filter((name) => !name.endsWith("features.js"))) await import(new URL(name, source));
});

test("features open in the order they were asked for, and one that can't be fetched says so", async () => {
  const [shell, opened] = [fakeShell({ router: {} }), []];
  const module = (name) => ({ create: () => ({ open: () => opened.push(name) }) });
  const registry = {
    slow: { load: () => settled().then(() => module("slow")) },
    ready: { load: () => module("ready") },
    gone: { load: () => Promise.reject(new TypeError("Failed to fetch")) },
  };
  const loader = new Loader(registry, () => shell);
  await Promise.all(["slow", "ready"].map((name) => loader.open(name)));
  await loader.open("gone");
  loader.open("slow");
  assert.deepEqual([opened, shell.reports], [["slow", "ready", "slow"], [NOT_LOADED]]);
});

test("a feature that arrives late stays shut if the player has sat down, gone elsewhere or closed Menu", async () => {
  const nextSteps = [
    () => {},
    ({ router }) => Object.assign(router, { slot: "learner/ranked" }),
    ({ router }) => Object.assign(router, { visit: 2 }),
    ({ panels }) => panels.close(),
  ];
  const outcomes = [];
  for (const goOn of nextSteps) {
    const addresses = [];
    const shell = fakeShell({ router: { visit: 1, go: (address) => addresses.push(address) } });
    shell.panels.open({ name: "menu" });
    const opening = new Loader({ study: { load: async () => ({ create: () => ({}) }) } }, () => shell).open("study");
    goOn(shell);
    await opening;
    outcomes.push(addresses);
  }
  assert.deepEqual(outcomes, [["/study"], [], [], []]);
});

test("a query asks again while the failure is a passing one, and until it is stopped", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const busy = { ok: false, code: "rate_limited", retryAfterMs: 5000 };
  const answering = (...answers) =>
    new Query(
      async () => answers.shift() ?? assert.fail("asked again"),
      () => {},
    );
  const queries = [
    answering(busy, { ok: true, value: 7 }),
    answering({ ok: false, code: "not_found" }),
    answering(busy),
  ];
  await settled();
  queries[2].stop();
  mock.timers.tick(5000);
  await settled();
  assert.deepEqual(
    queries.map(({ value, failure }) => value ?? failure.code),
    [7, "not_found", "rate_limited"],
  );
});

test("a name that can't be used is explained in a player's words, and counted in characters", async () => {
  const refusal = { ok: false, code: "invalid_request", message: "body.name: String should match pattern" };
  const shell = fakeShell({ game: { player: { rename: async () => refusal } } });
  for (const name of ["  ", "x".repeat(41), "🂡".repeat(40)]) await rename(shell, name);
  assert.deepEqual(shell.reports, [
    "Type a name first.",
    "A name can have up to 40 characters. That one has 41.",
    "That name can’t be used. Try one in plain letters and figures.",
  ]);
});
