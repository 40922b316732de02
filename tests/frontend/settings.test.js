import assert from "node:assert/strict";
import { test } from "node:test";
import { loadChoices, storeChoices } from "../../frontend/src/model/settings.js";

function storageHolding(text) {
  const storage = {
    getItem: () => text,
    setItem(_key, value) {
      storage.getItem = () => value;
    },
  };
  return () => storage;
}

test("only what was chosen is stored", () => {
  const storage = storageHolding(null);
  assert.deepEqual(loadChoices(storage), {});
  assert.equal(storeChoices(storage, { music: true, speed: "fast" }), true);
  assert.deepEqual(loadChoices(storage), { music: true, speed: "fast" });
});

test("a damaged setting is ignored, and the sound ones are kept", () => {
  assert.deepEqual(loadChoices(storageHolding('{"music":"yes","speed":"toString","effects":false,"x":true}')), {
    effects: false,
  });
  for (const text of ["{", "null", "7", "[]"]) assert.deepEqual(loadChoices(storageHolding(text)), {});
});

test("blocked storage is reported, not thrown", () => {
  const blocked = () => {
    throw new DOMException("Denied", "SecurityError");
  };
  assert.deepEqual(loadChoices(blocked), {});
  assert.equal(storeChoices(blocked, { music: true }), false);
});
