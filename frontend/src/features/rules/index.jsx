/**
 * @import { Shell } from "../shell.js"
 * @import { Entries } from "./text.js"
 */
import { withCards } from "../../ui/cards.jsx";
import { DataTable } from "../../ui/figures.jsx";
import { Panel } from "../../ui/panel.jsx";
import { COACH, KEYS, MODES, QUESTIONS, RULES, TIPS } from "./text.js";

/** @param {Shell} shell */
export function create({ panels }) {
  return { open: () => panels.open({ name: "rules", view: () => <Rules /> }) };
}

function Rules() {
  const keys = KEYS.map(([names, effect]) => [names.split(" or ").map((name) => <kbd>{name}</kbd>), effect]);
  return (
    <Panel title="Rules" isReading>
      <h3>The goal</h3>
      <p>
        Arrange your ten cards into melds, and end the hand with fewer loose points than your opponent. The first to 100
        points wins the match.
      </p>
      <Section title="How to play" entries={RULES} />
      <Section title="Modes and records" entries={MODES} />
      <Section title="The coach" entries={COACH} />
      <Section title="Tips" entries={TIPS} />
      <h3>Controls</h3>
      <p>
        Tap a pile to draw. Tap a card to select it, then press Discard or Knock. You can also drag: a pile to your
        hand, a card to the upcard, or a card along your hand. The score opens the score sheet.
      </p>
      <div class="keys">
        <DataTable caption="At a keyboard. Settings can turn the letters off." columns={["Key", "Does"]} rows={keys} />
      </div>
      <Section title="Common questions" entries={QUESTIONS} />
    </Panel>
  );
}

/** @param {{title: string, entries: Entries}} props */
function Section({ title, entries }) {
  return (
    <>
      <h3>{title}</h3>
      {entries.map(([lead, text]) => (
        <p>
          <strong>{lead}</strong> {withCards(text)}
        </p>
      ))}
    </>
  );
}
