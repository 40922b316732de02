/** @import { IconName } from "../view/controls.js" */
import { copyLink } from "../actions/address.js";
import { startDemo } from "../actions/demo.js";
import { askToRestart, openNewMatch } from "../actions/matches.js";
import { closePanel, openPanel } from "../actions/panels.js";
import { openRecords, openStatistics } from "../actions/player.js";
import { addressOf } from "../match-number.js";
import { button } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { matchName } from "../words/labels.js";

/**
 * @param {import("../state.js").State} state
 * @returns {import("./frame.js").Content}
 */
export function menuPanel({ game }) {
  const match = game.table?.match;
  return {
    title: "Menu",
    eyebrow: match && matchName(game.opponents, match),
    size: "narrow",
    body: h(
      "div.menu",
      null,
      item("plus", "New match", openNewMatch),
      item("cards", "Saved matches", () => openPanel({ name: "saved" })),
      item("records", "Records", openRecords),
      item("chart", "Statistics", openStatistics),
      item("rules", "Rules", () => openPanel({ name: "rules" })),
      item("play", "Watch how to play", startDemo),
      item("settings", "Settings", () => openPanel({ name: "settings" })),
      match?.mode === "numbered" && item("share", "Copy link", () => copyLink(location.origin + addressOf(match))),
      match && item("restart", "Restart", askToRestart),
    ),
    buttons: button(match ? "Resume" : "Back", closePanel, { class: "primary", "data-home": true }),
  };
}

/**
 * @param {IconName} icon
 * @param {string} label
 * @param {() => unknown} action
 */
function item(icon, label, action) {
  return button(label, action, { key: label, icon, class: "quiet" });
}
