import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { withSightings } from "../../frontend/src/data/sightings.js";
import { canCheckDeals, checkDeals } from "../../frontend/src/features/check-deal/check.js";

// Match 7's commitment and first two decks, computed with Python's hashlib.
const COMMITMENT = "41fc43c3cb46fae5bbf71ad8aa724bfeb45223ba52ed21ff7428807c66acc34b";
const DECKS = [
  "7D 4C 7H TS 9S JD JH AH 2C 5H 6S 2D KS QH QC JC 4H 3H 6D 8H KC 6H 3S AD 4S 2H 7C TD 2S 3D KH 8D 3C 8C 6C 7S 5C JS QS AS 5S 8S 5D TH 9H 9C 9D AC TC KD 4D QD",
  "KC AC 8S 3C KH 3D 9C 9H 9S 8D JH 2H 9D KS 5C AH 8C 7S 6C 4D 2D 6S 2C 7H 2S TD 3S 7C QH 5H 7D 8H TH 6H QC TS AS QD 6D 3H 5S AD JC QS TC JD 4C KD 5D JS 4H 4S",
].map((deck) => deck.split(" "));

function honestMatch() {
  const reviews = DECKS.map((deck, index) => ({
    number: index + 1,
    deal: { you: deck.slice(0, 10), opponent: deck.slice(10, 20), upcard: deck[20] },
    moves: [
      { action: "draw", source: "stock", card: deck[21] },
      { action: "discard", source: null, card: deck[0] },
      { action: "draw", source: "upcard", card: deck[0] },
      { action: "discard", card: deck[10] },
      { action: "draw", source: "stock", card: deck[22] },
    ],
  }));
  const match = { seed: "match-7", commitment: COMMITMENT, hands: [{ number: 1 }, { number: 2 }] };
  return { match, reviews, seen: [inPlay(1), inPlay(2)].reduce(withSightings, undefined) };
}

/** A hand as the page is shown it after a turn each, and a second draw. */
function inPlay(number, deck = DECKS[number - 1], commitment = COMMITMENT) {
  const moves = [
    { seat: "you", action: "draw", source: "upcard", card: deck[20] },
    { seat: "you", action: "discard", card: deck[0] },
    { seat: "opponent", action: "draw", source: "stock", card: null },
    { seat: "opponent", action: "discard", card: deck[10] },
    { seat: "you", action: "draw", source: "stock", card: deck[22] },
  ];
  const cards = [...deck.slice(1, 10), deck[20], deck[22]];
  return { phase: "discard", commitment, hand_number: number, cards, discard_pile: [deck[0], deck[10]], moves };
}

const failures = (result) =>
  result.hands.flatMap((hand) => hand.parts.filter((part) => !part.ok).map((part) => `${hand.number} ${part.name}`));

test("an honest match passes, with decks and a hash that a sceptic can redo", async () => {
  const { match, reviews, seen } = honestMatch();
  const result = await checkDeals(match, reviews, seen);
  assert.deepEqual([result.ok, result.unseen], [true, []]);
  assert.deepEqual(result.commitment, { promised: COMMITMENT, computed: COMMITMENT, ok: true });
  assert.deepEqual(
    result.hands.map((hand) => hand.deck),
    DECKS,
  );
  const text = `match-7:2:${DECKS[1][0]}`;
  assert.deepEqual(result.hands[1].top, {
    card: DECKS[1][0],
    text,
    hash: createHash("sha256").update(text).digest("hex"),
  });
});

test("the order in which a hand is listed doesn't matter", async () => {
  const { match, reviews } = honestMatch();
  reviews[0].deal.you.reverse();
  assert.equal((await checkDeals(match, reviews)).agrees, true);
});

