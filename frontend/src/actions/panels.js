/** @import { Panel, PanelNamed, Question } from "../state.js" */
import { state, update } from "../state.js";

export function topPanel() {
  return state.panels.at(-1);
}

/** @param {Panel} panel Takes the place of one of its name that is open already, and of those above it. */
export function openPanel(panel) {
  const index = state.panels.findIndex((open) => open.name === panel.name);
  update({ panels: [...(index < 0 ? state.panels : state.panels.slice(0, index)), panel] });
}

export function closePanel() {
  update({ panels: state.panels.slice(0, -1) });
}

export function closeAllPanels() {
  update({ panels: [] });
}

/**
 * Does nothing if the panel has been closed meanwhile.
 * @template {Panel["name"]} Name
 * @param {Name} name
 * @param {Partial<PanelNamed<Name>>} changes
 */
export function updatePanel(name, changes) {
  update({ panels: state.panels.map((panel) => (panel.name === name ? Object.assign({}, panel, changes) : panel)) });
}

/** @param {Question} question */
export function ask(question) {
  openPanel({ name: "confirm", question });
}

/** @param {string} message Shown where the player is looking: in the top panel, or else as a notice. */
export function report(message) {
  const panel = topPanel();
  if (panel) updatePanel(panel.name, { message });
  else update({ warning: message });
}
