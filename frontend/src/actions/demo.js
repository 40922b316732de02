// Watch how to play: steps through positions that the engine has written to a file. It never touches the game.

/**
 * @import { Review } from "../data/types.js"
 * @import { Position } from "../table/position.js"
 */
import { playEffect } from "../sound/index.js";
import { state, update } from "../state.js";
import { closeAllPanels, report } from "./panels.js";
import { announce } from "./speech.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} caption
 * @property {number} position An index into the positions.
 * @property {string} [selected]
 * @property {string} [pressed] The pile or control to point out.
 * @property {"declaration" | "layoff" | "score"} [panel]
 * @property {Parameters<typeof playEffect>[0]} [sound]
 */

/** @typedef {{opponent: string, positions: Position[], review: Review, steps: Step[]}} Script */
/** @typedef {{script: Script, index: number, isPlaying: boolean}} Demo */

const READING_MS_PER_WORD = 280;
const LOOKING_MS = 1500;

/** @type {number | undefined} */
let timer;

export async function startDemo() {
  try {
    const script = await (await fetch("/demo.json")).json();
    closeAllPanels();
    showStep({ script, index: 0, isPlaying: true });
  } catch {
    report("The demonstration couldn’t be loaded. Try again when there is a connection.");
  }
}

export function leaveDemo() {
  clearTimeout(timer);
  update({ demo: null });
}

export function toggleDemo() {
  const { demo } = state;
  if (!demo) return;
  const isFinished = demo.index === demo.script.steps.length - 1;
  if (isFinished) showStep({ ...demo, index: 0, isPlaying: true });
  else schedule({ ...demo, isPlaying: !demo.isPlaying });
}

/** @param {number} step Stepping by hand pauses. */
export function stepDemo(step) {
  const { demo } = state;
  if (demo?.script.steps[demo.index + step]) showStep({ ...demo, index: demo.index + step, isPlaying: false });
}

/** @param {Demo} demo */
function showStep(demo) {
  const { title, caption, sound } = demo.script.steps[demo.index];
  announce(`${title}.`, caption);
  if (sound) playEffect(sound);
  schedule(demo);
}

/** @param {Demo} demo */
function schedule({ script, index, isPlaying }) {
  clearTimeout(timer);
  const playsOn = isPlaying && index < script.steps.length - 1;
  update({ demo: { script, index, isPlaying: playsOn } });
  const duration = LOOKING_MS + READING_MS_PER_WORD * script.steps[index].caption.split(" ").length;
  if (playsOn) timer = setTimeout(() => showStep({ script, index: index + 1, isPlaying }), duration);
}
