/**
 * @import { MatchRecord } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { Icon } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";
import { ScoreSheet } from "../../ui/score-sheet.jsx";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @param {MatchRecord} record */
    open: (record) => shell.panels.open({ name: "score-sheet", view: () => <Sheet shell={shell} record={record} /> }),
  };
}

/** @param {{shell: Shell, record: MatchRecord}} props */
function Sheet({ shell, record }) {
  return (
    <Panel eyebrow={record.title} title="Score sheet" isReading>
      {record.match.hands.length ? (
        <ScoreSheet record={record} review={(hand) => void shell.open("review", record, hand)} />
      ) : (
        <p class="empty">No hand has finished yet. The first to 100 points wins.</p>
      )}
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
    </Panel>
  );
}
