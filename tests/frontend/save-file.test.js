import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readSaveFile, writeSaveFile } from "../../frontend/src/data/save-file.js";
import "./support/profile.js";

const TEXT = readFileSync(new URL("../fixtures/release-1/save-file.json", import.meta.url), "utf8");
const { player, bests, saves: written } = JSON.parse(TEXT);

const read = (content) => readSaveFile(new Blob([content]));
const { saves } = (await read(TEXT)).value;
const utf16 = (text) => Buffer.from(text, "utf16le");
const compact = JSON.stringify(JSON.parse(TEXT));

function edited(edit) {
  const contents = JSON.parse(TEXT);
  edit(contents);
  return JSON.stringify(contents);
}

test("a file of format 1 gives its player, its bests and every save", async () => {
  const { value } = await read(TEXT);
  assert.deepEqual([value.player, value.bests, value.faults], [player, bests, []]);
  assert.equal(value.saves.length, written.length);
});

test("a token that only a save still has is the player's too", async () => {
  const { value } = await read(edited((file) => Object.assign(file.player, { tokens: ["later"] })));
  assert.deepEqual(value.player.tokens, ["later", written[0].token]);
});

for (const [how, content] of Object.entries({
  "with a byte-order mark": `\ufeff${TEXT}`,
  "with CRLF": TEXT.replaceAll("\n", "\r\n"),
  "indented with tabs": JSON.stringify(JSON.parse(TEXT), null, "\t"),
  "on one line": compact,
})) {
  test(`a save file opens whole ${how}`, async () => {
    assert.deepEqual((await read(content)).value, { player, bests, saves, faults: [] });
  });
}

for (const [what, content, cause] of [
  ["an empty file", " \n", /empty/],
  ["a picture", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), /isn't JSON/],
  ["a zip archive", "PK\x03\x04", /zip archive/],
  ["rich text", `{\\rtf1 ${TEXT}}`, /rich text/],
  ["UTF-16 with no mark", utf16(compact), /UTF-16/],
  ["half a file", TEXT.slice(0, TEXT.length / 2), /cut short/],
  ["other JSON", "[1, 2]", /isn't a Gin Rummy save file/],
  ["null", "null", /isn't a Gin Rummy save file/],
  ["a transcript", JSON.stringify(written.find((save) => save.transcript).transcript), /transcript/],
  ["a later release's file", edited((file) => Object.assign(file, { format: 4 })), /newer version/],
  ["a token with a line break", edited((file) => file.player.tokens.push("a\nb")), /"player"/],
  ["a best that is no record", edited((file) => Object.assign(file.bests, { constructor: null })), /"bests"/],
  ["a file with no sound save", edited((file) => Object.assign(file, { saves: [{}] })), /Save 1 .* at match/],
  ["endless nesting", TEXT.replace('"note"', `"a": ${"[".repeat(1e5)}${"]".repeat(1e5)}, "note"`), /was changed/],
]) {
  test(`${what} is refused with its cause`, async () => {
    assert.match((await read(content)).message, cause);
  });
}

test("a file past the limit is refused unread", async () => {
  assert.match((await readSaveFile({ size: 400_000_001 })).message, /larger than 400 MB/);
});

test("one damaged save is named, and the others still open", async () => {
  const { value } = await read(edited((file) => file.saves[0].match.cards.fill("1X", 2)));
  assert.deepEqual(value.faults, ["Save 1 in that file is damaged at match.cards.2."]);
  assert.deepEqual(value.saves, saves.slice(1));
});

test("a name in any script is written as ASCII and read back", async () => {
  const named = { ...player, name: "李 Åsa 🂡" };
  const { text } = writeSaveFile({ player: named, bests, saves, setAside: {} });
  assert.match(text, /^[\n -~]+$/);
  assert.deepEqual((await read(text)).value.player, named);
});

test("a file can't make the page send a request that is not for its own matches", async () => {
  const requests = [{ id: "a", method: "DELETE", path: "/players/me" }];
  const { text } = writeSaveFile({ player, bests, saves: [{ ...saves[0], requests }], setAside: {} });
  assert.deepEqual((await read(text)).value.saves[0].requests, []);
});
