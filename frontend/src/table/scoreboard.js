/** @import { Scene } from "./view.js" */
import { h } from "../view/vdom.js";

const WINNING_SCORE = 100;

/** @param {Scene} scene */
export function scoreboardView({ position: { score }, opponent, actions }) {
  return h(
    "button.scoreboard",
    { type: "button", title: "Score sheet", onclick: actions?.showScores, inert: !actions },
    row("You", score.you),
    row(opponent, score.opponent),
    h("span.spoken", null, `First to ${WINNING_SCORE}. Score sheet`),
  );
}

/**
 * @param {string} name
 * @param {number} points
 */
function row(name, points) {
  const progress = h("span.progress", { style: { "--share": Math.min(points / WINNING_SCORE, 1) } });
  const goal = h("small", { "aria-hidden": true }, `/${WINNING_SCORE}`);
  return [h("span.player", null, name), " ", progress, h("strong", null, points), goal, " "];
}