const TAMPERINGS = {
  "a card traded between the hands": [
    ({ deal }) => {
      [deal.you[3], deal.opponent[4]] = [deal.opponent[4], deal.you[3]];
    },
    ["2 you", "2 opponent"],
  ],
  "an extra card": [({ deal }) => deal.opponent.push(DECKS[1][51]), ["2 opponent"]],
  "a short hand": [({ deal }) => deal.you.pop(), ["2 you"]],
  "another upcard": [({ deal }) => Object.assign(deal, { upcard: DECKS[1][51] }), ["2 upcard"]],
  "a draw from the bottom": [({ moves }) => Object.assign(moves[4], { card: DECKS[1][51] }), ["2 stock"]],
  "a change in the order of draws": [({ moves }) => moves.reverse(), ["2 stock"]],
  "a draw kept secret": [({ moves }) => Object.assign(moves[4], { card: null }), ["2 stock"]],
};

for (const [name, [tamper, expected]] of Object.entries(TAMPERINGS)) {
  test(`${name} is caught, and placed`, async () => {
    const { match, reviews } = honestMatch();
    tamper(reviews[1]);
    const result = await checkDeals(match, reviews);
    assert.equal(result.agrees, false);
    assert.deepEqual(failures(result), expected);
  });
}

test("a seed other than the promised one is caught, though its deals agree", async () => {
  const { match, reviews } = honestMatch();
  const result = await checkDeals({ ...match, commitment: "0".repeat(64) }, reviews);
  assert.deepEqual([result.agrees, result.commitment.ok, failures(result)], [false, false, []]);
});

test("a server that swaps the seal and the cards after the first look is caught by what was seen first", async () => {
  const { match, reviews } = honestMatch();
  const seen = [inPlay(1, DECKS[1], "0".repeat(64)), inPlay(1)].reduce(withSightings, undefined);
  const result = await checkDeals(match, reviews, seen);
  assert.deepEqual([result.agrees, result.commitment.ok, failures(result)], [false, false, ["1 seen"]]);
});

test("a card that was drawn from elsewhere is caught, though the review hides it", async () => {
  const { match, reviews } = honestMatch();
  const result = await checkDeals(match, reviews, withSightings(undefined, inPlay(1, DECKS[0].with(22, DECKS[0][51]))));
  assert.deepEqual([result.ok, failures(result)], [false, ["1 seen"]]);
});

test("it vouches only for hands that this browser saw, and with none for nothing", async () => {
  const { match, reviews } = honestMatch();
  const results = [
    await checkDeals(match, reviews, withSightings(undefined, inPlay(2))),
    await checkDeals(match, reviews),
    await checkDeals({ ...match, hands: [] }, []),
  ];
  assert.deepEqual(
    results.map(({ ok, agrees, unseen }) => [ok, agrees, unseen]),
    [
      [true, true, [1]],
      [false, true, [1, 2]],
      [false, true, []],
    ],
  );
});

test("a hand without a review is not passed", async () => {
  const { match, reviews } = honestMatch();
  const result = await checkDeals(match, [reviews[0], reviews[0]]);
  assert.deepEqual([result.agrees, result.missing], [false, [2]]);
});

test("a match in play can't be checked", async () => {
  await assert.rejects(checkDeals({ ...honestMatch().match, seed: null }, []), /until the match has ended/);
});

test("without crypto.subtle the check says that it needs HTTPS", async (t) => {
  assert.equal(canCheckDeals(), true);
  t.mock.getter(globalThis, "crypto", () => ({}));
  assert.equal(canCheckDeals(), false);
  await assert.rejects(checkDeals(honestMatch().match, []), /HTTPS/);
});

test("the second seat of a friend match is dealt the second ten cards", async () => {
  const { match, reviews } = honestMatch();
  const guests = reviews.map(({ deal, ...review }) => ({
    ...review,
    deal: { ...deal, you: deal.opponent, opponent: deal.you },
  }));
  assert.equal((await checkDeals({ ...match, first_seat: "opponent" }, guests)).agrees, true);
  assert.equal((await checkDeals({ ...match, first_seat: "you" }, guests)).agrees, false);
});
