/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Subject } from "./controller.js"
 */
import { optionPlayed } from "../../model/study.js";
import { optionName, signed } from "../../model/words/coach.js";
import { withCards } from "../../ui/cards.jsx";
import { Endings } from "../../ui/endings.jsx";
import { Grade } from "../../ui/grades.jsx";

/** @param {Subject & {ranking: Schemas["PositionAnalysis"]}} props The best move and the player's come first. */
export function HowItEnds({ ranking: { options }, played }) {
  const own = played && optionPlayed(options, played);
  return (
    <>
      <ol class="how-it-ends">
        {[...new Set([options[0], own ?? options[0], ...options])].map((option) => (
          <li>
            <p>
              <strong>{withCards(optionName(option))}</strong> <Grade grade={option.grade} loss={option.loss} />{" "}
              <small>{`${option === own ? "Your move. " : ""}Average score: ${signed(option.expected_points)}`}</small>
            </p>
            <Endings endings={option.endings} />
          </li>
        ))}
      </ol>
      <p class="note">
        These are the coach’s estimates, if you play your best from then on. The average score is your points in this
        hand less theirs. A grade goes by the chance of winning the match, so the two can disagree.
      </p>
    </>
  );
}
