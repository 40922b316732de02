// A save's line of play: both seats' moves in every hand, from which its match can go on anywhere.

/** @import { Match, Review, Schemas } from "../model/types.js" */
/** @import { Line, Save } from "./types.js" */
/** @typedef {Line["hands"][number]} Moves */

/**
 * Brings a line up to a match, whose reply has only the moves of the hand in play.
 * @param {Line} line It must have all the moves of the hands before that one.
 * @param {Match} match
 * @returns {Line}
 */
export function extended({ seed, hands }, match) {
  const known = hands[match.hand_number - 1] ?? [];
  // The moves that are known already may have their reasons.
  const shared = sharedLength(known, match.moves);
  const latest = [...known.slice(0, shared), ...match.moves.slice(shared)];
  return { seed: seed ?? match.seed, hands: [...hands.slice(0, match.hand_number - 1), latest] };
}

/**
 * Tells whether a save's line has all the moves of the hands before the one that `match` is in.
 * @type {(save: Save, match: Match) => boolean}
 */
export function reaches(save, match) {
  const before = (/** @type {Match} */ { hands }) => JSON.stringify(hands.slice(0, match.hand_number - 1));
  return save.line !== null && before(save.match) === before(match);
}

/**
 * Tells whether `later` has all the moves of `earlier`. If not, only the server can say how they relate.
 * @type {(later: Line, earlier: Line) => boolean}
 */
export function continues(later, earlier) {
  return earlier.hands.every(
    (moves, index) => index < later.hands.length && sharedLength(later.hands[index], moves) === moves.length,
  );
}

/** @param {Save} save Tells whether the server, or this device, can be given its transcript. */
export function hasTranscript({ match, line }) {
  return match.allows.includes("upload") && Boolean(line?.seed);
}

/**
 * Writes a save as the transcript that the server and this device take. The save must have one.
 * @param {Save} save
 * @param {Record<number, Review>} reviews They have the computer's reasons, which a match's reply lacks.
 * @param {number} now
 * @returns {Schemas["Upload"]}
 */
export function transcriptOf({ match, line, seenAt }, reviews, now) {
  const { opponent, mode, number, version, assisted, undone, fork_of, imported_hands, started_at } = match;
  // On the match's own clock, so that this device's date counts for nothing.
  const moment = (/** @type {number} */ ms) => new Date(Date.parse(started_at) + match.elapsed_ms + ms).toISOString();
  return {
    ...{ format: 1, opponent, mode, number, version, assisted, undone, fork_of, imported_hands, started_at },
    seed: line?.seed ?? "",
    first_seat: "you",
    abandoned: match.phase === "abandoned",
    finished_at: hasEnded(match) ? moment(0) : null,
    sent_at: moment(Math.max(0, now - seenAt)),
    hands: (line?.hands ?? []).map((moves, index) => {
      const reviewed = reviews[index + 1]?.moves ?? [];
      return sharedLength(reviewed, moves) === moves.length && reviewed.length === moves.length ? reviewed : moves;
    }),
  };
}

/** @param {Pick<Match, "phase">} match */
export function hasEnded({ phase }) {
  return !["inviting", "draw", "discard", "hand_over"].includes(phase);
}

/** @param {Match} match Tells whether it is live and allows no help, so that the board must give none. */
export function isContested(match) {
  return !hasEnded(match) && !match.allows.includes("hint");
}

/** @type {(ours: Moves, theirs: Moves) => number} A draw's card may be hidden on one side, and follows from its source. */
function sharedLength(ours, theirs) {
  /** @type {(move?: Moves[number]) => string} */
  const name = (move) => JSON.stringify([move?.action, move?.source ?? move?.card, move?.melds ?? []]);
  const first = theirs.findIndex((move, index) => name(move) !== name(ours[index]));
  return first < 0 ? theirs.length : first;
}

/** @param {Match} match Tells whether it has begun. An invitation or an offer that nobody has taken has no cards. */
export function wasDealt({ cards }) {
  return cards.length > 0;
}
