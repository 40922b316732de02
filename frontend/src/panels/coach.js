/**
 * @import { MoveOption, Save } from "../data/types.js"
 * @import { PanelNamed, State } from "../state.js"
 */
import { askForHint, undo } from "../actions/coach.js";
import { closePanel } from "../actions/panels.js";
import { gradeView } from "../coach/grades.js";
import { trackerView } from "../coach/tracker.js";
import { currentHint } from "../state.js";
import { hintObstacle, undoObstacle } from "../table/obstacles.js";
import { cardChip, withCards } from "../view/cards.js";
import { button } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { moveName, signed } from "../words/coach.js";
import { opponentName } from "../words/labels.js";

/**
 * @param {State} state
 * @param {Save} save
 * @param {PanelNamed<"coach">} panel
 * @returns {import("./frame.js").Content}
 */
export function coachPanel(state, save, { isThinking }) {
  const { match } = save;
  const tracker = state.settings.tracker && trackerView(match, opponentName(state.game.opponents, match.opponent));
  if (match.mode === "ranked") return { title: "Card tracker", isReading: true, body: tracker };

  const hint = currentHint(state);
  const terms = match.assisted
    ? "This match has had help, so it will set no record."
    : "After a hint or an undo, this match will set no record.";
  return {
    title: "Coach",
    // The focus starts on the text, so that a second Enter can't cost a record.
    isReading: true,
    describedBy: "coach-terms",
    body: [
      h(
        "div.advice",
        { role: "status" },
        hint
          ? [
              h("p.note.over-worth", null, "Your expected points, by a model’s estimate"),
              h("ol.hints", null, hint.map(hintView)),
            ]
          : h(
              "p",
              null,
              "A hint shows the best few moves, and why. Undo takes back your last move, with your opponent’s answer.",
            ),
      ),
      h("p", { id: "coach-terms", class: match.assisted ? "note" : "honour" }, terms),
      tracker,
    ],
    buttons: [
      button("Undo", undo, { icon: "undo", "aria-disabled": Boolean(undoObstacle(save)) }),
      hint
        ? button("To the table", closePanel, { class: "primary" })
        : button(isThinking ? "Thinking…" : "Hint", askForHint, {
            icon: "hint",
            class: "primary",
            "aria-disabled": Boolean(hintObstacle(save)),
          }),
    ],
  };
}

/** @param {MoveOption} option */
function hintView({ move, expected_points, grade, reason }) {
  const melds = move.melds.map((meld) => [h("span.declared", null, meld.map(cardChip)), " "]);
  return h(
    "li.verdict",
    { class: grade },
    h(
      "p",
      null,
      h("strong", null, withCards(moveName(move))),
      " ",
      h("span", null, gradeView({ grade }), " ", h("strong.worth", null, signed(expected_points))),
    ),
    melds.length > 0 && h("p.note", null, melds),
    h("p.note", null, withCards(reason)),
  );
}
