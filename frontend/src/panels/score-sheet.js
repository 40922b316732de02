/**
 * @import { Match, Save } from "../data/types.js"
 * @import { State } from "../state.js"
 */
import { openReview } from "../actions/reviews.js";
import { button, iconView } from "../view/controls.js";
import { dataTable } from "../view/figures.js";
import { h } from "../view/vdom.js";
import { capitalised, matchName, opponentName } from "../words/labels.js";

/**
 * @param {State} state
 * @param {Save} save
 * @returns {import("./frame.js").Content}
 */
export function scoreSheetPanel({ game }, { match }) {
  return {
    eyebrow: matchName(game.opponents, match),
    title: "Score sheet",
    isReading: true,
    body: [
      match.hands.length
        ? scoreSheet(match, opponentName(game.opponents, match.opponent))
        : h("p.empty", null, "No hand has finished yet. The first to 100 points wins."),
      h(
        "details",
        null,
        h("summary", null, iconView("shield"), "The seal on the deals"),
        h(
          "p.note",
          null,
          "Fixed before the first card. When the match is over, Check the deal proves the deals against it.",
        ),
        h("code", null, match.commitment),
      ),
    ],
  };
}

/**
 * @param {Match} match
 * @param {string} opponent
 */
export function scoreSheet({ hands, score }, opponent) {
  const rows = hands.map(({ number, outcome, winner, points }) => [
    button(`Hand ${number}`, () => openReview(number), { class: "link" }),
    capitalised(outcome),
    winner === "you" && points,
    winner === "opponent" && points,
  ]);
  const total = ["Total", null, score.you, score.opponent];
  return h(
    "div.score-sheet",
    null,
    dataTable("Open a hand to review it", ["Hand", "Ending", "You", opponent], [...rows, total]),
  );
}
