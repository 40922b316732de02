/**
 * @import { Save } from "../../data/types.js"
 * @import { Shell } from "../shell.js"
 */
import { callOf, isInPlay, slotOf } from "../../data/index.js";
import { dayName, matchName } from "../../model/words/labels.js";
import { Button } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";
import { resume } from "../resume.js";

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
  return (
    <Panel title="Saved matches" isReading={saves.length === 0}>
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
