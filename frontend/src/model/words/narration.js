// What just happened, and what to do next. Cards are written as "K♦": a view draws them, the live region speaks them.

/**
 * @import { Match, Move } from "../types.js"
 * @import { Position } from "../position.js"
 */
import { declarations, gins, isLastDraw, isLastTurn, mayBeLastTurn, resultOf } from "../position.js";
import { cardName, cardNames, meldKind, RANKS, written } from "./cards.js";
import { capitalised, counted } from "./labels.js";

const MAY_BE_LAST = "Their next draw may end the hand";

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
 * Which of the player's own turns a move of theirs is in, from 1.
 * @param {Move[]} moves
 * @param {number} index
 */
export function turnNumber(moves, index) {
  return moves.slice(0, index + 1).filter((move) => move.seat === "you" && move.action === "draw").length;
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
      return isLastDraw(position) ? "Draw: the stock makes this the last turn." : "Draw from either pile.";
    case "discard":
      if (gins(position).length) return "You have gin: select your discard.";
      if (isLastTurn(position))
        return position.knock_options.length
          ? "Last turn: knock, or no one scores."
          : "Last turn: select a discard, and no one scores.";
      if (mayBeLastTurn(position))
        return `${MAY_BE_LAST}: ${position.knock_options.length ? "knock, or discard" : "select a discard"}.`;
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
  if (count !== 0 && gins(position).length) return "You have gin, but not with that discard.";
  const knock = count !== undefined && (count === 0 ? "go gin" : "knock");
  if (isLastTurn(position))
    return knock ? `${capitalised(knock)}, or discard and cancel the hand.` : "Last turn: Discard cancels the hand.";
  if (mayBeLastTurn(position)) return `${MAY_BE_LAST}: ${knock ? `${knock}, or discard` : "press Discard"}.`;
  return knock ? `${capitalised(knock)}, or discard and play on.` : "Press Discard, or select another card.";
}

/** @param {string[][]} chains What could be laid off on a declaration. */
export function tellChains(chains) {
  const told = chains.map(([first, ...rest]) => {
    const last = rest.at(-1);
    if (!last) return written(first);
    const way = RANKS.indexOf(last[0]) > RANKS.indexOf(first[0]) ? "up" : "down";
    return `${written(first)} then ${rest.length > 1 ? `${way} to ` : ""}${written(last)}`;
  });
  return told.length ? `Could be laid off on it: ${told.join(", ")}` : "Nothing can be laid off on it.";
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
