// Recomputes a finished match's shuffles from its seed, apart from the server.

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
 * @param {"you" | "opponent" | "upcard" | "stock"} name
 * @param {string[]} expected @param {string[]} actual
 */
function compare(name, expected, actual) {
  return { name, expected, actual, ok: expected.join() === actual.join() };
}

/** A hand has no order, so both sides are listed by suit and rank. @param {string[]} cards */
const sorted = (cards) => [...cards].sort((a, b) => CARDS.indexOf(a) - CARDS.indexOf(b));

/** @param {string} seed @param {boolean} isFirstSeat @param {Review} review */
async function checkHand(seed, isFirstSeat, { number, deal, moves }) {
  const shuffled = await shuffle(seed, number);
  const deck = shuffled.map(({ card }) => card);
  const drawn = moves.filter((move) => move.source === "stock").map((move) => move.card ?? "");
  const [first, second] = [sorted(deck.slice(0, 10)), sorted(deck.slice(10, 20))];
  const parts = [
    compare("you", isFirstSeat ? first : second, sorted(deal.you)),
    compare("opponent", isFirstSeat ? second : first, sorted(deal.opponent)),
    compare("upcard", [deck[20]], [deal.upcard]),
    compare("stock", deck.slice(21, 21 + drawn.length), drawn),
  ];
  return { number, ok: parts.every((part) => part.ok), deck, top: shuffled[0], parts };
}

/**
 * Checks the seed against its commitment, and each review against the seed.
 * A finished hand with no review is `missing`, and fails the check.
 * @param {{seed?: string | null, commitment: string, hands: {number: number}[], first_seat?: string}} match
 * @param {Review[]} reviews
 */
export async function checkDeals({ seed, commitment: promised, hands: played, first_seat = "you" }, reviews) {
  if (!canCheckDeals()) throw new Error("Checking a deal needs HTTPS.");
  if (!seed) throw new Error("The seed is secret until the match has ended.");
  const computed = await sha256(seed);
  const commitment = { promised, computed, ok: computed === promised };
  const isFirstSeat = first_seat === "you";
  const hands = await Promise.all(reviews.map((review) => checkHand(seed, isFirstSeat, review)));
  const missing = played.map((hand) => hand.number).filter((number) => !hands.some((hand) => hand.number === number));
  const ok = commitment.ok && missing.length === 0 && hands.every((hand) => hand.ok);
  return { ok, seed, isFirstSeat, commitment, missing, hands };
}
