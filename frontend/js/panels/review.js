/**
 * @import { Match, Review, Save } from "../data/types.js"
 * @import { PanelNamed, State } from "../state.js"
 */
import { closeAllPanels, closePanel, openPanel } from "../actions/panels.js";
import { nextHand } from "../actions/turn.js";
import { withCards } from "../view/cards.js";
import { button } from "../view/controls.js";
import { showdownView, sumView } from "../view/showdown.js";
import { h } from "../view/vdom.js";
import { counted, opponentName } from "../words/labels.js";
import { seatName, tellMoves, turnsOf } from "../words/narration.js";

/**
 * @param {State} state
 * @param {Save} save
 * @param {PanelNamed<"review">} panel
 * @returns {import("./frame.js").Content}
 */
export function reviewPanel({ game }, { match, reviews }, { number, message }) {
  const opponent = opponentName(game.opponents, match.opponent);
  const review = reviews[number];
  return {
    eyebrow: `Hand ${number} review`,
    title: headline(match.hands[number - 1], opponent),
    size: "wide",
    isReading: true,
    body: review ? reviewBody(review, opponent) : !message && h("p.empty", null, "Laying out the cards…"),
    buttons: wayOn(match, number),
  };
}

/**
 * @param {Match["hands"][number]} result
 * @param {string} opponent
 */
function headline({ outcome, winner, points }, opponent) {
  if (outcome === "canceled") return "No score";
  const verb = { knock: "won", gin: "went gin for", undercut: "undercut for" }[outcome];
  return `${seatName(winner, opponent)} ${verb} ${counted(points, "point")}`;
}

/**
 * @param {Review} review
 * @param {string} opponent
 */
function reviewBody(review, opponent) {
  const turn = (/** @type {Review["moves"]} */ moves) =>
    h(
      "li",
      { class: moves[0].seat },
      h("p", null, withCards(tellMoves(moves, opponent))),
      moves.map(({ reason }) => reason && h("p.reason", null, withCards(reason))),
    );
  return [
    showdownView(review, opponent),
    sumView(review, opponent),
    h("p.note", null, withCards(review.explanation)),
    h("h3", null, "Turn by turn"),
    h("ol.turns", null, turnsOf(review.moves).map(turn)),
  ];
}

/**
 * @param {Match} match
 * @param {number} number
 */
function wayOn(match, number) {
  if (number !== match.hand_number) return button("Back", closePanel);
  const showResult = () => {
    closeAllPanels();
    openPanel({ name: "result" });
  };
  return [
    h("p.standing", null, "Score ", h("strong", null, `${match.score.you}–${match.score.opponent}`)),
    match.phase === "hand_over" && button("Next hand", nextHand, { class: "primary" }),
    match.phase === "match_over" && button("See the result", showResult, { class: "primary" }),
  ];
}
