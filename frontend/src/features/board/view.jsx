/**
 * @import { Shell } from "../shell.js"
 * @import { BoardController } from "./controller.js"
 */
import { gameAddress } from "../../model/address.js";
import { moveName } from "../../model/words/coach.js";
import { counted } from "../../model/words/labels.js";
import { chance } from "../../model/words/study.js";
import { SeenCards } from "../../table/tracker.jsx";
import { withCards } from "../../ui/cards.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Grade } from "../../ui/grades.jsx";
import { Options } from "../../ui/options.jsx";
import { Panel } from "../../ui/panel.jsx";
import { ShareField } from "../../ui/share.jsx";
import { LookCloser, ScoreLine, StudyTable } from "../study-table.jsx";
import { addressOf } from "./set-up.js";

const LEADERS = 3;

/** @param {{shell: Shell, board: BoardController, edit: () => void}} props */
export function BoardTable({ shell, board, edit }) {
  const { panels, router } = shell;
  const { table, ranking, shown, opponent } = board;
  const usual = table.scene();
  const scene = {
    ...usual,
    deal: ranking.position,
    selected: shown.move.action === "draw" ? null : shown.move.card,
    pressed: shown.move.source,
    said: `${moveName(shown.move)}.`,
    badge: <Grade grade={shown.grade} loss={shown.loss} />,
    prompt: table.remark ?? shown.reason,
    actions: usual.actions && { ...usual.actions, select: (/** @type {string} */ card) => board.ask(card) },
  };
  const plaque = (
    <p class="plaque titled">
      <strong>{`${chance(shown.win_chance)} to win`}</strong> <ScoreLine score={ranking.score} opponent={opponent} />
    </p>
  );
  const corner = [
    <LookCloser open={() => shell.open("evidence", board.subject)} />,
    <IconButton
      icon="share"
      label="Share this position"
      act={() => panels.open({ name: "share", view: () => <Sharing board={board} /> })}
    />,
    <IconButton icon="close" label="Leave" act={() => router.up("/improve")} />,
  ];
  const buttons = [
    <Button act={edit}>Edit</Button>,
    <Button class="primary" act={() => panels.open({ name: "options", view: () => <EveryMove board={board} /> })}>
      Moves
    </Button>,
  ];
  const aside = [<SeenCards {...scene} guessed={board.guessed} />, <Leaders board={board} />];
  return <StudyTable shell={shell} scene={scene} plaque={plaque} corner={corner} aside={aside} buttons={buttons} />;
}

/** @param {{board: BoardController}} props The head of the ranking, where the table has room for it. */
function Leaders({ board }) {
  return (
    <ol class="leaders" aria-label="The best moves">
      {board.ranking.options.slice(0, LEADERS).map((option) => (
        <li>
          <button type="button" aria-current={option === board.shown} onClick={() => board.show(option)}>
            <span>{withCards(moveName(option.move).replace(", discarding", ":"))}</span>{" "}
            <Grade grade={option.grade} loss={option.loss} isBrief />
          </button>
        </li>
      ))}
    </ol>
  );
}

/** @param {{board: BoardController}} props */
function EveryMove({ board: { ranking, assumptions } }) {
  return (
    <Panel eyebrow="The board" title="Every move, best first" size="wide" isReading>
      {assumptions.length > 0 && (
        <details class="assumptions">
          <summary>{`The coach assumed ${counted(assumptions.length, "thing")}`}</summary>
          <ul class="note">
            {assumptions.map((sentence) => (
              <li>{withCards(sentence)}</li>
            ))}
          </ul>
        </details>
      )}
      <Options options={ranking.options} unfolded={LEADERS} />
    </Panel>
  );
}

/** @param {{board: BoardController}} props */
function Sharing({ board: { ranking, guessed } }) {
  const url = `${gameAddress()}/#${addressOf(ranking, guessed)}`;
  return (
    <Panel title="Share this position">
      <ShareField id="position-link" label="Its link" text={url} share={{ title: "A gin rummy position", url }} />
      <p class="note">The link holds the cards and the score, and nothing about you.</p>
    </Panel>
  );
}
