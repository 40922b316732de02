// The page's side of Web Push, with a made-up browser and server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Push } from "../../frontend/src/features/friend/push.js";
import { until } from "./support/tab.js";

function world(differences = {}) {
  const state = { key: "first", token: "own", subscribedWith: null, sent: [], changed() {} };
  const subscription = {
    toJSON: () => ({ endpoint: `for ${state.subscribedWith}`, keys: {} }),
    unsubscribe: async () => (state.subscribedWith = null),
  };
  const pushManager = {
    getSubscription: async () => state.subscribedWith && subscription,
    async subscribe({ applicationServerKey }) {
      if (![null, applicationServerKey].includes(state.subscribedWith)) throw new DOMException("", "InvalidStateError");
      state.subscribedWith = applicationServerKey;
      return subscription;
    },
  };
  const game = {
    snapshot: { online: true },
    subscribe: (listener) => (state.changed = listener),
    player: { token: () => state.token },
    api: { request: async () => ({ ok: true, value: { public_key: state.key } }) },
    request: async (method, _path, body) => ({ ok: state.sent.push([method, state.token, body?.endpoint]) > 0 }),
  };
  const navigator = { serviceWorker: { getRegistration: async () => ({ pushManager }) } };
  const window = { isSecureContext: true, navigator, PushManager: {}, Notification: {}, ...differences };
  return { state, open: () => new Push({ game, redraw() {} }, window) };
}

test("nothing is subscribed unasked, and a subscription follows a new token and a new key", async () => {
  const { state, open } = world();
  const push = open();
  await push.start();
  assert.deepEqual([push.isOn, state.sent], [false, []]);
  await push.set(true);
  state.token = "fresh";
  await state.changed();
  state.key = "second";
  const reloaded = open();
  await reloaded.start();
  assert.equal(reloaded.isOn, true);
  await reloaded.set(false);
  assert.deepEqual(state.sent, [
    ["PUT", "own", "for first"],
    ["PUT", "fresh", "for first"],
    ["PUT", "fresh", "for second"],
    ["DELETE", "fresh", undefined],
  ]);
});

test("erasing the player ends the browser's subscription", async () => {
  const { state, open } = world();
  const push = open();
  await push.start();
  await push.set(true);
  state.token = undefined;
  state.changed();
  await until(() => state.subscribedWith === null && !push.isOn);
});

test("where push can't work, the page says why", async () => {
  for (const [differences, why] of [
    [{ isSecureContext: false }, /HTTPS/],
    [{ PushManager: undefined, navigator: { standalone: false, maxTouchPoints: 5 } }, /Home Screen/],
    [{ PushManager: undefined }, /This browser/],
    [{ Notification: { permission: "denied" } }, /blocked/],
  ])
    assert.match(world(differences).open().obstacle, why);
  const { state, open } = world();
  const push = open();
  state.key = null;
  await push.prepare();
  assert.match(push.obstacle, /host has turned/);
});
