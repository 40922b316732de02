/**
 * @import { Settings } from "../../model/settings.js"
 * @import { Shell } from "../shell.js"
 */
import { capitalised } from "../../model/words/labels.js";
import { Choices, Icon, Toggle } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";

/** @type {[Exclude<keyof Settings, "speed">, string, string][]} */
const SWITCHES = [
  ["music", "Music", "A quiet piano in the background."],
  ["effects", "Effects", "The soft sounds of the cards."],
  ["reducedMotion", "Reduced motion", "Cards change places without moving."],
  ["fourColour", "Four-colour suits", "Blue diamonds and green clubs."],
  ["largeIndices", "Larger indices", "Bigger ranks and suits in the corners."],
  ["tracker", "Card tracker", "Keeps track of the cards you have seen in a hand."],
  ["quiet", "Quiet game", "Hides the clock and the grades until you ask for them."],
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
  const { needsHttps } = game.snapshot;
  const change = (/** @type {Partial<Settings>} */ changes) =>
    settings.change(changes) || report("This browser won’t store settings, so they last only for this visit.");
  return (
    <Panel title="Settings">
      <ul class="rows">
        <li>
          <button type="button" class="row" onClick={() => void shell.open("you")}>
            <span>
              <strong>Your player</strong> <small>Name, devices, recovery, Export and Erase</small>
            </span>
            <Icon name="forward" />
          </button>
        </li>
      </ul>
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
      {needsHttps ? (
        <p class="note">
          Installing the game, and reloading it with no connection, need HTTPS. Play and saves work here.
        </p>
      ) : (
        offline
      )}
      <p class="note credits">
        <a href="licenses.txt" target="_blank" rel="noopener">
          Licences of the libraries
        </a>
      </p>
    </Panel>
  );
}
