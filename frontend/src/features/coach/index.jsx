// The Coach panel: a hint, Undo and the card tracker.

/**
 * @import { MoveOption } from "../../model/types.js"
 * @import { Scene } from "../../table/scene.js"
 * @import { Shell } from "../shell.js"
 */
import "./coach.css";
import { moveName } from "../../model/words/coach.js";
import { Tracker } from "../../table/tracker.jsx";
import { withCards } from "../../ui/cards.jsx";
import { Button } from "../../ui/controls.jsx";
import { Grade } from "../../ui/grades.jsx";
import { Declared, Options } from "../../ui/options.jsx";
import { Panel } from "../../ui/panel.jsx";

/**
 * What the match at the table offers.
 * @typedef {object} Help
 * @property {Scene} scene
 * @property {MoveOption[] | null} hint
 * @property {string} hintLine
 * @property {boolean} isRanked
 * @property {boolean} isAssisted
 * @property {boolean} isThinking
 * @property {string | null} hintObstacle
 * @property {string | null} undoObstacle
 * @property {() => unknown} askForHint
 * @property {() => unknown} undo
 */

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @param {Help} help */
    open: (help) => shell.panels.open({ name: "coach", view: () => <Coach shell={shell} help={help} /> }),
  };
}

/** @param {{shell: Shell, help: Help}} props */
function Coach({ shell, help }) {
  const { hint, isAssisted } = help;
  const { position, opponent } = help.scene;
  const tracker = shell.settings.current.tracker && <Tracker {...help.scene} />;
  if (help.isRanked) {
    return (
      <Panel title="Card tracker" isReading>
        {tracker}
      </Panel>
    );
  }
  const buttons = (
    <>
      <Button icon="undo" act={() => help.undo()} aria-disabled={Boolean(help.undoObstacle)}>
        Undo
      </Button>
      {hint ? (
        <Button class="primary" act={shell.panels.close}>
          To the table
        </Button>
      ) : (
        <Button icon="hint" class="primary" act={() => help.askForHint()} aria-disabled={Boolean(help.hintObstacle)}>
          {help.isThinking ? "Thinking…" : "Hint"}
        </Button>
      )}
    </>
  );
  const terms = (
    <p id="coach-terms" class={isAssisted ? "note" : "honour"}>
      {isAssisted
        ? "This match has had help, so it will set no record."
        : "After a hint or an undo, this match will set no record."}
    </p>
  );
  return (
    // The focus starts on the text, so that a second Enter can't cost a record.
    <Panel title="Coach" size="over-hand" isReading describedBy="coach-terms" buttons={buttons}>
      {!hint && tracker}
      {!hint && terms}
      <div class="advice" role="status">
        {hint ? (
          <ol class="hints">
            {hint.map((option, place) => (
              <Hint option={option} isExplained={option.reason === hint[place - 1]?.reason} />
            ))}
          </ol>
        ) : (
          <p>A hint shows the best few moves, and why. Undo takes back your last move, with your opponent’s answer.</p>
        )}
      </div>
      {hint && (
        <details>
          <summary>The figures</summary>
          <Options options={hint} />
        </details>
      )}
      {hint && (
        <Button icon="magnifier" act={() => shell.open("evidence", { position, opponent, line: help.hintLine })}>
          Look closer
        </Button>
      )}
      {hint && terms}
      {hint && tracker}
    </Panel>
  );
}

/** @param {{option: MoveOption, isExplained: boolean}} props One sentence may explain a move and the one above it. */
function Hint({ option: { move, loss, grade, reason }, isExplained }) {
  return (
    <li class={`verdict ${grade}`}>
      <p>
        <strong>{withCards(moveName(move))}</strong> <Grade grade={grade} loss={loss} />
      </p>
      <Declared melds={move.melds} />
      {!isExplained && <p class="note">{withCards(reason)}</p>}
    </li>
  );
}
