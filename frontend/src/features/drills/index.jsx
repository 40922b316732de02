// The player's own mistakes at `/#/drills`, with `?kind=KIND` for one kind, and Today's position at `/#/drills/today`.

/**
 * @import { Route, Screen, Shell } from "../shell.js"
 * @import { Round } from "./controller.js"
 */
import { optionPlayed } from "../../model/study.js";
import { QUESTIONS } from "../../model/words/attempt.js";
import { counted } from "../../model/words/labels.js";
import { kindName, tellWhen } from "../../model/words/study.js";
import { SeenCards } from "../../table/tracker.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Grade } from "../../ui/grades.jsx";
import { Options } from "../../ui/options.jsx";
import { Panel } from "../../ui/panel.jsx";
import { CatchingUp } from "../../ui/progress.jsx";
import { Blank, Desk, Waiting } from "../desk.jsx";
import { LookCloser, ScoreLine, StudyTable } from "../study-table.jsx";
import { DrillQueue } from "./queue.js";

const PARENT = "/improve";
const DAY_MS = 86_400_000;

/** @param {Shell} shell */
export function create(shell) {
  /** @type {DrillQueue | undefined} */
  let latest;
  return {
    /** @type {(route: Route) => Screen | null} */
    screen({ path, query }) {
      const [isToday, kind] = [path[0] === "today", query.get("kind")];
      if ((path.length && !isToday) || (kind && !/^[a-z_]{1,40}$/.test(kind))) return null;
      // Back from the board, or from playing on, finds its panel still open and the round as it was.
      const queue =
        (["options", "evidence"].some((name) => shell.panels.has(name)) && latest) ||
        new DrillQueue(shell, { isToday, kind });
      latest = queue;
      const round = () => (queue.round?.isOver ? null : queue.round);
      return {
        view() {
          const playing = round();
          return playing ? (
            <Drill shell={shell} round={playing} isToday={isToday} />
          ) : (
            <Between shell={shell} queue={queue} />
          );
        },
        keys() {
          const playing = round();
          return playing ? { ...playing.table.keys(), l: () => lookCloser(shell, playing) } : {};
        },
        leave: () => queue.stop(),
      };
    },
  };
}

/** @type {(shell: Shell, round: Round) => void} */
function lookCloser(shell, { subject, problem: { match_path, hand_number, moves }, isSettled }) {
  const canPlayOn = isSettled && match_path && hand_number;
  const playOn = canPlayOn ? () => shell.open("replay", match_path, hand_number, { playOn: moves.length }) : undefined;
  shell.open("evidence", { ...subject, ways: { playOn } });
}

/** @param {string} kind Names its drills by the decision, since the error's own name is the answer. */
function questionOf(kind) {
  if (kind.endsWith("_upcard")) return QUESTIONS.draw;
  return /_(knock|gin|declaration)$/.test(kind) ? QUESTIONS.knock : QUESTIONS.discard;
}

/** @param {Round} round Says what becomes of a drill that has been answered. */
function tellFate({ problem, verdict }) {
  if (!problem.id) return "Mixed in";
  if (!verdict?.due_at) return null;
  const days = Math.ceil((Date.parse(verdict.due_at) - Date.now()) / DAY_MS);
  return `Back ${!verdict.solved ? "in a minute" : days > 1 ? `in ${days} days` : "tomorrow"}`;
}

/** @param {{shell: Shell, round: Round, isToday: boolean}} props */
function Drill({ shell, round, isToday }) {
  const { table, problem, problems, index, opponent, isSettled } = round;
  const { graded, said, prompt } = round.telling;
  const usual = table.scene();
  const answer = isSettled ? round.attempt.tried?.move : undefined;
  const scene = {
    ...usual,
    deal: problem.position,
    selected: answer ? answer.card : usual.selected,
    pressed: answer?.source,
    badge: graded && <Grade grade={graded.grade} loss={graded.loss} />,
    isBusy: Boolean(round.asking),
    said,
    prompt: table.remark ?? prompt,
    actions: isSettled ? undefined : usual.actions,
  };
  const leave = () => shell.router.up(PARENT);
  const aftermath = isSettled && !isToday && tellFate(round);
  const plaque = (
    <p class="plaque titled">
      <strong>{isToday ? "Today’s position" : `Drill ${index + 1} of ${problems.length}`}</strong>{" "}
      <ScoreLine score={problem.score} opponent={opponent} />
    </p>
  );
  const corner = [
    aftermath && (
      <small key="due" class="due">
        {aftermath}
      </small>
    ),
    !isSettled && (
      <Button key="show" act={() => round.showAnswer()}>
        Show me
      </Button>
    ),
    <LookCloser key="closer" open={() => lookCloser(shell, round)} />,
    <IconButton key="leave" icon="close" label="Leave" act={leave} />,
  ];
  const compare = () => shell.panels.open({ name: "options", view: () => <Comparison shell={shell} round={round} /> });
  const buttons = isSettled && [
    <Button key="options" act={compare}>
      Options
    </Button>,
    <Button key="next" class="primary" act={isToday ? leave : () => round.next()} data-home>
      {index + 1 < problems.length ? "Next" : "Done"}
    </Button>,
  ];
  const aside = <SeenCards {...scene} />;
  return <StudyTable shell={shell} scene={scene} plaque={plaque} corner={corner} aside={aside} buttons={buttons} />;
}

