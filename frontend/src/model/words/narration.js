// What just happened, and what to do next. Cards are written as "K♦": a view draws them, the live region speaks them.

/**
 * @import { Match, Move } from "../types.js"
 * @import { Position } from "../position.js"
 */
import { declarations, isLastDraw, isLastTurn, resultOf } from "../position.js";
import { cardName, cardNames, meldKind, written } from "./cards.js";
import { capitalised, counted } from "./labels.js";

/**
 * @param {string | null} seat
 * @param {string} opponent
 */
export function seatName(seat, opponent) {
  return seat === "you" ? "You" : opponent;
}

/** @param {Move} move */
function deed({ action, source, card }) {
  const shown = card && written(card);
  if (action === "discard") return `discarded ${shown}`;
  if (action === "knock") return `knocked, discarding ${shown}`;
  if (source === "upcard") return `took ${shown}`;
  return shown ? `drew ${shown}` : "drew from the stock";
}

/**
 * One sentence for each seat's moves in a row: "Careful took 7♥ and discarded K♦."
 * @param {Move[]} moves
 * @param {string} opponent
 */
export function tellMoves(moves, opponent) {
  return turnsOf(moves)
    .map((turn) => `${seatName(turn[0].seat, opponent)} ${turn.map(deed).join(" and ")}.`)
    .join(" ");
}

/**
 * @template {{seat: string}} M
 * @param {M[]} moves
 */
export function turnsOf(moves) {
  /** @type {M[][]} */
  const turns = [];
  for (const move of moves) {
    const turn = turns.at(-1);
    if (turn?.[0].seat === move.seat) turn.push(move);
    else turns.push([move]);
  }
  return turns;
}

/**
 * @param {Match["hands"][number]} result
 * @param {string} opponent
 */
export function tellResult({ outcome, winner, points }, opponent) {
  if (outcome === "canceled") return "The hand is canceled: no one scores.";
  const scored = `${seatName(winner, opponent)} scored ${counted(points, "point")}`;
  return outcome === "knock" ? `${scored} for the knock.` : `${capitalised(outcome)}! ${scored}.`;
}

/**
 * @param {Position} position
 * @param {string} opponent
 */
export function tellLatest(position, opponent) {
  const result = resultOf(position);
  if (result) return tellResult(result, opponent);
  const turn = turnsOf(position.moves).at(-1);
  return turn ? tellMoves(turn, opponent) : `Hand ${position.hand_number} is dealt.`;
}

/**
 * @param {Position} position
 * @param {string} opponent
 */
export function tellNextStep(position, opponent) {
  switch (position.phase) {
    case "draw":
      return isLastDraw(position)
        ? "Your draw: one from the stock makes this the last turn."
        : "Draw from either pile.";
    case "discard":
      if (position.knock_options.some((option) => option.deadwood === 0)) return "You have gin: select your discard.";
      if (isLastTurn(position))
        return position.knock_options.length
          ? "Last turn: knock, or no one scores."
          : "Last turn: select a discard, and no one scores.";
      return position.knock_options.length ? "Select a card to discard, or to knock." : "Select a card to discard.";
    case "hand_over":
      return "Review it, or deal the next hand.";
    case "match_over":
      return `${seatName(position.winner, opponent)} won the match.`;
    case "abandoned":
      return "This match was abandoned.";
    default:
      return "";
  }
}

/**
 * What each of the buttons would do with the selected card.
 * @param {Position} position
 * @param {string} selected
 */
export function tellChoice(position, selected) {
  const count = declarations(position, selected)[0]?.deadwood;
  const isLast = isLastTurn(position);
  if (count === undefined)
    return isLast ? "Last turn: Discard cancels the hand." : "Press Discard, or select another card.";
  return `${count === 0 ? "Go gin" : "Knock"}, or discard and ${isLast ? "cancel the hand" : "play on"}.`;
}

/** @param {Pick<Position, "melds" | "deadwood_cards" | "deadwood">} layout */
export function tellLayout({ melds, deadwood_cards, deadwood }) {
  const sentences = melds.map((meld) => `${capitalised(meldKind(meld))}: ${cardNames(meld)}.`);
  if (deadwood_cards.length) sentences.push(`Unmelded: ${cardNames(deadwood_cards)}.`);
  return [...sentences, `Deadwood ${deadwood}.`].join(" ");
}

/** @param {Position} position */
export function tellUpcard({ discard_pile }) {
  const upcard = discard_pile.at(-1);
  return upcard ? `The upcard is the ${cardName(upcard)}.` : "There is no upcard.";
}

/**
 * @param {Position} position
 * @param {string} opponent
 */
export function tellScore({ score }, opponent) {
  return `You have ${score.you}, ${opponent} has ${score.opponent}.`;
}
