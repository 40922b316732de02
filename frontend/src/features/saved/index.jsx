/**
 * @import { Save } from "../../data/types.js"
 * @import { Shell } from "../shell.js"
 */
import { slotOf, stateOf } from "../../data/index.js";
import { exportSaves, importSaves } from "../../data/save-file.js";
import { counted, dayName, matchName } from "../../model/words/labels.js";
import { Button, Icon } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";

const ENDINGS = { won: "Won", defeated: "Lost", abandoned: "Abandoned", forgotten: "No longer on the server" };
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
/** A browser may begin to read a download only after it has asked where to put it. */
const DOWNLOAD_MS = 60_000;

/** @param {Shell} shell */
export function create(shell) {
  return { open: () => shell.panels.open({ name: "saved", view: () => <Saved shell={shell} /> }) };
}

/** @param {{shell: Shell}} props */
function Saved({ shell }) {
  const { saves, hasMoreSaves } = shell.game.snapshot;
  const buttons = (
    <>
      <label class="button">
        <Icon name="upload" />
        Import
        <input type="file" onChange={({ currentTarget }) => upload(shell, currentTarget)} />
      </label>
      <Button icon="download" act={() => download(shell)}>
        Export
      </Button>
    </>
  );
  return (
    <Panel title="Saved matches" isReading={saves.length === 0} buttons={buttons}>
      {saves.length ? (
        <ul class="rows">
          {saves.map((save) => (
            <Row key={save.slot} shell={shell} save={save} />
          ))}
        </ul>
      ) : (
        <p class="empty">No matches yet. Every move you play is saved here.</p>
      )}
      {hasMoreSaves && <Button act={() => shell.game.saves.loadMore()}>Show older matches</Button>}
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
  const hasNamesake = game.snapshot.saves.some((other) => other.slot !== slot && slotOf(other.match) === slotOf(match));
  const apart = hasNamesake
    ? ` · ${counted(match.moves.length, "move")}, the last at ${TIME.format(save.playedAt)}`
    : "";
  const resume = async () => {
    await game.table.resume(slot);
    router.home();
  };
  const askToDelete = () =>
    ask({
      title: "Delete this save?",
      text: `${name} will be gone. Records stay.`,
      verb: "Delete",
      onConfirm: () => game.saves.remove(slot),
    });
  return (
    <li data-slot={slot}>
      <button type="button" class="row" data-home={isAtTable} onClick={resume}>
        <span>
          <strong>{name}</strong>{" "}
          <small>{`${progressOf(save)} · ${isAtTable ? "At the table" : dayName(save.playedAt)}${apart}`}</small>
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
function progressOf(save) {
  const state = stateOf(save);
  return state === "playing" ? `Hand ${save.match.hand_number}` : ENDINGS[state];
}

/** @param {Shell} shell */
async function download({ game, report }) {
  const { filename, text } = await exportSaves(game);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  report(`Exported as ${filename}. Keep it private.`);
}

/**
 * @param {Shell} shell
 * @param {HTMLInputElement} input
 */
async function upload({ game, report }, input) {
  const result = input.files?.[0] && (await importSaves(game, input.files[0]));
  if (result) report(result.ok ? result.value.message : result.message);
  // So that choosing the same file again is a change too.
  input.value = "";
}
