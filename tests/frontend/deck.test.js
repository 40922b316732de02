import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { backMarkup, faceMarkup } from "../../frontend/src/ui/art/deck.js";
import { RANKS, SUITS } from "../../frontend/src/ui/art/shapes.js";

const CODES = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const DRAWINGS = [...CODES.map(faceMarkup), backMarkup()];

const count = (text, part) => text.split(part).length - 1;

test("every card is its own drawing, with no part missing", () => {
  assert.equal(new Set(DRAWINGS).size, 53);
  for (const drawing of DRAWINGS) assert.doesNotMatch(drawing, /undefined|NaN/);
});

test("every face has its rank in two corners", () => {
  for (const code of CODES) assert.equal(count(faceMarkup(code), RANKS[code[0]]), 2, code);
});

test("a number card has as many pips as its rank", () => {
  for (const code of CODES.filter((code) => /^[2-9T]/.test(code))) {
    const [, pips] = faceMarkup(code).match(/"art-pips">(.*?)<\/g>/);
    assert.equal(count(pips, SUITS[code[1]]), Number(code[0].replace("T", "10")), code);
  }
});

test("the stylesheet knows every paint, and no drawing needs an inline style or a font", () => {
  const stylesheet = readFileSync(new URL("../../frontend/src/ui/cards.css", import.meta.url), "utf8");
  const markup = DRAWINGS.join("");
  for (const paint of new Set(markup.match(/art-[a-z-]+/g))) assert.match(stylesheet, new RegExp(`\\.${paint}\\b`));
  assert.doesNotMatch(markup, /style|<text|filter/);
});

test("what is not a card is refused by name", () => {
  for (const code of ["", "10S", "1S", "ts", "AS<"]) assert.throws(() => faceMarkup(code), /is not a card/);
});
