/**
 * @import { Save } from "../../data/types.js"
 * @import { Shell } from "../shell.js"
 */
import { callOf, isInPlay, slotOf } from "../../data/index.js";
import { exportSaves, importSaves } from "../../data/save-file.js";
import { dayName, matchName } from "../../model/words/labels.js";
import { Button, Icon } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";
import { resume } from "../resume.js";

/** A browser may begin to read a download only after it has asked where to put it. */
const DOWNLOAD_MS = 60_000;

/** @param {Shell} shell */
export function create(shell) {
  return { open: () => shell.panels.open({ name: "saved", view: () => <Saved shell={shell} /> }) };
}

/** @param {{shell: Shell}} props */
function Saved({ shell }) {
  const { hasMoreSaves } = shell.game.snapshot;
  // Matches with friends are listed under Play a friend, unless the server has lost them.
  const saves = shell.game.snapshot.saves.filter(
    (save) => save.match.phase !== "abandoned" && (save.match.allows.includes("restart") || callOf(save) === "lost"),
  );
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
            <Row key={save.match.id} shell={shell} save={save} />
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
function Row({ shell, save }) {
  const [{ opponents, table }, { match }] = [shell.game.snapshot, save];
  return (
    <li data-slot={slotOf(match)}>
      <button type="button" class="row" data-home={save === table} onClick={() => resume(shell, match)}>
        <span>
          <strong>{matchName(opponents, match)}</strong>{" "}
          <small>{`${progressOf(save)} · ${save === table ? "At the table" : dayName(save.playedAt)}`}</small>
        </span>{" "}
        <span class="score">{`${match.score.you}–${match.score.opponent}`}</span>
      </button>
    </li>
  );
}

/** @param {Save} save */
function progressOf(save) {
  if (save.state === "lost") return "No longer on the server";
  if (isInPlay(save)) return `Hand ${save.match.hand_number}${save.match.fork_of ? ", played apart" : ""}`;
  return save.match.winner === "you" ? "Won" : "Lost";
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
