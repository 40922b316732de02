/** @import { Settings } from "../settings.js" */
import { askToErase } from "../actions/player.js";
import { changeSettings } from "../actions/settings.js";
import { button, choices, toggle } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { capitalised } from "../words/labels.js";
import { nameForm } from "./name-form.js";

/** @type {[Exclude<keyof Settings, "speed">, string, string][]} */
const SWITCHES = [
  ["music", "Music", "A quiet piano in the background."],
  ["effects", "Effects", "The soft sounds of the cards."],
  ["reducedMotion", "Reduced motion", "Cards change places without moving."],
  ["fourColour", "Four-colour suits", "Blue diamonds and green clubs."],
  ["largeIndices", "Larger indices", "Bigger ranks and suits in the corners."],
  ["tracker", "Card tracker", "Keeps track of the cards you have seen in a hand."],
  ["letterShortcuts", "Letter shortcuts", "Single keys, such as D to discard and ? for Rules."],
  ["moveButtons", "Arrange with buttons", "Move a selected card without dragging."],
];

/** @type {Settings["speed"][]} */
const SPEEDS = ["slow", "normal", "fast"];

/**
 * @param {import("../state.js").State} state
 * @returns {import("./frame.js").Content}
 */
export function settingsPanel({ settings, game }) {
  const hasWon = Object.values(game.bests).some((best) => best.fewest_hands !== null);
  return {
    title: "Settings",
    body: [
      h(
        "div",
        null,
        SWITCHES.map(([name, label, hint]) =>
          toggle(name, label, hint, settings[name], (on) => changeSettings({ [name]: on })),
        ),
      ),
      choices({
        name: "speed",
        legend: "Speed of play",
        look: "segments",
        options: SPEEDS.map((value) => ({ value, label: capitalised(value) })),
        chosen: settings.speed,
        choose: (speed) => changeSettings({ speed }),
      }),
      (game.name || hasWon) && nameForm(game.name),
      game.offlineUse === "needs_https" &&
        h(
          "p.note",
          null,
          "Installing the game, and reloading it with no connection, need HTTPS. Play and saves work here.",
        ),
      button("Erase my matches and records", askToErase, { class: "link" }),
    ],
  };
}
