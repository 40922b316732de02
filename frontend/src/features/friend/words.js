// A friend's name, and how a match with them stands.

/**
 * @import { Match, Schemas } from "../../model/types.js"
 */
import { inSentence, withKind } from "../../model/words/names.js";

const SHORT_NAME = 14;
const TITLE_OR_INITIAL = /^(.?|mrs?|ms|miss|dr|sir|the|.*\.)$/iu;
/** A smaller gap than these, over a match, is within what the coach's estimates can tell apart. */
const [SKILL_GAP, LUCK_GAP, HANDS_IN_A_MATCH] = [1, 5, 10];

/** @typedef {Pick<Match, "opponent_name" | "opponent_kind">} Named */

/** @type {(friend: Schemas["Friend"]) => Named} */
export const named = ({ name, kind }) => ({ opponent_name: name, opponent_kind: kind });

/** @param {Named} friend */
export function fullName({ opponent_name, opponent_kind }) {
  return withKind(inSentence(opponent_name, "Your friend"), opponent_kind);
}

/** @param {Named} match */
export function shortName({ opponent_name, opponent_kind }, otherwise = "Friend") {
  return withKind(shortened(opponent_name, otherwise), opponent_kind);
}

/** @type {(name: string | null, otherwise: string) => string} Cuts a long name to its first word, or to what fits. */
function shortened(name, otherwise) {
  const lettersOf = (/** @type {string} */ text) =>
    Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
  if (!name || lettersOf(name).length <= SHORT_NAME) return inSentence(name, otherwise);
  const [word] = name.split(" ");
  const isEnough = !TITLE_OR_INITIAL.test(word) && lettersOf(word).length <= SHORT_NAME;
  return inSentence(
    isEnough
      ? word
      : `${lettersOf(name)
          .slice(0, SHORT_NAME - 1)
          .join("")
          .trimEnd()}…`,
  );
}

/** @param {Named} match At the start of a sentence. */
export const subject = (match) => shortName(match, "Your friend");

/** @param {Named} match Within one. */
export const object = (match) => shortName(match, "your friend");

/** @param {Match} match */
export function isLive({ phase }) {
  return phase === "draw" || phase === "discard" || phase === "hand_over";
}

/** @param {Match} match Tells whether it is, or was, an offer that has not been accepted. */
export function isOffer({ phase, opponent_kind }) {
  return ["inviting", "canceled", "lapsed"].includes(phase) && Boolean(opponent_kind);
}

/** @param {Match} match */
export function whatIsAsked({ rematch_of }) {
  return rematch_of ? "a rematch" : "a match";
}

/** @param {Schemas["Friend"]} friend */
export function tellTally({ won, lost }) {
  return won === lost ? `Level at ${won}–${lost}` : `You ${won > lost ? "lead" : "trail"} ${won}–${lost}`;
}

/** @param {Match} match Tells whether it can't go on until the player does something. */
function awaitsYou({ needs_you }) {
  return needs_you === "turn" || needs_you === "ready";
}

