// The stored formats. Each check names the first field that is wrong, so damage never reaches the table.

import { transcribed } from "./lines.js";

/** Of every record in browser storage, and of the save file. */
export const FORMAT = 2;

/** @typedef {(value: any) => string | null} Check Gives the path of a faulty field, or null. */

/** @type {(test: (value: any) => boolean) => Check} */
const where = (test) => (value) => (test(value) ? null : "");
/** @type {(pattern: RegExp) => Check} */
const matching = (pattern) => where((value) => typeof value === "string" && pattern.test(value));
/** @type {(check: Check) => Check} */
const optional = (check) => (value) => (value === null || value === undefined ? null : check(value));
/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {string[]} keys
 * @param {(key: string) => string | null} faultOf
 */
function firstFault(keys, faultOf) {
  for (const key of keys) {
    const fault = faultOf(key);
    if (fault !== null) return fault ? `${key}.${fault}` : key;
  }
  return null;
}

/** @type {(checks: Record<string, Check>) => Check} */
const fields = (checks) => (value) =>
  isObject(value) ? firstFault(Object.keys(checks), (key) => checks[key](value[key])) : "";
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) =>
  Array.isArray(value) ? firstFault(Object.keys(value), (key) => check(value[Number(key)])) : "";
/** @type {(check: Check) => Check} */
const mapOf = (check) => (value) => (isObject(value) ? listOf(check)(Object.values(value)) : "");

const text = matching(/^/);
const count = where((value) => Number.isFinite(value) && value >= 0);
const flag = where((value) => typeof value === "boolean");
const token = matching(/^[!-~]+$/);
const seat = matching(/^(you|opponent)$/);
const card = matching(/^[A2-9TJQK][CDHS]$/);
const cards = listOf(card);
const layout = { melds: listOf(cards), deadwood_cards: cards, deadwood: count };
const moves = listOf(fields({ seat, action: matching(/^(draw|discard|knock)$/), card: optional(card) }));
const result = { number: count, outcome: text, winner: optional(seat), points: count };
const command = fields({ action: matching(/^(draw|discard|knock|next-hand|undo|restart)$/), version: count });
const reviewedHand = fields({ ...layout, cards, layoffs: listOf(fields({ card, onto: count })) });

const play = {
  id: matching(/^[\w-]+$/),
  version: count,
  score: fields({ you: count, opponent: count }),
  winner: optional(seat),
  hand_number: count,
  hands: listOf(fields(result)),
  cards,
  ...layout,
  upcard: optional(card),
  discard_pile: cards,
  stock_count: count,
  locked_card: optional(card),
  discard_options: listOf(fields({ card, deadwood: count })),
  knock_options: listOf(fields({ ...layout, discard: card, layoff_cards: cards })),
  moves,
  started_at: text,
  elapsed_ms: count,
  commitment: text,
  seed: optional(text),
};

const match = fields({
  ...play,
  opponent: matching(/^[a-z][\w-]*$/),
  mode: matching(/^(ranked|practice|numbered)$/),
  number: optional(count),
  assisted: flag,
  phase: matching(/^(draw|discard|hand_over|match_over|abandoned)$/),
  records: optional(fields({ fastest: fields({ improved: flag }), fewest_hands: fields({ improved: flag }) })),
});

const review = fields({ ...result, you: reviewedHand, opponent: reviewedHand, moves, deal: fields({}) });
const boardRows = listOf(fields({ rank: count, elapsed_ms: count, hands: count }));

/** @type {Record<string, Check>} For each kind of record. */
export const CHECKS = {
  save: fields({
    slot: text,
    match,
    seenAt: count,
    playedAt: count,
    outbox: optional(command),
    lost: flag,
    reviews: optional(mapOf(review)),
    transcript: optional(fields({ version: count, hands: listOf(moves) })),
    base: where((value) => value === null || Number.isInteger(value)),
  }),
  friend: fields({
    match: fields({ ...play, phase: text, opponent_name: optional(text), invite: optional(text) }),
    seenAt: count,
    outbox: optional(command),
  }),
  reviews: mapOf(review),
  moved: text,
  drills: fields({ items: listOf(fields({ position: text })) }),
  current: text,
  player: fields({ name: optional(text), tokens: listOf(token) }),
  bests: mapOf(fields({ fastest_ms: optional(count), fewest_hands: optional(count) })),
  opponents: listOf(fields({ id: text, name: text, description: text })),
  board: fields({ fastest: boardRows, fewest_hands: boardRows }),
  damaged: fields({ text, seen: flag }),
};

/**
 * Checks a value of any released format, and brings it up to today's.
 * @type {(kind: string, format: unknown, value: any) => {value: any, token?: string, faultAt: string | null}}
 */
export function upgraded(kind, format, value) {
  if (format !== 1 || kind !== "save")
    return { value, faultAt: format === 1 || format === FORMAT ? CHECKS[kind](value) : "" };
  // Format 1 named each save's owner, and listed only the player's moves since the transcript was fetched.
  const { token: owner, movesSince, ...save } = { ...value, base: null };
  const faultAt = CHECKS.save(save) ?? fields({ token })(value);
  return { value: faultAt === null ? transcribed(save, save.reviews) : null, token: owner, faultAt };
}

/** @param {unknown} value */
export function encode(value) {
  return value === null ? undefined : JSON.stringify({ format: FORMAT, value });
}

/** @type {(key: string, text: string | undefined) => {value: any, token?: string, fault?: "newer" | "damaged"}} */
export function decode(key, text) {
  const [kind] = key.split(":");
  if (text === undefined) return { value: null };
  try {
    const { format, value } = JSON.parse(text);
    if (format > FORMAT || !Object.hasOwn(CHECKS, kind)) return { value: null, fault: "newer" };
    const read = upgraded(kind, format, value);
    if (read.faultAt === null) return read;
  } catch {}
  return { value: null, fault: "damaged" };
}
