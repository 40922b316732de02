// Puts together what every feature is given.

/**
 * @import { Game } from "../data/index.js"
 * @import { Route, Screen, Shell } from "../features/shell.js"
 * @import { Sound } from "../ui/sound/index.js"
 * @import { Entry } from "./features.js"
 * @import { Preferences } from "./preferences.js"
 */
import { DeclarationPanel } from "../table/declaration.jsx";
import { QuestionPanel, Splash } from "../ui/panel.jsx";
import { FEATURES, OTHER_ADDRESSES } from "./features.js";
import { Hands } from "./hands.js";
import { Loader, NOT_LOADED } from "./loader.js";
import { Panels } from "./panels.js";
import { Router } from "./router.js";
import { Speech } from "./speech.js";

/** @param {{game: Game, settings: Preferences, sound: Sound, redraw: () => void}} parts */
export function createShell({ game, settings, sound, redraw }) {
  const panels = new Panels(redraw);
  const loader = new Loader(FEATURES, () => shell);
  const router = new Router(window, { panels, redraw, screenFor: (route) => screenFor(shell, loader, route) });
  /** @type {{message: string | null, visit: number}} It goes with the screen that it was given on. */
  let warning = { message: null, visit: 0 };
  const warn = (/** @type {string | null} */ message) => {
    warning = { message, visit: router.visit };
    redraw();
  };
  /** @type {Shell["calls"][]} */
  const callSources = [];

  /** @type {Shell} */
  const shell = {
    redraw,
    game,
    hands: new Hands(game),
    settings,
    sound,
    speech: new Speech(redraw),
    panels,
    router,
    ask: (question) => panels.open({ name: "confirm", view: () => <QuestionPanel {...question} /> }),
    declare: (declaration) => panels.open({ name: "declare", view: () => <DeclarationPanel {...declaration} /> }),
    report(message) {
      if (panels.top) panels.report(panels.top.name, message);
      if (!panels.top || !message) warn(message);
    },
    notices(save = game.snapshot.table) {
      const { message, visit } = warning;
      const isWarned = message && visit === router.visit && game.notices.holds(message);
      return [
        ...game.notices.list(save),
        ...(isWarned ? [{ code: "warning", message, dismiss: () => warn(null) }] : []),
        ...(panels.top ? [] : shell.calls()),
      ];
    },
    calls: () => callSources.flatMap((source) => source()),
    addCalls: (source) => void callSources.push(source),
    entries: (place) =>
      Object.entries(FEATURES).flatMap(([name, { listing }]) =>
        listing?.places.includes(place) ? /** @type {Entry} */ ({ ...listing, name }) : [],
      ),
    open: loader.open.bind(loader),
    load: async (name) => loader.get(name),
  };
  return { shell, loader };
}

/**
 * @param {Shell} shell
 * @param {Loader} loader
 * @param {Route} route
 * @returns {Screen}
 */
function screenFor(shell, loader, route) {
  const { router } = shell;
  if (route.name === "") return rootScreen(shell, loader, route);
  return lazyScreen(shell, loader, { ...route, name: OTHER_ADDRESSES.get(route.name) ?? route.name }, (message) => {
    router.replace("/");
    shell.report(message);
  });
}

/**
 * Makes the screen of `/`: the table, a returning player's Home, or else the lobby.
 * @type {(shell: Shell, loader: Loader, route: Route) => Screen}
 */
function rootScreen(shell, loader, route) {
  const lobby = loader.get("lobby");
  const place = lobby.arrive();
  if (place === "table") return loader.get("play").home();
  if (place !== "home") return lobby.firstScreen();
  return lazyScreen(shell, loader, { ...route, name: "home" }, () => {
    shell.router.screen = lobby.firstScreen();
    shell.redraw();
  });
}

/**
 * Gives a splash screen, which the route's own replaces once its code has come.
 * @type {(shell: Shell, loader: Loader, route: Route, giveUp: (message: string) => void) => Screen}
 */
function lazyScreen({ router, redraw }, loader, route, giveUp) {
  const { visit } = router;
  const arrive = async () => {
    const feature = loader.has(route.name) && (await loader.get(route.name));
    if (visit !== router.visit) return;
    /** @type {Screen | null | undefined} */
    const screen = await feature?.screen?.(route);
    if (visit !== router.visit) screen?.leave?.();
    else if (screen) router.screen = screen;
    else giveUp("That link leads to no part of the game.");
    redraw();
  };
  arrive().catch(() => visit === router.visit && giveUp(NOT_LOADED));
  return { view: () => <Splash /> };
}