/** @param {{shell: Shell, round: Round}} props */
function Comparison({ shell, round: { problem, verdict, attempt } }) {
  if (!verdict) return null;
  const played = attempt.isShown ? undefined : optionPlayed(verdict.options, verdict.played.move);
  const buttons = !shell.router.isInContest && (
    <Button icon="board" act={() => shell.router.go(`/board/${problem.position}`)}>
      The board
    </Button>
  );
  return (
    <Panel eyebrow={problem.kind && kindName(problem.kind)} title="The options" size="wide" isReading buttons={buttons}>
      <Options options={verdict.options} played={played} unfolded={1} />
    </Panel>
  );
}

/** @param {{shell: Shell, queue: DrillQueue}} props Before a round, or after it. */
function Between({ shell, queue }) {
  const { stock, dealing, round, kind, isToday } = queue;
  const isLooking = dealing || !stock?.value || stock.progress.pending > 0;
  return (
    <Desk
      shell={shell}
      title={isToday ? "Today’s position" : kind ? questionOf(kind) : "Drills"}
      eyebrow={kind ? "Drills" : "Improve"}
      parent={PARENT}
      look="narrow"
    >
      {round && <Tally shell={shell} round={round} kind={kind} />}
      {!dealing && stock && <CatchingUp {...stock.progress} />}
      {!round &&
        (isLooking ? <Waiting failure={(dealing ?? stock)?.failure} /> : <NothingDue shell={shell} queue={queue} />)}
    </Desk>
  );
}

/** @param {{shell: Shell, round: Round, kind: string | null}} props */
function Tally({ shell: { router }, round: { verdicts, problems }, kind }) {
  const missed = problems.filter((_, index) => !verdicts[index].solved);
  const returning = missed.filter(({ id }) => id).length;
  const buttons = [
    <Button act={() => router.up(PARENT)}>Done</Button>,
    <Button class="primary" act={() => router.replace(kind ? `/drills?kind=${kind}` : "/drills")}>
      More drills
    </Button>,
  ];
  return (
    <Blank title={`${verdicts.length - missed.length} of ${verdicts.length} solved`} buttons={buttons}>
      {returning ? `The ${counted(returning, "drill")} of your own that you missed will be back in a minute. ` : ""}A
      solved drill waits until tomorrow, and three times as long with each solve.
    </Blank>
  );
}

/** @param {{shell: Shell, queue: DrillQueue}} props */
function NothingDue({ shell: { router, open }, queue }) {
  const later = queue.stock?.value?.later ?? [];
  const today = <Button act={() => router.replace("/drills/today")}>Today’s position</Button>;
  /** @type {(label: string, act: () => void) => import("preact").ComponentChildren} */
  const buttons = (label, act) => [
    today,
    <Button class="primary" act={act}>
      {label}
    </Button>,
  ];
  if (later.length) {
    return (
      <Blank title="Nothing is due" buttons={buttons("Practise anyway", () => queue.begin(later))}>
        {`Your next drill comes back ${tellWhen(later[0].due_at)}.`}
      </Blank>
    );
  }
  if (queue.kind) {
    return (
      <Blank title="No drills of this kind" buttons={buttons("Every drill", () => router.replace("/drills"))}>
        A drill needs a blunder, or a mistake with a clear answer. You have made none of this kind.
      </Blank>
    );
  }
  return (
    <Blank title="No drills yet" buttons={buttons("Play", () => void open("lobby"))}>
      When you make a blunder, or a mistake that has a clear answer, the position comes here for you to put right.
    </Blank>
  );
}
