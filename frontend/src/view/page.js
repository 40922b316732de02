// The whole page, from the state: one screen, the panels over it, and the live region.

/** @import { State } from "../state.js" */
import { replayScreen } from "../coach/screen.js";
import { demoScreen } from "../demo/view.js";
import { panelsView } from "../panels/index.js";
import { liveTable } from "../table/live.js";
import { lobbyView } from "./lobby.js";
import { h } from "./vdom.js";

/** @param {State} state */
export function pageView(state) {
  const { count, text } = state.announcement;
  return [
    screen(state),
    panelsView(state),
    h("div.spoken", { id: "announcer", "aria-live": "polite" }, text && h("p", { key: count }, text)),
  ];
}

/** @param {State} state */
function screen(state) {
  if (state.demo) return demoScreen(state, state.demo);
  if (state.opening === "link") return h("main.splash", { tabindex: -1 }, h("h1", null, "Gin Rummy"));
  const { table } = state.game;
  if (!table) return lobbyView(state);
  return state.replay ? replayScreen(state, table, state.replay) : liveTable(state, table);
}
