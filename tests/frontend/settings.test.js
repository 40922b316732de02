import assert from "node:assert/strict";
import { test } from "node:test";
import { Grades } from "../../frontend/src/features/quiet.js";
import { loadChoices, storeChoices } from "../../frontend/src/model/settings.js";
import { fakeShell } from "./support/shell.js";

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

test("settings stored before there was a Quiet game open whole, with the grades shown", () => {
  const choices = loadChoices(storageHolding('{"format":1,"tracker":true,"speed":"slow"}'));
  assert.deepEqual(choices, { tracker: true, speed: "slow" });
  assert.ok(new Grades(fakeShell({ settings: choices })).areShown);
});

test("in a Quiet game each panel's grades wait until they are asked for there", () => {
  const shell = fakeShell({ settings: loadChoices(storageHolding('{"format":1,"quiet":true}')) });
  const [review, sheet] = [new Grades(shell), new Grades(shell)];
  review.show();
  assert.deepEqual([review.areShown, sheet.areShown], [true, false]);
});
