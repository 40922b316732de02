// Start-up: the one module that does something when it is imported.

import "./styles.css";
import { options, render } from "preact";
import { openGame } from "../data/index.js";
import { SETTINGS_KEY } from "../model/settings.js";
import { CardBackArt } from "../ui/cards.jsx";
import { Sound } from "../ui/sound/index.js";
import { ignoreStrayTaps } from "./double-tap.js";
import { keepingFocus, noteHowInputComes } from "./focus.js";
import { listenToKeys } from "./keys.js";
import { Page } from "./page.jsx";
import { Preferences } from "./preferences.js";
import { hearEveryFinger, showPresses } from "./presses.js";
import { createShell } from "./shell.jsx";
import { keepTextInElements } from "./translation.js";

async function start() {
  const root = /** @type {HTMLElement} */ (document.getElementById("page"));
  const afterPressShows = showPresses();
  const schedule = (/** @type {() => void} */ work) => queueMicrotask(() => afterPressShows(() => keepingFocus(work)));
  let isDue = false;
  const redraw = () => {
    if (!isDue) schedule(draw);
    isDue = true;
  };
  const draw = () => {
    isDue = false;
    render([<Page key="page" shell={shell} />, <CardBackArt key="art" />], root);
    shell.router.guardPanels();
  };

  const game = await openGame();
  const sound = new Sound();
  const settings = followSettings(sound, redraw);
  const { shell, loader } = createShell({ game, settings, sound, redraw });
  options.debounceRendering = schedule;
  keepTextInElements();
  root.replaceChildren();

  game.subscribe(redraw);
  afterFirstMove(game, () => loader.fetchAll().catch(() => {}));
  window.addEventListener("popstate", () => shell.router.follow());
  shell.router.show();
  listenToKeys(shell);
  hearEveryFinger();
  ignoreStrayTaps();
  noteHowInputComes();
  const remind = () => loadReminders(shell).catch(() => {});
  game.subscribe(remind);
  remind();
}

/**
 * Loads the features that have something to tell the player. With their code out of reach, the next change tries again.
 * @param {import("../features/shell.js").Shell} shell
 */
async function loadReminders({ game, load }) {
  const { saves, online } = game.snapshot;
  // A subscription to push is renewed at each visit.
  if (saves.some(({ match }) => match.needs_you) || window.Notification?.permission === "granted") await load("friend");
  if (!online || game.player.identity().wasOfferedRecovery) return;
  const hasMuchToLose = saves.some(({ match }) => match.winner || (match.mode === "friend" && match.hands.length > 0));
  if (hasMuchToLose) await (await load("you")).offerRecovery();
}

/**
 * @param {Sound} sound
 * @param {() => void} redraw
 */
function followSettings(sound, redraw) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const apply = () => {
    const { current } = settings;
    const root = document.documentElement;
    sound.want(current);
    root.toggleAttribute("data-reduced-motion", current.reducedMotion);
    root.toggleAttribute("data-four-colour", current.fourColour);
    root.toggleAttribute("data-large-indices", current.largeIndices);
    root.dataset.speed = current.speed;
    redraw();
  };
  const settings = new Preferences({
    openStorage: () => localStorage,
    systemReducesMotion: () => reducedMotion.matches,
    onChange: apply,
  });
  reducedMotion.addEventListener("change", apply);
  window.addEventListener("storage", ({ key }) => key === SETTINGS_KEY && settings.reload());
  apply();
  return settings;
}

/**
 * A first visit's connection is left to what its first move needs.
 * @param {import("../data/index.js").Game} game
 * @param {() => void} work
 */
function afterFirstMove(game, work) {
  const check = () => {
    const match = game.snapshot.table?.match;
    if (!match?.moves.length && !match?.hands.length) return;
    stop();
    setTimeout(work);
  };
  const stop = game.subscribe(check);
  check();
}

start();