/** @param {string} code In two halves, as it is easier to read out. */
export function spaced(code) {
  return `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
}

/** @param {string} typed A code, or a link or message that has one. The server forgives case and look-alikes. */
export function codeIn(typed) {
  const [, linked] = /#\/friend\/join\/(\w+)/i.exec(typed) ?? [];
  return linked ?? typed.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
}

/** @param {string} moment */
export function dayAndTime(moment) {
  return new Date(moment).toLocaleString("en", {
    weekday: "long",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {Match} match Says what it needs the player for. */
export function tellNeed(match, isBrief = false) {
  const { needs_you: need, hand_number, moves } = match;
  if (need === "result")
    return `${tellWinner(match).slice(0, -1)}${match.forfeit ? "" : `, ${match.score.you}–${match.score.opponent}`}`;
  if (need === "offer") return `${subject(match)} asks for ${whatIsAsked(match)}`;
  if (need === "declined") return `${subject(match)} declined ${whatIsAsked(match)}`;
  if (need === "claim") return `You may claim the win against ${object(match)}`;
  if (need === "start") return `Your match with ${object(match)} has begun`;
  if (need === "ready") return `The hand against ${object(match)} is over, and the next waits for you`;
  const hasJustBegun = hand_number === 1 && moves.length === 0 && !isBrief;
  return hasJustBegun ? `${subject(match)} has joined, and you play first` : `Your turn against ${object(match)}`;
}

/** @param {Match} match A few words, for a list. */
export function tellStanding(match) {
  if (match.needs_you === "offer") return `Asks for ${whatIsAsked(match)}`;
  if (match.needs_you === "declined") return `Declined ${whatIsAsked(match)}`;
  if (match.phase === "inviting")
    return isOffer(match) ? `You asked for ${whatIsAsked(match)}` : "Nobody has joined yet";
  if (match.needs_you === "claim") return "You may claim the win";
  if (isLive(match)) return awaitsYou(match) ? "Your turn" : "Their turn";
  return match.winner === "you" ? "You won" : "You lost";
}

/**
 * In place of what to do next, when that isn't a move.
 * @param {Match} match
 * @param {boolean | null} isHere Whether the friend is, if that is known.
 * @returns {string | null}
 */
export function tellWait(match, isHere = match.opponent_present) {
  const { phase, asked_by } = match;
  if (phase === "match_over") return asked_by === "opponent" ? tellRematch(match) : tellWinner(match);
  if (awaitsYou(match)) {
    if (phase !== "hand_over") return null;
    return asked_by
      ? `${subject(match)} is ready for the next hand.`
      : "The next hand is dealt when you are both ready.";
  }
  if (match.needs_you === "claim") return "After three days of waiting, you may claim the win.";
  if (isHere === false) {
    const day = match.claimable_at && new Date(match.claimable_at).toLocaleString("en", { weekday: "long" });
    return `${subject(match)} is away. ${day ? `You may claim the win on ${day}.` : "The match will keep."}`;
  }
  return `Waiting for ${object(match)} to ${phase === "hand_over" ? "be ready" : phase}.`;
}

/**
 * Warns a player whom the match waits for.
 * @param {Match} match
 * @param {number} now By the server's clock.
 */
export function tellDeadline(match, now) {
  const deadline = match.opponent_claimable_at;
  if (!deadline) return null;
  if (now >= Date.parse(deadline)) return `${subject(match)} may now claim the win, unless you play on first.`;
  return `Play on by ${dayAndTime(deadline)}, or ${object(match)} may claim the win.`;
}

/** @param {Match} match */
export function tellWinner(match) {
  const hasWon = match.winner === "you";
  if (match.forfeit === "resigned") return hasWon ? `${subject(match)} resigned, so you win.` : "You resigned.";
  if (match.forfeit) return `${hasWon ? "You" : subject(match)} claimed the win after three days of waiting.`;
  return `${hasWon ? "You" : subject(match)} won the match.`;
}

/** @param {Match} match */
export function tellRematch(match) {
  if (match.opponent_gone) return "Your friend has left the game for good, so there can be no rematch.";
  if (match.asked_by === "opponent") return `${subject(match)} asks for a rematch.`;
  return match.asked_by ? `You have asked for a rematch. It starts when ${object(match)} agrees.` : null;
}

/**
 * What has changed that the table doesn't tell by itself.
 * @param {Match} before
 * @param {Match} after
 */
export function tellNews(before, after) {
  if (before.phase === "inviting") return isLive(after) ? `${subject(after)} has joined.` : null;
  if (after.forfeit && !before.forfeit) return tellWinner(after);
  if (after.asked_by && after.asked_by !== before.asked_by) return isLive(after) ? tellWait(after) : tellRematch(after);
  if (after.opponent_present === before.opponent_present || !isLive(after)) return null;
  return `${subject(after)} is ${after.opponent_present ? "here" : "away"}.`;
}

/**
 * @param {Schemas["Comparison"]} comparison
 * @returns {Record<"skill" | "luck", "you" | "opponent" | null>} Who did better at each, if either clearly did.
 */
export function leaders({ you, opponent, hands = 0 }) {
  // Chance gaps grow as the root of the number of hands.
  const scale = Math.sqrt(Math.max(1, hands / HANDS_IN_A_MATCH));
  const leader = (/** @type {number} */ lead, /** @type {number} */ gap) =>
    Math.abs(lead) < gap * scale ? null : lead > 0 ? "you" : "opponent";
  return {
    skill: leader(opponent.points_lost - you.points_lost, SKILL_GAP),
    luck: leader(you.luck - opponent.luck, LUCK_GAP),
  };
}

/**
 * @param {Schemas["Comparison"]} comparison
 * @param {Named} match
 */
export function tellComparison(comparison, match) {
  const { skill, luck } = leaders(comparison);
  const played = skill ? `${skill === "you" ? "You" : subject(match)} played better` : "You played equally well";
  if (!luck) return `${played}, and the cards fell evenly.`;
  if (luck === skill) return `${played}, and had the better cards too.`;
  return `${played}, and ${luck === "you" ? "you" : object(match)} had the better cards.`;
}

/**
 * Returns an invitation's link. The code is in the fragment, which browsers send to no server, and so reaches no log.
 * @type {(address: string, code: string) => string}
 */
export function inviteLink(address, code) {
  return `${address}/#/friend/join/${code}`;
}
