/**
 * @import { Save } from "../../data/types.js"
 * @import { Shell } from "../shell.js"
 */
import { useState } from "preact/hooks";
import { dayName, matchName } from "../../model/words/labels.js";
import { Button, Icon } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";

const ROWS_AT_A_TIME = 50;
/** A browser may begin to read a download only after it has asked where to put it. */
const DOWNLOAD_MS = 60_000;

/** @param {Shell} shell */
export function create(shell) {
  return { open: () => shell.panels.open({ name: "saved", view: () => <Saved shell={shell} /> }) };
}

/** @param {{shell: Shell}} props */
function Saved({ shell }) {
  const { saves } = shell.game.snapshot;
  const [count, setCount] = useState(ROWS_AT_A_TIME);
  const buttons = (
    <>
      <label class="button">
        <Icon name="upload" />
        Import
        <input type="file" onChange={({ currentTarget }) => importSaves(shell, currentTarget)} />
      </label>
      <Button icon="download" act={() => exportSaves(shell)}>
        Export
      </Button>
    </>
  );
  return (
    <Panel title="Saved matches" isReading={saves.length === 0} buttons={buttons}>
      {saves.length ? (
        <ul class="rows">
          {saves.slice(0, count).map((save) => (
            <Row key={save.slot} shell={shell} save={save} />
          ))}
        </ul>
      ) : (
        <p class="empty">No matches yet. Every move you play is saved here.</p>
      )}
      {saves.length > count && <Button act={() => setCount(count + ROWS_AT_A_TIME)}>Show older matches</Button>}
      <p class="note">
        Export writes every save to a file, to import on another device. The file carries your player’s key: keep it
        private.
      </p>
    </Panel>
  );
}

/** @param {{shell: Shell, save: Save}} props */
function Row({ shell: { game, router, ask }, save }) {
  const { slot, match } = save;
  const name = matchName(game.snapshot.opponents, match);
  const isAtTable = slot === game.snapshot.table?.slot;
  const resume = async () => {
    await game.resume(slot);
    router.home();
  };
  const askToDelete = () =>
    ask({
      title: "Delete this save?",
      text: `${name} will be gone. Records stay.`,
      verb: "Delete",
      onConfirm: () => game.deleteSave(slot),
    });
  return (
    <li data-slot={slot}>
      <button type="button" class="row" data-home={isAtTable} onClick={resume}>
        <span>
          <strong>{name}</strong>{" "}
          <small>{`${progressOf(save)} · ${isAtTable ? "At the table" : dayName(save.playedAt)}`}</small>
        </span>{" "}
        <span class="score">{`${match.score.you}–${match.score.opponent}`}</span>
      </button>
      <Button class="link delete" act={askToDelete} aria-label={`Delete ${name}`}>
        Delete
      </Button>
    </li>
  );
}

/** @param {Save} save */
function progressOf({ match, lost }) {
  if (match.winner) return match.winner === "you" ? "Won" : "Lost";
  if (match.phase === "abandoned") return "Abandoned";
  return lost ? "Can’t go on" : `Hand ${match.hand_number}`;
}

/** @param {Shell} shell */
async function exportSaves({ game, report }) {
  const { filename, text } = await game.exportSaves();
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  report(`Exported as ${filename}. Keep it private.`);
}

/**
 * @param {Shell} shell
 * @param {HTMLInputElement} input
 */
async function importSaves({ game, report }, input) {
  const result = input.files?.[0] && (await game.importSaves(input.files[0]));
  if (result) report(result.ok ? result.value.message : result.message);
  // So that choosing the same file again is a change too.
  input.value = "";
}
