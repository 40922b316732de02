// A finished hand: its result and one lesson, and on demand the figures and every turn.

/**
 * @import { HandSummary, MatchRecord } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import "./review.css";
import { counted } from "../../model/words/labels.js";
import { seatName } from "../../model/words/narration.js";
import { Showdown, Sum } from "../../table/showdown.jsx";
import { Button, Icon } from "../../ui/controls.jsx";
import { ShowGrades, Totals } from "../../ui/grades.jsx";
import { Panel } from "../../ui/panel.jsx";
import { withTerms } from "../../ui/term.jsx";
import { ReviewController } from "./controller.js";
import { Course, Lesson, Turns } from "./verdicts.jsx";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /**
     * @param {MatchRecord} record
     * @param {number} number
     */
    open(record, number) {
      const hand = new ReviewController(shell, record, number);
      shell.panels.open({
        name: "review",
        view: () => <Review shell={shell} hand={hand} />,
        keys: () => (hand.onward?.key ? { [hand.onward.key]: hand.onward.act } : {}),
        onClose: () => hand.close(),
      });
    },
  };
}

/** @param {{shell: Shell, hand: ReviewController}} props */
function Review({ shell, hand }) {
  const { record, number, study, grades } = hand;
  const { opponent } = record;
  const review = hand.review.value;
  const result = review ?? record.match.hands[number - 1];
  const onToggle = (/** @type {Event} */ { target }) => {
    hand.isUnfolded = /** @type {HTMLDetailsElement} */ (target).open;
  };
  return (
    <Panel
      eyebrow={`Hand ${number} review`}
      title={result ? headline(result, opponent) : "Review"}
      size="wide"
      isReading
      buttons={<WaysOn shell={shell} hand={hand} />}
    >
      {review ? (
        <>
          <Showdown review={review} opponent={opponent} onLayoff={() => shell.sound.play("layoff")} />
          <Sum review={review} opponent={opponent} />
          <p class="note">{withTerms(review.explanation)}</p>
          {grades.areShown ? <Lesson hand={hand} /> : <ShowGrades grades={grades} />}
          <details class="whole-hand" open={hand.isUnfolded} onToggle={onToggle}>
            <summary>
              <Icon name="chart" />
              {grades.areShown ? "The figures, and every turn" : "Every turn"}
            </summary>
            <div>
              {grades.areShown && (
                <>
                  <h3>Skill and luck</h3>
                  <Totals totals={study?.analysis} opponent={opponent} failure={hand.analysis.failure} />
                  {study && <Course hand={hand} study={study} />}
                </>
              )}
              <h3>Turn by turn</h3>
              <Turns hand={hand} review={review} />
            </div>
          </details>
        </>
      ) : (
        !hand.review.failure && <p class="empty">Laying out the cards…</p>
      )}
    </Panel>
  );
}

/**
 * @param {HandSummary} result
 * @param {string} opponent
 */
function headline({ outcome, winner, points }, opponent) {
  if (outcome === "canceled") return "No score";
  const verb = { knock: "won", gin: "went gin for", undercut: "undercut for" }[outcome];
  return `${seatName(winner, opponent)} ${verb} ${counted(points, "point")}`;
}

/** @param {{shell: Shell, hand: ReviewController}} props */
function WaysOn({ shell, hand }) {
  const { onward } = hand;
  const { score } = hand.record.match;
  return (
    <>
      {onward?.note && <p class="standing news">{onward.note}</p>}
      {onward && !onward.note && (
        <p class="standing">
          Score <strong>{`${score.you}–${score.opponent}`}</strong>
        </p>
      )}
      <Button act={() => hand.replay()} aria-disabled={!hand.study} autofocus={hand.leftBy === "replay"}>
        Replay
      </Button>
      <Button act={onward?.act ?? shell.panels.close} class={onward !== null && "primary"}>
        {onward?.label ?? "Back"}
      </Button>
    </>
  );
}
