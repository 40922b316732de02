/**
 * @import { Settings } from "../../model/settings.js"
 * @import { Shell } from "../shell.js"
 */
import { capitalised } from "../../model/words/labels.js";
import { Button, Choices, Toggle } from "../../ui/controls.jsx";
import { NameForm } from "../../ui/name-form.jsx";
import { Panel } from "../../ui/panel.jsx";
import { rename } from "../rename.js";

/** @type {[Exclude<keyof Settings, "speed">, string, string][]} */
const SWITCHES = [
  ["music", "Music", "A quiet piano in the background."],
  ["effects", "Effects", "The soft sounds of the cards."],
  ["reducedMotion", "Reduced motion", "Cards change places without moving."],
  ["fourColour", "Four-colour suits", "Blue diamonds and green clubs."],
  ["largeIndices", "Larger indices", "Bigger ranks and suits in the corners."],
  ["tracker", "Card tracker", "Keeps track of the cards you have seen in a hand."],
  ["secondTap", "Second tap discards", "Tap the selected card again to discard it."],
  ["letterShortcuts", "Letter shortcuts", "Single keys, such as D to discard and ? for Rules."],
  ["moveButtons", "Arrange with buttons", "Move a selected card without dragging."],
];

/** @type {Settings["speed"][]} */
const SPEEDS = ["slow", "normal", "fast"];

/** @param {Shell} shell */
export function create(shell) {
  return {
    async open() {
      /** @type {{block: () => import("preact").ComponentChild} | undefined} */
      let offline;
      // At once, or a panel that is asked for next would open beneath this one.
      shell.panels.open({ name: "settings", view: () => <SettingsPanel shell={shell} offline={offline?.block()} /> });
      offline = await shell.load("offline").catch(() => undefined);
      shell.redraw();
    },
  };
}

/** @param {{shell: Shell, offline: import("preact").ComponentChild}} props */
function SettingsPanel({ shell, offline }) {
  const { settings, game, report } = shell;
  const { name, bests, needsHttps } = game.snapshot;
  const hasWon = Object.values(bests).some((best) => best.fewest_hands !== null);
  const change = (/** @type {Partial<Settings>} */ changes) =>
    settings.change(changes) || report("This browser won’t store settings, so they last only for this visit.");
  return (
    <Panel title="Settings">
      <div>
        {SWITCHES.map(([id, label, hint]) => (
          <Toggle id={id} label={label} hint={hint} on={settings.current[id]} set={(on) => change({ [id]: on })} />
        ))}
      </div>
      <Choices
        name="speed"
        legend="Speed of play"
        look="segments"
        options={SPEEDS.map((value) => ({ value, label: capitalised(value) }))}
        chosen={settings.current.speed}
        choose={(speed) => change({ speed })}
      />
      {(name || hasWon) && <NameForm name={name} save={(typed) => rename(shell, typed)} />}
      {needsHttps ? (
        <p class="note">
          Installing the game, and reloading it with no connection, need HTTPS. Play and saves work here.
        </p>
      ) : (
        offline
      )}
      <Button class="link" act={() => askToErase(shell)}>
        Erase my matches and records
      </Button>
      <p class="note credits">
        <a href="licenses.txt" target="_blank" rel="noopener">
          Licences of the libraries
        </a>
      </p>
    </Panel>
  );
}

/** @param {Shell} shell */
function askToErase({ ask, game, router, report }) {
  ask({
    title: "Erase everything?",
    text: "Your matches, records and name are deleted, from this browser and from the server. It can’t be undone.",
    verb: "Erase",
    onConfirm: async () => {
      const result = await game.eraseMe();
      if (result.ok) router.home();
      report(result.ok ? "Your matches and records have been erased." : result.message);
    },
  });
}
