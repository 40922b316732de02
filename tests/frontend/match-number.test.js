import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, readLink, readNumber, todaysNumber } from "../../frontend/src/model/match-number.js";

test("today's number counts days since 2025 on the local calendar", () => {
  assert.equal(todaysNumber(new Date(2026, 0, 1, 0, 0)), 1);
  assert.equal(todaysNumber(new Date(2026, 0, 1, 23, 59)), 1);
  assert.equal(todaysNumber(new Date(2026, 6, 1, 0, 30)), 182);
  assert.equal(todaysNumber(new Date(2027, 0, 1, 12)), 366);
  assert.equal(todaysNumber(new Date(1970, 0, 1)), 1);
});

test("a number is read as people type it", () => {
  assert.deepEqual([" 7 ", "007", "999,999", "12 345"].map(readNumber), [7, 7, 999_999, 12_345]);
  for (const text of ["", "0", "1000000", "-3", "1.5", "1,5", "1e3", "seven"])
    assert.equal(readNumber(text), null, text);
});

test("only a Numbered match has an address of its own", () => {
  assert.equal(addressOf({ mode: "numbered", number: 7, opponent: "careful" }), "/?match=7&opponent=careful");
  assert.equal(addressOf({ mode: "ranked", number: null, opponent: "careful" }), "/");
});

test("a link is read as it comes back from a chat or a letter", () => {
  for (const search of [
    "?match=15&opponent=careful.",
    "?MATCH=15&Opponent=CAREFUL",
    "?opponent=careful&match=15).",
    "?match=15&amp;opponent=careful%20",
    "?match=15&opponent=careful%E2%80%9D,&utm_source=x",
  ])
    assert.deepEqual(readLink(search), { number: 15, opponent: "careful" }, search);
  assert.deepEqual([readLink("?match=seven").number, readLink("?match=7&opponent=").opponent], [null, undefined]);
  assert.equal(readLink("?utm_source=x"), null);
});
