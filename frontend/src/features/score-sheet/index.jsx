// A match's hands with their errors marked, and its worst moves: a panel over the table, or `/#/score-sheet/ID`.

/**
 * @import { MatchRecord, Schemas } from "../../model/types.js"
 * @import { Findings } from "../findings.js"
 * @import { Route, Screen, Shell } from "../shell.js"
 * @import { Marked } from "./controller.js"
 */
import { moveName } from "../../model/words/coach.js";
import { dayName } from "../../model/words/labels.js";
import { lost, resultName } from "../../model/words/study.js";
import { withCards } from "../../ui/cards.jsx";
import { Button, Icon } from "../../ui/controls.jsx";
import { Figure } from "../../ui/figures.jsx";
import { Fault, ShowGrades } from "../../ui/grades.jsx";
import { Panel } from "../../ui/panel.jsx";
import { CatchingUp } from "../../ui/progress.jsx";
import { ScoreSheet, ShareResult } from "../../ui/score-sheet.jsx";
import { Blank, Desk, Leaf, Waiting } from "../desk.jsx";
import { Grades } from "../quiet.js";
import { resume } from "../resume.js";
import { markedMatch } from "./controller.js";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @param {MatchRecord} record */
    open(record) {
      const id = record.path.slice(record.path.lastIndexOf("/") + 1);
      const marked = record.match.hands.length && shell.game.snapshot.online ? markedMatch(shell, id, record) : null;
      const grades = new Grades(shell);
      const view = () => <SheetPanel shell={shell} record={record} sheet={marked?.value?.sheet} grades={grades} />;
      shell.panels.open({ name: "score-sheet", view, onClose: () => marked?.stop() });
    },

    /** @type {(route: Route) => Screen | null} */
    screen({ path: [id = ""] }) {
      if (!/^[\w-]{1,64}$/.test(id)) return null;
      const [marked, grades] = [markedMatch(shell, id), new Grades(shell)];
      return { view: () => <SheetScreen shell={shell} marked={marked} grades={grades} />, leave: () => marked.stop() };
    },
  };
}

/** @typedef {{shell: Shell, record: MatchRecord, sheet?: Schemas["ScoreSheet"], grades: Grades}} Props */

/** @param {Props} props */
function SheetPanel(props) {
  const hasErrors = props.grades.areShown && worstMoves(props).length > 0;
  return (
    <Panel eyebrow={props.record.title} title="Score sheet" isReading>
      <Hands {...props} />
      {hasErrors && [<h3>Your worst moves</h3>, <WorstMoves {...props} />]}
      <Seal record={props.record} />
    </Panel>
  );
}

/** @param {{shell: Shell, marked: Findings<Marked>, grades: Grades}} props */
function SheetScreen({ shell, marked: { value, failure, progress }, grades }) {
  const frame = { shell, eyebrow: "My games", title: "Score sheet", parent: "/games" };
  if (!value) {
    return (
      <Desk {...frame} look="narrow">
        {failure?.code === "not_found" ? (
          <Blank title="No such match">A score sheet opens only for the player whose match it is.</Blank>
        ) : (
          <Waiting failure={failure} />
        )}
      </Desk>
    );
  }
  const { sheet, record } = value;
  const isDecided = sheet.result === "won" || sheet.result === "lost";
  const buttons = sheet.result === "live" && (
    <Button class="primary" act={() => resume(shell, sheet)}>
      Resume
    </Button>
  );
  return (
    <Desk {...frame} eyebrow={record.title} buttons={buttons}>
      <div class="leaves">
        <Leaf>
          <div class="figures">
            <Figure
              value={`${sheet.score.you}–${sheet.score.opponent}`}
              label={`${resultName(sheet)} · ${dayName(sheet.started_at)}`}
            />
            {grades.areShown && <Figure value={lost(sheet.points_lost)} label="Points lost a hand" />}
          </div>
          <CatchingUp {...progress} />
          <Hands shell={shell} grades={grades} {...value} />
          {sheet.result === "live" ? (
            <Seal record={record} />
          ) : (
            <Button icon="shield" act={() => void shell.open("check-deal", record)}>
              Check the deal
            </Button>
          )}
          {isDecided && sheet.opponent === "friend" && (
            <Button act={() => shell.router.go(`/friend/${sheet.id}`)}>Who played better?</Button>
          )}
        </Leaf>
        <div class="pile-of-leaves">
          {sheet.hands_analysed > 0 && grades.areShown && (
            <Leaf title="Your worst moves">
              <WorstMoves shell={shell} grades={grades} {...value} />
            </Leaf>
          )}
          {isDecided && sheet.mode === "numbered" && (
            <Leaf title="Challenge a friend">
              <ShareResult
                opponents={shell.game.snapshot.opponents}
                match={grades.areShown ? sheet : { ...sheet, points_lost: null }}
              />
            </Leaf>
          )}
        </div>
      </div>
    </Desk>
  );
}

/** @param {Props} props */
function Hands({ shell, record, sheet, grades }) {
  if (record.match.hands.length === 0)
    return <p class="empty">No hand has finished yet. The first to 100 points wins.</p>;
  const marks = grades.areShown ? sheet?.hands : undefined;
  return (
    <>
      <ScoreSheet record={record} marks={marks} review={(hand) => void shell.open("review", record, hand)} />
      {sheet && !grades.areShown && <ShowGrades grades={grades} />}
    </>
  );
}

/** @param {Props} props The server may know of a hand whose end the table has yet to show. */
function worstMoves({ record, sheet }) {
  return sheet?.worst_moves.filter((move) => move.hand_number <= record.match.hands.length) ?? [];
}

/** @param {Props} props */
function WorstMoves(props) {
  const [{ shell }, { path }, moves] = [props, props.record, worstMoves(props)];
  if (moves.length === 0) return <p class="note">The coach found no error in your play.</p>;
  return (
    <div class="worst-moves">
      {moves.map(({ hand_number: hand, move_index, played, reason, ...fault }) => (
        <div class={`verdict ${fault.grade}`}>
          <p>
            <span>{withCards(`Hand ${hand}: ${moveName(played)}`)}</span> <Fault {...fault} />
          </p>
          <p class="note">{withCards(reason)}</p>
          <div class="ways">
            <Button class="link" act={() => void shell.open("replay", path, hand, { step: move_index + 1 })}>
              Replay
            </Button>
            <Button class="link" act={() => void shell.open("replay", path, hand, { tryAgain: move_index })}>
              Try again
            </Button>
          </div>
        </div>
      ))}
    </div>
  );
}

/** @param {{record: MatchRecord}} props */
function Seal({ record }) {
  return (
    <details>
      <summary>
        <Icon name="shield" />
        The seal on the deals
      </summary>
      <p class="note">
        Fixed before the first card. When the match is over, Check the deal proves the deals against it.
      </p>
      <code>{record.match.commitment}</code>
    </details>
  );
}
