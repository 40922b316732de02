// The stored formats. Whatever is read is checked, so that damage never reaches the table.

import * as v from "valibot";
import { transcribed } from "./lines.js";

/** Of every record in browser storage, and of the save file. */
export const FORMAT = 2;

/** @type {v.GenericSchema<any>} `v.object` would let a list through. */
const map = v.custom((value) => value instanceof Object && !Array.isArray(value));
/** @type {(pattern: RegExp) => v.GenericSchema} */
const matching = (pattern) => v.pipe(v.string(), v.regex(pattern));
/** @type {(item: v.GenericSchema) => v.GenericSchema} `v.record` would pass over a key such as "constructor". */
const mapOf = (item) => v.pipe(map, v.transform(Object.values), v.array(item));

const text = v.string();
const count = v.pipe(v.number(), v.finite(), v.minValue(0));
const flag = v.boolean();
const token = matching(/^[!-~]+$/);
const seat = matching(/^(you|opponent)$/);
const card = matching(/^[A2-9TJQK][CDHS]$/);
const cards = v.array(card);
const layout = { melds: v.array(cards), deadwood_cards: cards, deadwood: count };
const moves = v.array(v.object({ seat, action: matching(/^(draw|discard|knock)$/), card: v.nullish(card) }));
const result = { number: count, outcome: text, winner: v.nullish(seat), points: count };
const command = v.object({ action: matching(/^(draw|discard|knock|next-hand|undo|restart)$/), version: count });
const reviewedHand = v.object({ ...layout, cards, layoffs: v.array(v.object({ card, onto: count })) });

const play = {
  id: matching(/^[\w-]+$/),
  version: count,
  score: v.object({ you: count, opponent: count }),
  winner: v.nullish(seat),
  hand_number: count,
  hands: v.array(v.object(result)),
  cards,
  ...layout,
  upcard: v.nullish(card),
  discard_pile: cards,
  stock_count: count,
  locked_card: v.nullish(card),
  discard_options: v.array(v.object({ card, deadwood: count })),
  knock_options: v.array(v.object({ ...layout, discard: card, layoff_cards: cards })),
  moves,
  started_at: text,
  elapsed_ms: count,
  commitment: text,
  seed: v.nullish(text),
};

const match = v.object({
  ...play,
  opponent: matching(/^[a-z][\w-]*$/),
  mode: matching(/^(ranked|practice|numbered)$/),
  number: v.nullish(count),
  assisted: flag,
  phase: matching(/^(draw|discard|hand_over|match_over|abandoned)$/),
  records: v.nullish(v.object({ fastest: v.object({ improved: flag }), fewest_hands: v.object({ improved: flag }) })),
});

const review = v.object({ ...result, you: reviewedHand, opponent: reviewedHand, moves, deal: map });
const boardRows = v.array(v.object({ rank: count, elapsed_ms: count, hands: count }));

/** @type {Record<string, v.GenericSchema>} For each kind of record. */
const SCHEMAS = {
  save: v.object({
    slot: text,
    match,
    seenAt: count,
    playedAt: count,
    outbox: v.nullish(command),
    lost: flag,
    reviews: v.nullish(mapOf(review)),
    transcript: v.nullish(v.object({ version: count, hands: v.array(moves) })),
    base: v.nullable(v.pipe(v.number(), v.integer())),
  }),
  friend: v.object({
    match: v.object({ ...play, phase: text, opponent_name: v.nullish(text), invite: v.nullish(text) }),
    seenAt: count,
    outbox: v.nullish(command),
  }),
  reviews: mapOf(review),
  moved: text,
  drills: v.object({ items: v.array(v.object({ position: text })) }),
  current: text,
  player: v.object({ name: v.nullish(text), tokens: v.array(token) }),
  bests: mapOf(v.pipe(map, v.object({ fastest_ms: v.nullish(count), fewest_hands: v.nullish(count) }))),
  opponents: v.array(v.object({ id: text, name: text, description: text })),
  board: v.object({ fastest: boardRows, fewest_hands: boardRows }),
  damaged: v.object({ text, seen: flag }),
};

export const SAVE_FILE = v.object({
  format: v.picklist([1, FORMAT]),
  player: SCHEMAS.player,
  bests: SCHEMAS.bests,
  saves: v.array(v.any()),
});

/** @type {(schema: v.GenericSchema, value: unknown) => string | null} The path of the first field that is wrong. */
export function faultIn(schema, value) {
  const { issues } = v.safeParse(schema, value, { abortEarly: true });
  return issues ? (v.getDotPath(issues[0]) ?? "") : null;
}

/**
 * Checks a value of any released format, and brings it up to today's.
 * @type {(kind: string, format: unknown, value: any) => {value: any, token?: string, faultAt: string | null}}
 */
export function upgraded(kind, format, value) {
  if (format !== 1 || kind !== "save")
    return { value, faultAt: format === 1 || format === FORMAT ? faultIn(SCHEMAS[kind], value) : "" };
  // Format 1 named each save's owner, and listed only the player's moves since the transcript was fetched.
  const { token: owner, movesSince, ...save } = { ...value, base: null };
  const faultAt = faultIn(SCHEMAS.save, save) ?? faultIn(v.object({ token }), value);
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
    if (format > FORMAT || !Object.hasOwn(SCHEMAS, kind)) return { value: null, fault: "newer" };
    const read = upgraded(kind, format, value);
    if (read.faultAt === null) return read;
  } catch {}
  return { value: null, fault: "damaged" };
}
