/**
 * @import { Match, Save } from "../data/types.js"
 * @import { PanelNamed, State } from "../state.js"
 */
import { openNewMatch, start } from "../actions/matches.js";
import { updatePanel } from "../actions/panels.js";
import { openDealCheck } from "../actions/reviews.js";
import { totalsView } from "../coach/grades.js";
import { overall } from "../coach/study.js";
import { button, iconView } from "../view/controls.js";
import { figure } from "../view/figures.js";
import { h } from "../view/vdom.js";
import { clockTime, counted, matchName, opponentName } from "../words/labels.js";
import { seatName } from "../words/narration.js";
import { nameForm } from "./name-form.js";
import { scoreSheet } from "./score-sheet.js";

/**
 * @param {State} state
 * @param {Save} save
 * @param {PanelNamed<"result">} panel
 * @returns {import("./frame.js").Content}
 */
export function resultPanel({ game, analyses }, { match }, { nameDeclined }) {
  const opponent = opponentName(game.opponents, match.opponent);
  const { records, score, mode, number } = match;
  const isInTopTen = Boolean(records?.fastest.rank || records?.fewest_hands.rank);
  const decline = () => updatePanel("result", { nameDeclined: true, message: "You stay Anonymous." });
  const answers = Object.values(analyses);
  const analysed = answers.flatMap((answer) => (answer.ok ? [answer.value] : []));
  const totals = analysed.length === match.hands.length ? overall(analysed) : undefined;
  return {
    eyebrow: matchName(game.opponents, match),
    title: `${seatName(match.winner, opponent)} won the match`,
    isReading: true,
    body: [
      h(
        "div.final",
        { class: match.winner },
        figure(score.you, "You"),
        h("span.sign", null, "–"),
        figure(score.opponent, opponent),
      ),
      h("p.duration", null, `${counted(match.hands.length, "hand")} in ${clockTime(match.elapsed_ms)}`),
      totalsView(
        totals,
        opponent,
        answers.find((answer) => !answer.ok),
      ),
      records && [honour("Fastest win", records.fastest), honour("Fewest hands", records.fewest_hands)],
      match.winner === "you" && match.assisted && h("p.note", null, "With a hint or an undo, a win sets no record."),
      isInTopTen &&
        !game.name &&
        !nameDeclined &&
        h("div.name-prompt", null, nameForm(null), button("No thanks", decline, { class: "quiet" })),
      button("Check the deal", openDealCheck, { icon: "shield" }),
      scoreSheet(match, opponent),
    ],
    buttons: [
      button("New match", openNewMatch),
      button("Play again", () => start({ opponent: match.opponent, mode, number }), { class: "primary" }),
    ],
  };
}

/**
 * @param {string} record
 * @param {NonNullable<Match["records"]>["fastest"]} standing
 */
function honour(record, { improved, rank }) {
  const gains = [improved && "Personal best", rank && `No. ${rank} in the Top 10`].filter(Boolean);
  return (
    gains.length > 0 &&
    h(
      "p.honour",
      null,
      iconView("records"),
      h("span", null, h("strong", null, record), " ", h("small", null, gains.join(" · "))),
    )
  );
}
