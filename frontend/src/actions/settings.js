/** @import { Settings } from "../settings.js" */
import { DEFAULT_SETTINGS, loadChoices, SETTINGS_KEY, storeChoices } from "../settings.js";
import { setEffects, setMusic } from "../sound/index.js";
import { update } from "../state.js";
import { report } from "./panels.js";

const openStorage = () => localStorage;
const systemReducesMotion = matchMedia("(prefers-reduced-motion: reduce)");
let choices = loadChoices(openStorage);

export function followSettings() {
  apply();
  systemReducesMotion.addEventListener("change", apply);
  window.addEventListener("storage", ({ key }) => {
    if (key !== SETTINGS_KEY) return;
    choices = loadChoices(openStorage);
    apply();
  });
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  choices = { ...choices, ...changes };
  apply();
  if (!storeChoices(openStorage, choices))
    report("This browser won’t store settings, so they last only for this visit.");
}

function apply() {
  const settings = { ...DEFAULT_SETTINGS, reducedMotion: systemReducesMotion.matches, ...choices };
  update({ settings });
  setMusic(settings.music);
  setEffects(settings.effects);
  const root = document.documentElement;
  root.toggleAttribute("data-reduced-motion", settings.reducedMotion);
  root.toggleAttribute("data-four-colour", settings.fourColour);
  root.toggleAttribute("data-large-indices", settings.largeIndices);
}
