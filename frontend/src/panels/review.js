/**
 * @import { Study } from "../coach/study.js"
 * @import { Analysis, Match, Result, Review, Save } from "../data/types.js"
 * @import { PanelNamed, State } from "../state.js"
 */
import { closePanel, report } from "../actions/panels.js";
import { startReplay } from "../actions/replay.js";
import { openResult } from "../actions/reviews.js";
import { nextHand } from "../actions/turn.js";
import { courseView, totalsView, verdictView } from "../coach/grades.js";
import { decisionAt } from "../coach/study.js";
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
export function reviewPanel({ game, analyses }, { match, reviews }, { number, message, retried }) {
  const opponent = opponentName(game.opponents, match.opponent);
  const review = reviews[number];
  /** @type {Result<Analysis> | undefined} */
  const answer = analyses[number];
  const study = review && answer?.ok ? { review, analysis: answer.value } : undefined;
  const coach = [
    h("h3", null, "Skill and luck"),
    totalsView(study?.analysis, opponent, answer?.ok ? undefined : answer),
    study && courseView(study, opponent),
  ];
  return {
    eyebrow: `Hand ${number} review`,
    title: headline(match.hands[number - 1], opponent),
    size: "wide",
    isReading: true,
    body: review
      ? [endingView(review, opponent), coach, turnsView(review, study, opponent, retried)]
      : !message && h("p.empty", null, "Laying out the cards…"),
    buttons: wayOn(match, number, replayButton(study)),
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
function endingView(review, opponent) {
  return [showdownView(review, opponent), sumView(review, opponent), h("p.note", null, withCards(review.explanation))];
}

/**
 * The opponent's turns with its reasons, and the player's with the coach's verdicts once they have come.
 * @param {Review} review
 * @param {Study | undefined} study
 * @param {string} opponent
 * @param {number | undefined} retried The move that the player has just come back from.
 */
function turnsView(review, study, opponent, retried) {
  const graded = (/** @type {Review["moves"]} */ moves) =>
    study &&
    moves[0].seat === "you" &&
    moves
      .flatMap((move) => decisionAt(study, review.moves.indexOf(move)) ?? [])
      .map((decision) => verdictView(study, decision, decision.move_index === retried));
  const told = (/** @type {Review["moves"]} */ moves) => [
    h("p", null, withCards(tellMoves(moves, opponent))),
    moves.map(({ reason }) => reason && h("p.reason", null, withCards(reason))),
  ];
  const turns = turnsOf(review.moves).map((moves) => h("li", { class: moves[0].seat }, graded(moves) || told(moves)));
  return [h("h3", null, "Turn by turn"), h("ol.turns", null, turns)];
}

/** @param {Study | undefined} study */
function replayButton(study) {
  const replay = () => (study ? startReplay(study) : report("The replay is ready once the coach has answered."));
  return button("Replay", replay, { key: "replay", "aria-disabled": !study });
}

/**
 * @param {Match} match
 * @param {number} number
 * @param {import("../view/vdom.js").Child} replay
 */
function wayOn(match, number, replay) {
  if (number !== match.hand_number) return [replay, button("Back", closePanel)];
  return [
    h("p.standing", null, "Score ", h("strong", null, `${match.score.you}–${match.score.opponent}`)),
    replay,
    match.phase === "hand_over" && button("Next hand", nextHand, { class: "primary" }),
    match.phase === "match_over" && button("See the result", openResult, { class: "primary" }),
  ];
}
