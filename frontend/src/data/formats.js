// The stored formats. Whatever is read is checked, so that damage never reaches the table.
// A name from a set that may grow, such as a mode or a command, is checked only for being a word.

import * as v from "valibot";

/** Of every record in browser storage, and of the save file. */
export const FORMAT = 3;

/** @type {v.GenericSchema<any>} `v.object` would let a list through. */
const map = v.custom((value) => value instanceof Object && !Array.isArray(value));
/** @type {(pattern: RegExp) => v.GenericSchema} */
const matching = (pattern) => v.pipe(v.string(), v.regex(pattern));
/** @type {(item: v.GenericSchema) => v.GenericSchema} `v.record` would pass over a key such as "constructor". */
const mapOf = (item) => v.pipe(map, v.transform(Object.values), v.array(item));

const text = v.string();
const word = matching(/^[\w-]+$/);
const count = v.pipe(v.number(), v.finite(), v.minValue(0));
const flag = v.boolean();
const seat = matching(/^(you|opponent)$/);
const card = matching(/^[A2-9TJQK][CDHS]$/);
const cards = v.array(card);
const layout = { melds: v.array(cards), deadwood_cards: cards, deadwood: count };
const moves = v.array(v.object({ seat, action: word, card: v.nullish(card) }));
const result = { number: count, outcome: text, winner: v.nullish(seat), points: count };
const reviewedHand = v.object({ ...layout, cards, layoffs: v.array(v.object({ card, onto: count })) });

const match = v.object({
  id: word,
  path: matching(/^\/[\w-]+\/[\w-]+$/),
  opponent: word,
  mode: word,
  number: v.nullish(count),
  version: count,
  allows: v.array(word),
  undone: v.array(word),
  assisted: flag,
  phase: word,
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
  started_at: v.pipe(
    text,
    v.check((moment) => Date.parse(moment) >= 0),
  ),
  elapsed_ms: count,
  commitment: text,
  seed: v.nullish(text),
  records: v.nullish(v.object({ fastest: v.object({ improved: flag }), fewest_hands: v.object({ improved: flag }) })),
  opponent_name: v.nullish(text),
  invite: v.nullish(text),
});

const review = v.object({ ...result, you: reviewedHand, opponent: reviewedHand, moves, deal: map });
const boardRows = v.array(v.object({ rank: count, elapsed_ms: count, hands: count }));

/** @type {Record<string, v.GenericSchema>} For each kind of record. */
export const SCHEMAS = {
  match: v.object({
    match,
    state: word,
    line: v.nullable(v.object({ seed: v.nullable(text), hands: v.array(moves) })),
    sightings: v.optional(
      v.object({ seal: text, hands: mapOf(v.object({ you: cards, upcard: card, drawn: mapOf(card) })) }),
    ),
    seenAt: count,
    playedAt: count,
  }),
  outbox: v.array(
    v.union([
      v.object({ id: text, matchId: word, command: v.object({ action: word, version: count }) }),
      v.object({ id: text, method: word, path: text }),
    ]),
  ),
  cursor: text,
  starting: v.object({ id: word, seed: word }),
  reviews: mapOf(review),
  drills: v.object({ items: v.array(v.object({ position: text })) }),
  lessons: v.object({ chapters: v.array(word), positions: v.array(count) }),
  current: text,
  player: v.object({
    name: v.nullish(text),
    tokens: v.array(matching(/^[!-~]+$/)),
    fingerprints: v.optional(v.array(word)),
    recovery: v.optional(word),
  }),
  bests: mapOf(v.pipe(map, v.object({ fastest_ms: v.nullish(count), fewest_hands: v.nullish(count) }))),
  opponents: v.array(v.object({ id: text, name: text, description: text })),
  board: v.object({ fastest: boardRows, fewest_hands: boardRows }),
  damaged: v.object({ text, seen: flag }),
  // Kinds of earlier formats, which `old-saves.js` checks as it moves them.
  save: v.unknown(),
  friend: v.unknown(),
  moved: v.unknown(),
};

/** @type {(schema: v.GenericSchema, value: unknown) => string | null} Finds the path of the first wrong field. */
export function faultIn(schema, value) {
  const { issues } = v.safeParse(schema, value, { abortEarly: true });
  return issues ? (v.getDotPath(issues[0]) ?? "") : null;
}

/** @param {unknown} value */
export function encode(value) {
  return value === null ? undefined : JSON.stringify({ format: FORMAT, value });
}

/** @type {(key: string, text: string | undefined) => {value: any, fault?: "newer" | "damaged"}} */
export function decode(key, text) {
  const [kind] = key.split(":");
  if (text === undefined) return { value: null };
  try {
    const { format, value } = JSON.parse(text);
    if (format > FORMAT || !Object.hasOwn(SCHEMAS, kind)) return { value: null, fault: "newer" };
    if (format >= 1 && faultIn(SCHEMAS[kind], value) === null) return { value };
  } catch {}
  return { value: null, fault: "damaged" };
}
