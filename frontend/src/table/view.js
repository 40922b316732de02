// The table, drawn from any scene: the match in play, a step of the demonstration, or a position to study.

/**
 * @import { Child } from "../view/vdom.js"
 * @import { Arrangement } from "./arrangement.js"
 * @import { Box } from "./geometry.js"
 * @import { Position } from "./position.js"
 */
import { withCards } from "../view/cards.js";
import { h } from "../view/vdom.js";
import { controlsView } from "./controls.js";
import { fanView } from "./fan.js";
import { handView } from "./hand.js";
import { pilesView } from "./piles.js";
import { scoreboardView } from "./scoreboard.js";

/**
 * @typedef {object} Scene
 * @property {string} deal Differs from one deal to the next. Cards glide from scene to scene within a deal.
 * @property {Position} position
 * @property {string} opponent The name.
 * @property {string[]} [opponentCards] To show them face up.
 * @property {Arrangement} arrangement
 * @property {string | null} selected
 * @property {string | null} [tabStop]
 * @property {string | null} [pressed] The pile or control whose move is being made.
 * @property {boolean} [isBusy] A move is on its way to the server.
 * @property {string} said What just happened.
 * @property {Child} [badge] Beside it.
 * @property {string} prompt What to do next.
 * @property {Box} handBox
 * @property {TableActions} [actions] Without them the table is only to be watched.
 */

/**
 * @typedef {object} TableActions
 * @property {(source: "stock" | "upcard") => void} draw
 * @property {(card: string) => void} select
 * @property {(card: string) => void} focusCard
 * @property {() => void} discard
 * @property {() => void} knock
 * @property {() => void} sort
 * @property {() => void} showScores
 * @property {(step: number) => void} [moveSelected] Offered as buttons, for those who can't drag.
 */

/**
 * @param {Scene} scene
 * @param {object} parts
 * @param {Child} parts.corner Opposite the score.
 * @param {Child} [parts.plaque] In place of the score.
 * @param {Child} [parts.notices]
 * @param {Child} [parts.aside] Beside the piles.
 * @param {Child} [parts.buttons] In place of Discard and Knock.
 * @param {"replay"} [parts.look] A class for the table.
 */
export function tableView(scene, { corner, plaque, notices, aside, buttons, look }) {
  const { position, actions } = scene;
  return h(
    "main.table",
    {
      key: actions ? "played" : "watched",
      class: [look, !actions && "watched"].filter(Boolean).join(" "),
      tabindex: -1,
      "aria-busy": scene.isBusy,
      "data-deal": scene.deal,
      "data-phase": position.phase,
    },
    h("h1.spoken", null, `Gin Rummy against ${scene.opponent}`),
    plaque ?? scoreboardView(scene),
    h("div.corner", null, corner),
    fanView(scene),
    notices,
    aside,
    pilesView(scene),
    h(
      "p.line",
      // In a replay it may scroll, which a keyboard must be able to do too.
      { tabindex: look === "replay" ? 0 : null },
      h("span.said", null, withCards(scene.said), scene.badge && [" ", scene.badge]),
      " ",
      h("span.prompt", null, withCards(scene.prompt)),
    ),
    handView(scene),
    controlsView(scene, buttons),
  );
}
