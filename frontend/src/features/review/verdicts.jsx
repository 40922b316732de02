// What the coach made of the hand.

/**
 * @import { Study } from "../../model/study.js"
 * @import { Decision, Review } from "../../model/types.js"
 * @import { ReviewController } from "./controller.js"
 */
import { decisionAt, errorsIn, expectedPoints, isError, optionPlayed } from "../../model/study.js";
import { signed, tellWait } from "../../model/words/coach.js";
import { counted } from "../../model/words/labels.js";
import { tellMoves, turnNumber, turnsOf } from "../../model/words/narration.js";
import { kindName } from "../../model/words/study.js";
import { withCards } from "../../ui/cards.jsx";
import { ChartFigure } from "../../ui/chart.jsx";
import { Button, Icon } from "../../ui/controls.jsx";
import { DataTable } from "../../ui/figures.jsx";
import { Fault, Grade, PointsChart } from "../../ui/grades.jsx";
import { Options } from "../../ui/options.jsx";

/** @param {{hand: ReviewController}} props */
export function Lesson({ hand }) {
  const { study, lesson } = hand;
  const [lead, reason] = lessonText(hand);
  return (
    <div class="lesson">
      <Icon name={study && !lesson ? "check" : "hint"} />
      <div role="status">
        <p class={study && "lead"}>
          {lead} {lesson && <Grade grade={lesson.grade} loss={lesson.loss} />}
        </p>
        {reason && <p>{withCards(reason)}</p>}
      </div>
      {lesson && (
        <Button act={() => hand.tryAgain(lesson, "lesson")} autofocus={hand.leftBy === "lesson"}>
          Try it again
        </Button>
      )}
    </div>
  );
}

/** @param {ReviewController} hand */
function lessonText({ study, lesson, analysis: { failure } }) {
  if (!study) return [failure ? tellWait(failure) : "The coach is going over your moves…"];
  if (lesson) {
    const turn = turnNumber(study.review.moves, lesson.move_index);
    return [`Your turn ${turn}: ${kindName(lesson.kind ?? "judgement").toLowerCase()}`, lesson.reason];
  }
  if (study.analysis.decisions.length === 0)
    return ["Nothing you could do.", "The hand was over before your first turn."];
  const hasLost = study.review.winner === "opponent";
  return [
    "Well played.",
    `The coach found no error in your moves.${hasLost ? " Good play can still lose a hand." : ""}`,
  ];
}

/** @param {{hand: ReviewController, study: Study}} props */
export function Course({ hand, study }) {
  const values = expectedPoints(study);
  const rows = study.review.moves.map((move, index) => {
    const decision = decisionAt(study, index);
    return [
      withCards(tellMoves([move], hand.record.opponent)),
      decision && <Grade grade={decision.grade} loss={decision.loss} isBrief />,
      signed(values[index + 1]),
    ];
  });
  const table = (
    <DataTable
      caption="Your expected points after each move and any card that it drew. The last is the result."
      columns={["Move", "Grade", "Expected"]}
      rows={[["The deal", "", signed(values[0])], ...rows]}
    />
  );
  const errors = errorsIn(study);
  return (
    <>
      <ChartFigure title="Your expected points" ends={["Deal", "Result"]} table={table}>
        <PointsChart study={study} />
      </ChartFigure>
      {errors.length > 0 && (
        <Button icon="restart" act={() => hand.tryAgain(errors[0], "all")} autofocus={hand.leftBy === "all"}>
          Try {errors.length > 1 ? counted(errors.length, "move") : "one move"} again
        </Button>
      )}
    </>
  );
}

/**
 * The opponent's turns with its reasons, and the player's with the coach's verdicts once they have come.
 * @param {{hand: ReviewController, review: Review}} props
 */
export function Turns({ hand, review }) {
  const { study, record, grades } = hand;
  const graded = (/** @type {Review["moves"]} */ moves) =>
    study &&
    grades.areShown &&
    moves[0].seat === "you" &&
    moves
      .flatMap((move) => decisionAt(study, review.moves.indexOf(move)) ?? [])
      .map((decision) => <Verdict hand={hand} review={review} decision={decision} />);
  const told = (/** @type {Review["moves"]} */ moves) => [
    <p>{withCards(tellMoves(moves, record.opponent))}</p>,
    moves.map(({ reason }) => reason && <p class="reason">{withCards(reason)}</p>),
  ];
  return (
    <ol class="turns">
      {turnsOf(review.moves).map((moves) => (
        <li class={moves[0].seat}>
          {moves[0].seat === "you" && (
            <span class="turn-number">
              <span class="spoken">Your turn </span>
              {turnNumber(review.moves, review.moves.indexOf(moves[0]))}
            </span>
          )}
          {graded(moves) || told(moves)}
        </li>
      ))}
    </ol>
  );
}

/** @param {{hand: ReviewController, review: Review, decision: Decision}} props */
function Verdict({ hand, review, decision }) {
  const { move_index, grade, reason, options } = decision;
  const control = `move ${move_index}`;
  const isOpen = hand.compared.has(move_index);
  return (
    <div class={`verdict ${grade}`}>
      <p>
        <span>{withCards(tellMoves([review.moves[move_index]], ""))}</span> <Fault {...decision} />
      </p>
      <p class="note">{withCards(reason)}</p>
      <div class="ways">
        <Button class="link" act={() => hand.compare(move_index)} aria-expanded={isOpen}>
          Options
        </Button>
        {isError(decision) && (
          <Button class="link" act={() => hand.tryAgain(decision, control)} autofocus={hand.leftBy === control}>
            Try again
          </Button>
        )}
      </div>
      {isOpen && <Options options={options} played={optionPlayed(options, decision.played)} />}
    </div>
  );
}
