/**
 * @import { Leaderboard } from "../data/types.js"
 * @import { PanelNamed, State } from "../state.js"
 */
import { openRecords } from "../actions/player.js";
import { dataTable, figure } from "../view/figures.js";
import { rivalPicker } from "../view/match-picker.js";
import { h } from "../view/vdom.js";
import { clockTime } from "../words/labels.js";

/**
 * @param {State} state
 * @param {PanelNamed<"records">} panel
 * @returns {import("./frame.js").Content}
 */
export function recordsPanel({ game }, { opponent, board }) {
  const best = game.bests[opponent];
  const fastest = best?.fastest_ms ?? null;
  return {
    title: "Records",
    size: "wide",
    isReading: true,
    body: [
      rivalPicker(game.opponents, opponent, openRecords),
      h(
        "div.figures",
        null,
        figure(fastest === null ? "–" : clockTime(fastest), "Your fastest win"),
        figure(best?.fewest_hands ?? "–", "Your fewest hands"),
      ),
      h("div.boards", null, topTen("Fastest win", board?.fastest), topTen("Fewest hands", board?.fewest_hands)),
    ],
  };
}

/**
 * @param {string} record
 * @param {Leaderboard["fastest"] | undefined} entries
 */
function topTen(record, entries) {
  const rows = (entries ?? []).map(({ rank, name, elapsed_ms, hands }) => [
    rank,
    h("bdi", null, name ?? "Anonymous"),
    clockTime(elapsed_ms),
    hands,
  ]);
  return h(
    "div",
    null,
    dataTable(`Top 10: ${record}`, ["No.", "Name", "Time", "Hands"], rows),
    rows.length === 0 && h("p.empty", null, entries ? "No one yet. A Ranked win goes first." : "…"),
  );
}
