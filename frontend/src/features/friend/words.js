// A friend's name, and how a match with them stands.

/**
 * @import { Match, Schemas } from "../../model/types.js"
 */
import { inSentence, withKind } from "../../model/words/names.js";

const SHORT_NAME = 14;
const TITLE_OR_INITIAL = /^(.?|mrs?|ms|miss|dr|sir|the|.*\.)$/iu;
/** A smaller gap than these, over a match, is within what the coach's estimates can tell apart. */
const [SKILL_GAP, LUCK_GAP] = [1, 5];

/** @param {Match} match */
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

/** @param {Match} match At the start of a sentence. */
export const subject = (match) => shortName(match, "Your friend");

/** @param {Match} match Within one. */
export const object = (match) => shortName(match, "your friend");

/** @param {Match} match */
export function isLive({ phase }) {
  return phase === "draw" || phase === "discard" || phase === "hand_over";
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
  if (need === "rematch") return `${subject(match)} asks for a rematch`;
  if (need === "claim") return `You may claim the win against ${object(match)}`;
  if (need === "start") return `Your match with ${object(match)} has begun`;
  if (need === "ready") return `The hand against ${object(match)} is over, and the next waits for you`;
  const hasJustBegun = hand_number === 1 && moves.length === 0 && !isBrief;
  return hasJustBegun ? `${subject(match)} has joined, and you play first` : `Your turn against ${object(match)}`;
}

/** @param {Match} match A few words, for a list. */
export function tellStanding(match) {
  if (match.phase === "inviting") return "Nobody has joined yet";
  if (match.needs_you === "claim") return "You may claim the win";
  if (isLive(match)) return awaitsYou(match) ? "Your turn" : "Their turn";
  if (match.asked_by === "opponent") return "Asks for a rematch";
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
  if (isHere === false) return `${subject(match)} is away. The match will keep.`;
  return `Waiting for ${object(match)} to ${phase === "hand_over" ? "be ready" : phase}.`;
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
export function leaders({ you, opponent }) {
  const leader = (/** @type {number} */ lead, /** @type {number} */ gap) =>
    Math.abs(lead) < gap ? null : lead > 0 ? "you" : "opponent";
  return {
    skill: leader(opponent.points_lost - you.points_lost, SKILL_GAP),
    luck: leader(you.luck - opponent.luck, LUCK_GAP),
  };
}

/**
 * @param {Schemas["Comparison"]} comparison
 * @param {Match} match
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
