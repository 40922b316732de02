import assert from "node:assert/strict";
import { test } from "node:test";
import { inOrderOfNeed } from "../../frontend/src/features/friend/hub.js";
import * as words from "../../frontend/src/features/friend/words.js";
import { isLoopback, withHost } from "../../frontend/src/model/address.js";
import { splitAtCards } from "../../frontend/src/model/words/cards.js";
import { inSentence } from "../../frontend/src/model/words/names.js";

const match = (fields) => ({
  phase: "draw",
  turn: "opponent",
  opponent_name: "Gus",
  opponent_present: true,
  asked_by: null,
  mode: "friend",
  needs_you: null,
  forfeit: null,
  winner: null,
  ...fields,
});

test("a code is found however it is typed or pasted", () => {
  const link = words.inviteLink("https://example.org", "7KQ2MX9D4T");
  for (const typed of [words.spaced("7KQ2MX9D4T"), " 7KQ2M-X9D4T.\n", "７KQ2MX9D4T", `Come and play: ${link}!`])
    assert.equal(words.codeIn(typed), "7KQ2MX9D4T");
});

test("a link's code is in the part that no server is sent", () => {
  const { pathname, search, hash } = new URL(words.inviteLink("https://example.org", "7KQ2MX9D4T"));
  assert.deepEqual([pathname, search, hash], ["/", "", "#/friend/join/7KQ2MX9D4T"]);
});

test("a host on localhost can give the link the computer's own address", () => {
  const origins = ["http://localhost:8000", "http://127.0.0.1", "http://[::1]:1", "http://127.example.org"];
  assert.deepEqual(origins.map(isLoopback), [true, true, true, false]);
  const linked = (typed) => withHost("http://localhost:8000", typed);
  assert.equal(linked(" 192.168.1.20 "), "http://192.168.1.20:8000");
  assert.equal(linked("Den.local:9000"), "http://den.local:9000");
  assert.equal(linked("https://cards.example.org/"), "https://cards.example.org");
  assert.equal(withHost("http://localhost/gin", "den.local"), "http://den.local/gin");
  for (const typed of ["", "192.168.1", "127.0.0.1", "my computer"]) assert.equal(linked(typed), null, typed);
});

test("a name is never taken for a card, and turns no text around", () => {
  assert.equal(splitAtCards(`${inSentence("K♦ 10♠")} drew 7♥.`).filter((part) => part.card).length, 1);
  assert.equal(inSentence("שרה"), "\u2068שרה\u2069");
  assert.equal(inSentence("<b>Gus</b>"), "<b>Gus</b>");
});

test("a long name is shortened for the table", () => {
  const names = ["Mary Ann", "Gus Featherstonehaugh", "Mrs Featherstonehaugh", "👩‍👩‍👧".repeat(15)];
  assert.deepEqual(
    names.map((opponent_name) => words.shortName({ opponent_name })),
    ["Mary Ann", "Gus", "Mrs Featherst…", `${"👩‍👩‍👧".repeat(13)}…`],
  );
});

test("the table says what the match is waiting for", () => {
  const between = { phase: "hand_over", turn: null };
  const told = [
    [{ needs_you: "turn" }, null],
    [{ phase: "discard" }, "Waiting for Gus to discard."],
    [{ opponent_name: null }, "Waiting for your friend to draw."],
    [{ opponent_present: false }, "Gus is away. The match will keep."],
    [{ needs_you: "claim" }, "After three days of waiting, you may claim the win."],
    [{ ...between, asked_by: "you" }, "Waiting for Gus to be ready."],
    [{ ...between, asked_by: "opponent", needs_you: "ready" }, "Gus is ready for the next hand."],
    [{ phase: "match_over", winner: "you", forfeit: "resigned" }, "Gus resigned, so you win."],
  ];
  for (const [fields, sentence] of told) assert.equal(words.tellWait(match(fields)), sentence);
});

test("the comparison names who played better and who was dealt better, unless it is too close", () => {
  const told = (lost, luck) =>
    words.tellComparison({ you: { points_lost: lost, luck }, opponent: { points_lost: 10, luck: 0 } }, match());
  assert.equal(told(4, -30), "You played better, and Gus had the better cards.");
  assert.equal(told(14, -30), "Gus played better, and had the better cards too.");
  assert.equal(told(10.5, 2), "You played equally well, and the cards fell evenly.");
});

test("the list puts first the matches that need the player, and leaves out dead invitations", () => {
  const matches = [
    match({ id: "won", phase: "match_over", winner: "you" }),
    match({ id: "lapsed", phase: "lapsed" }),
    match({ id: "open", phase: "inviting" }),
    match({ id: "theirs" }),
    match({ id: "late", needs_you: "claim" }),
    match({ id: "mine", needs_you: "turn" }),
  ];
  assert.deepEqual(
    inOrderOfNeed(matches.map((each) => ({ match: each, state: "synced" }))).map(({ id }) => id),
    ["late", "mine", "theirs", "open", "won"],
  );
});
