// The real table with a chart to steer by, or with the player's own controls for Try again.

/**
 * @import { Clock as ClockReading, Shell } from "../shell.js"
 * @import { ReplayController } from "./controller.js"
 */
import { laidOut } from "../../model/arrangement.js";
import { decisionAt, errorsIn, expectedPoints, isError, nextError } from "../../model/study.js";
import { signed } from "../../model/words/coach.js";
import { SeenCards, Tracker } from "../../table/tracker.jsx";
import { TableClock } from "../../ui/clock.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Grade, PointsChart } from "../../ui/grades.jsx";
import { LookCloser, ScoreLine, StudyTable } from "../study-table.jsx";
import { tellReplay } from "./words.js";

/** @param {{shell: Shell, player: ReplayController, clock: ClockReading | null, lookCloser: () => void}} props */
export function ReplayTable({ shell, player, clock, lookCloser }) {
  const { replay, opponent, table, isTrying } = player;
  const { review, analysis, step, showsCards, attempt } = replay;
  const { graded, said, prompt } = tellReplay(replay, opponent);
  const answer = isTrying ? undefined : attempt?.tried?.move;
  const usual = table.scene();
  const scene = {
    ...usual,
    deal: `replay ${review.number}`,
    isDealing: step === 0,
    opponentCards: showsCards && !attempt ? laidOut(analysis.frames[step].opponent) : undefined,
    selected: answer ? answer.card : usual.selected,
    pressed: answer?.source,
    badge: graded && <Grade grade={graded.grade} loss={graded.loss} />,
    said,
    prompt: table.remark ?? prompt,
    actions: isTrying ? usual.actions : undefined,
  };
  const leave = () => shell.router.up();
  const corner = (
    <>
      <p>
        <span>Hand {review.number}</span>
        {clock && <TableClock elapsedMs={clock.elapsedMs} isQuiet={shell.settings.current.quiet} />}
      </p>
      {isTrying && <Button act={() => player.showAnswer()}>Show me</Button>}
      <LookCloser open={lookCloser} />
      {!attempt && (
        <IconButton
          icon="eye"
          label={`Show ${opponent}’s cards`}
          act={() => player.toggleOpponentCards()}
          aria-pressed={showsCards}
        />
      )}
      <IconButton icon="close" label="Leave the replay" act={leave} />
    </>
  );
  // A move is graded on all the discards so far, which the player can't be asked to remember in Try again.
  const aside = attempt ? <SeenCards {...scene} /> : shell.settings.current.tracker && <Tracker {...scene} />;
  const buttons = attempt ? !isTrying && <AfterAttempt player={player} leave={leave} /> : <Transport player={player} />;
  const plaque = attempt ? <AttemptPlaque player={player} /> : <Timeline player={player} />;
  return <StudyTable shell={shell} scene={scene} corner={corner} aside={aside} plaque={plaque} buttons={buttons} />;
}

/** @param {{player: ReplayController}} props */
function Timeline({ player }) {
  const { replay } = player;
  const { step, review } = replay;
  const last = review.moves.length;
  const place = step === 0 ? "The deal" : `Move ${step} of ${last}`;
  const value = expectedPoints(replay)[step];
  const [kind, points] = step === last ? ["result", signed(value, 0)] : ["expected", signed(value)];
  return (
    <div class="plaque">
      <p aria-hidden="true">
        <span>{place}</span>
        <span>
          <small>{kind} </small>
          <strong>{points}</strong>
        </span>
      </p>
      <ScoreLine score={replay.score} opponent={player.opponent} />
      <div class="timeline">
        <PointsChart study={replay} step={step} />
        <input
          type="range"
          min={0}
          max={last}
          value={step}
          aria-label="Move"
          aria-valuetext={`${place}, ${kind} ${points} points`}
          onInput={({ currentTarget }) => player.goTo(currentTarget.valueAsNumber)}
        />
      </div>
    </div>
  );
}

/** @param {{player: ReplayController}} props */
function Transport({ player }) {
  const { replay } = player;
  const { step, review } = replay;
  const made = decisionAt(replay, step - 1);
  const isLast = step === review.moves.length;
  return (
    <>
      <IconButton
        icon="back"
        label="Previous move"
        act={() => player.stepBy(-1)}
        aria-disabled={step === 0}
        data-repeats
      />
      <IconButton
        icon="forward"
        label="Next move"
        act={() => player.stepBy(1)}
        aria-disabled={isLast}
        data-home
        data-repeats
      />
      {made && isError(made) ? (
        <Button class="primary" act={() => player.tryAgain(made.move_index)}>
          Try again
        </Button>
      ) : (
        <Button act={() => player.goToNextError()} aria-disabled={!nextError(replay)}>
          Next error
        </Button>
      )}
    </>
  );
}

/** @param {{player: ReplayController}} props */
function AttemptPlaque({ player: { replay, opponent } }) {
  const errors = errorsIn(replay);
  const place = errors.findIndex((error) => error.move_index === replay.step) + 1;
  return (
    <p class="plaque titled">
      <strong>{place > 0 && errors.length > 1 ? `Try again: ${place} of ${errors.length}` : "Try again"}</strong>{" "}
      <ScoreLine score={replay.score} opponent={opponent} />
    </p>
  );
}

/** @param {{player: ReplayController, leave: () => void}} props */
function AfterAttempt({ player, leave }) {
  const hasNext = Boolean(nextError(player.replay));
  return (
    <>
      <Button act={() => player.stepBy(0)}>Replay</Button>
      <Button class="primary" act={hasNext ? () => player.goToNextError() : leave} data-home>
        {hasNext ? "Next error" : "Done"}
      </Button>
    </>
  );
}
