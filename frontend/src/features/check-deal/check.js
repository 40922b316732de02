// Recomputes a finished match's shuffles from its seed, apart from the server.

/** @import { SeenHand, Sightings } from "../../data/sightings.js" */

/**
 * @typedef {object} Review
 * @property {number} number
 * @property {{you: string[], opponent: string[], upcard: string}} deal
 * @property {{action: string, source?: string | null, card?: string | null}[]} moves
 */

/** @typedef {Awaited<ReturnType<typeof checkDeals>>} DealReport */

const CARDS = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** False over plain HTTP, where browsers withhold SHA-256. */
export function canCheckDeals() {
  return Boolean(globalThis.crypto?.subtle);
}

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} seed @param {number} handNumber */
async function shuffle(seed, handNumber) {
  const hashed = CARDS.map(async (card) => {
    const text = `${seed}:${handNumber}:${card}`;
    return { card, text, hash: await sha256(text) };
  });
  return (await Promise.all(hashed)).sort((a, b) => (a.hash < b.hash ? -1 : 1));
}

/**
 * @param {"you" | "opponent" | "upcard" | "stock" | "seen"} name
 * @param {string[]} expected @param {string[]} actual
 */
function compare(name, expected, actual) {
  return { name, expected, actual, ok: expected.join() === actual.join() };
}

/** A hand has no order, so both sides are listed by suit and rank. @param {string[]} cards */
const sorted = (cards) => [...cards].sort((a, b) => CARDS.indexOf(a) - CARDS.indexOf(b));

/**
 * Compares a hand's deck with the server's review of it, and with what this browser saw during play.
 * @param {string} seed
 * @param {boolean} isFirstSeat
 * @param {{number: number, review?: Review, seen?: SeenHand}} hand
 */
async function checkHand(seed, isFirstSeat, { number, review, seen }) {
  const shuffled = await shuffle(seed, number);
  const deck = shuffled.map(({ card }) => card);
  const [first, second, stock] = [sorted(deck.slice(0, 10)), sorted(deck.slice(10, 20)), deck.slice(21)];
  const [own, theirs] = isFirstSeat ? [first, second] : [second, first];
  const drawn = review?.moves.filter((move) => move.source === "stock").map((move) => move.card ?? "") ?? [];
  const reviewed = review && [
    compare("you", own, sorted(review.deal.you)),
    compare("opponent", theirs, sorted(review.deal.opponent)),
    compare("upcard", [deck[20]], [review.deal.upcard]),
    compare("stock", stock.slice(0, drawn.length), drawn),
  ];
  const shown =
    seen &&
    compare(
      "seen",
      [...own, deck[20], ...Object.keys(seen.drawn).map((place) => stock[Number(place)] ?? "")],
      [...sorted(seen.you), seen.upcard, ...Object.values(seen.drawn)],
    );
  const parts = [...(reviewed ?? []), ...(shown ? [shown] : [])];
  return { number, ok: parts.every((part) => part.ok), wasSeen: Boolean(seen), deck, top: shuffled[0], parts };
}

/**
 * Checks the seed against the seal that this browser first saw, and the cards against the seed.
 * It is `ok` only if all agrees, and this browser saw some of the cards itself. A finished hand with no review is
 * `missing`, and doesn't agree.
 * @param {{seed?: string | null, commitment: string, hands: {number: number}[], first_seat?: string}} match
 * @param {Review[]} reviews
 * @param {Sightings} [sightings]
 */
export async function checkDeals({ seed, commitment: told, hands: played, first_seat = "you" }, reviews, sightings) {
  if (!canCheckDeals()) throw new Error("Checking a deal needs HTTPS.");
  if (!seed) throw new Error("The seed is secret until the match has ended.");
  const [promised, computed] = [sightings?.seal ?? told, await sha256(seed)];
  const commitment = { promised, computed, ok: computed === promised };
  const isFirstSeat = first_seat === "you";
  const reviewOf = (/** @type {number} */ number) => reviews.find((review) => review.number === number);
  const numbers = new Set([...reviews.map(({ number }) => number), ...Object.keys(sightings?.hands ?? {}).map(Number)]);
  const hands = await Promise.all(
    [...numbers].map((number) =>
      checkHand(seed, isFirstSeat, { number, review: reviewOf(number), seen: sightings?.hands[number] }),
    ),
  );
  const missing = played.map((hand) => hand.number).filter((number) => !reviewOf(number));
  const unseen = hands.filter((hand) => !hand.wasSeen).map((hand) => hand.number);
  const agrees = commitment.ok && missing.length === 0 && hands.every((hand) => hand.ok);
  return { ok: agrees && unseen.length < hands.length, agrees, seed, isFirstSeat, commitment, missing, unseen, hands };
}
