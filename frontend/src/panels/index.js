/**
 * @import { Panel, State } from "../state.js"
 * @import { Content } from "./frame.js"
 */
import { closePanel } from "../actions/panels.js";
import { hasEnded } from "../data/index.js";
import { positionAtTable } from "../state.js";
import { clockView } from "../view/clock.js";
import { checkDealPanel } from "./check-deal.js";
import { coachPanel } from "./coach.js";
import { confirmPanel } from "./confirm.js";
import { declarePanel } from "./declare.js";
import { panelFrame } from "./frame.js";
import { menuPanel } from "./menu.js";
import { newMatchPanel } from "./new-match.js";
import { recordsPanel } from "./records.js";
import { resultPanel } from "./result.js";
import { reviewPanel } from "./review.js";
import { rulesPanel } from "./rules.js";
import { savedPanel } from "./saved.js";
import { scoreSheetPanel } from "./score-sheet.js";
import { settingsPanel } from "./settings.js";
import { statisticsPanel } from "./statistics.js";

/** @param {State} state */
export function panelsView(state) {
  const save = state.game.table;
  return state.panels.map((panel) => {
    const content = anytimePanel(state, panel) ?? matchPanel(state, panel);
    const clock = save && !hasEnded(save.match) && panel.name !== "confirm" && clockView(save);
    return content && panelFrame(content, { name: panel.name, message: panel.message, close: closePanel, clock });
  });
}

/**
 * @param {State} state
 * @param {Panel} panel
 * @returns {Content | undefined}
 */
function anytimePanel(state, panel) {
  switch (panel.name) {
    case "menu":
      return menuPanel(state);
    case "new-match":
      return newMatchPanel(state);
    case "saved":
      return savedPanel(state);
    case "records":
      return recordsPanel(state, panel);
    case "statistics":
      return statisticsPanel(state, panel);
    case "rules":
      return rulesPanel();
    case "settings":
      return settingsPanel(state);
    case "confirm":
      return confirmPanel(panel.question);
  }
}

/**
 * @param {State} state
 * @param {Panel} panel
 * @returns {Content | undefined}
 */
function matchPanel(state, panel) {
  const save = state.game.table;
  if (!save) return undefined;
  switch (panel.name) {
    case "declare":
      return declarePanel(positionAtTable(state) ?? save.match, panel);
    case "coach":
      return coachPanel(state, save, panel);
    case "review":
      return reviewPanel(state, save, panel);
    case "score-sheet":
      return scoreSheetPanel(state, save);
    case "result":
      return resultPanel(state, save, panel);
    case "check-deal":
      return checkDealPanel(panel);
  }
}
