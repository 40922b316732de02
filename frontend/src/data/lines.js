// A match's line of play, with both seats' moves: kept as a transcript, so that it can go on anywhere.

/** @import { Match, Review } from "../model/types.js" */
/** @import { Kept, Transcript } from "./types.js" */
/** @typedef {Transcript["hands"][number]} Moves */

/**
 * The save with its transcript brought up to its match. Hands played on another device leave a gap, and then the
 * transcript stays behind until it is fetched again.
 * @param {Kept} save
 * @param {Record<number, Review>} [reviews] They have the opponent's reasons, which a match lacks.
 * @returns {Kept}
 */
export function transcribed(save, reviews = {}) {
  const { match, transcript } = save;
  if (!transcript) return save;
  const hasJustDealt = match.version === transcript.version + 1;
  const hands = Array.from({ length: match.hand_number }, (_, index) => {
    const known = transcript.hands[index];
    if (reviews[index + 1]) return reviews[index + 1].moves;
    if (index + 1 < match.hand_number) return index + 1 < transcript.hands.length || hasJustDealt ? known : undefined;
    const shared = sharedLength(known ?? [], match.moves);
    return [...(known ?? []).slice(0, shared), ...match.moves.slice(shared)];
  });
  if (!hands.every((moves) => moves !== undefined)) return save;
  const { version, assisted, phase } = match;
  const finished_at = hasEnded(match) ? new Date(Date.parse(match.started_at) + match.elapsed_ms).toISOString() : null;
  return {
    ...save,
    transcript: { ...transcript, hands, version, assisted, abandoned: phase === "abandoned", finished_at },
  };
}

/**
 * Whether `later` has all of the moves of the hand that `earlier` stands in.
 * @param {{match: Match, transcript?: Transcript | null}} later
 * @param {Match} earlier
 */
export function continues({ match, transcript }, earlier) {
  const moves = match.hand_number === earlier.hand_number ? match.moves : transcript?.hands[earlier.hand_number - 1];
  return moves !== undefined && sharedLength(moves, earlier.moves) === earlier.moves.length;
}

/**
 * A hint leaves the version as it is, so any copy of a match may be the only one to know of it.
 * @type {(match: Match, ...copies: Match[]) => Match}
 */
export function withHintsOf(match, ...copies) {
  return { ...match, assisted: [match, ...copies].some(({ assisted }) => assisted) };
}

/** @param {Match} match */
export function hasEnded(match) {
  return match.phase === "match_over" || match.phase === "abandoned";
}

/** @type {(ours: Moves, theirs: Moves) => number} A draw's card may be hidden on one side, and follows from its source. */
function sharedLength(ours, theirs) {
  /** @type {(move?: Moves[number]) => string} */
  const name = (move) => JSON.stringify([move?.action, move?.source ?? move?.card, move?.melds ?? []]);
  const first = theirs.findIndex((move, index) => name(move) !== name(ours[index]));
  return first < 0 ? theirs.length : first;
}
