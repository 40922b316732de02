import assert from "node:assert/strict";
import { test } from "node:test";
import { rename } from "../../frontend/src/features/rename.js";
import { fakeShell } from "./support/shell.js";

async function renamed(typed) {
  const snapshot = { name: "Ann" };
  const player = {
    async rename(name) {
      snapshot.name = name;
      return { ok: true };
    },
  };
  const shell = fakeShell({ game: { snapshot, player } });
  await rename(shell, typed);
  return { name: snapshot.name, report: shell.reports[0] };
}

test("a name that shows nothing is refused, and the old one stays", async () => {
  for (const typed of ["\u200b", "\u3164", "\u2800 \u2800", "\u0301\u200d"]) {
    const { name, report } = await renamed(typed);
    assert.equal(name, "Ann");
    assert.match(report, /would show as a blank/);
  }
});

test("a name with a joiner in it is welcome", async () => {
  assert.equal((await renamed("می\u200cنا")).name, "می\u200cنا");
});
