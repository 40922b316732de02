import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { createApi, isTemporary } from "../../frontend/src/data/api.js";

const PROBLEM = { "Content-Type": "application/problem+json" };
const TIMERS = { setTimeout: (work, ms) => setTimeout(work, ms), clearTimeout: (timer) => clearTimeout(timer) };
const HTML = { "Content-Type": "text/html" };

/** Sends one request to a server that answers with `respond`. */
async function ask(respond, timeoutMs) {
  const server = createServer((_request, response) => respond(response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const contacts = [];
  const api = createApi({
    platform: { ...TIMERS, fetch: (path, init) => fetch(`http://127.0.0.1:${server.address().port}/${path}`, init) },
    changed: () => contacts.push(api.online),
  });
  // So that either verdict is a change.
  api.online = undefined;
  const reply = await api.request("GET", "/opponents", undefined, { timeoutMs });
  server.close();
  server.closeAllConnections();
  return { reply, contacts };
}

const answer = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);
const problem = (code) => JSON.stringify({ code, detail: "In words." });

test("a refusal keeps the API's code and words, and is final", async () => {
  const { reply, contacts } = await ask(answer(422, PROBLEM, problem("card_not_held")));
  assert.deepEqual(reply, { ok: false, code: "card_not_held", message: "In words." });
  assert.deepEqual(contacts, [true]);
});

test("a 500, with a problem or without, is told in plain words as the server's trouble, not the connection's", async () => {
  for (const respond of [answer(500, PROBLEM, problem("internal")), answer(500, HTML, "Internal Server Error")]) {
    const { reply, contacts } = await ask(respond);
    assert.match(reply.message, /^The server is having trouble/);
    assert.deepEqual([isTemporary(reply), contacts], [true, [true]]);
  }
});

for (const [status, header, waitMs] of [
  [429, "30", 30_000],
  [503, "2", 2000],
  [503, "soon", 0],
  [503, "Wed, 21 Oct 2015 07:28:00 GMT", 0],
  [429, "99999999999", 3_600_000],
]) {
  test(`${status} with Retry-After: ${header} may be tried again after ${waitMs} ms`, async () => {
    const { reply } = await ask(answer(status, { ...PROBLEM, "Retry-After": header }, problem("unavailable")));
    assert.equal(reply.retryAfterMs, waitMs);
  });
}

for (const [what, respond, timeoutMs] of [
  ["a proxy's 502", answer(502, HTML, "<h1>Bad gateway</h1>")],
  ["a proxy's 404", answer(404, HTML, "<h1>Not found</h1>")],
  ["a proxy's 401 in JSON", answer(401, { "Content-Type": "application/json" }, problem("unauthorized"))],
  ["a hotel's sign-in page", answer(200, HTML, "<h1>Welcome</h1>")],
  ["a reply cut short", answer(200, { "Content-Type": "application/json" }, '{"id": ')],
  ["a dropped connection", (response) => response.destroy()],
  ["silence", () => {}, 20],
  ["a body that stalls", (response) => response.writeHead(200, { "Content-Type": "application/json" }).write("{"), 50],
]) {
  test(`${what} counts as no connection, not as a verdict`, async () => {
    const { reply, contacts } = await ask(respond, timeoutMs);
    assert.equal(reply.code, "unreachable");
    assert.ok(isTemporary(reply));
    assert.deepEqual(contacts, [false]);
  });
}

test("a request that hangs gives a sign within two seconds, unless it is meant to take long", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  let reject;
  const promise = new Promise((_, rejecter) => (reject = rejecter));
  let slow = 0;
  const api = createApi({
    platform: { ...TIMERS, fetch: () => promise },
    changed: () => (slow = api.slowRequests.size),
  });
  const replies = [api.request("GET", "/opponents"), api.request("GET", "/opponents", undefined, { patient: true })];
  context.mock.timers.tick(2000);
  assert.equal(slow, 1);
  reject(new TypeError("Failed to fetch"));
  await Promise.all(replies);
  assert.equal(slow, 0);
});
