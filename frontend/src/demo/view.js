// Watch how to play: the real table and panels, with a caption and buttons to pause, step and leave.

/**
 * @import { Demo } from "../actions/demo.js"
 * @import { State } from "../state.js"
 */
import { leaveDemo, stepDemo, toggleDemo } from "../actions/demo.js";
import { declarationChoices } from "../panels/declare.js";
import { panelFrame } from "../panels/frame.js";
import { readArrangement } from "../table/arrangement.js";
import { declarations } from "../table/position.js";
import { tableView } from "../table/view.js";
import { iconButton } from "../view/controls.js";
import { showdownView, sumView } from "../view/showdown.js";
import { h } from "../view/vdom.js";

/**
 * @param {State} state
 * @param {Demo} demo
 */
export function demoScreen({ handBox }, demo) {
  const { script, index } = demo;
  const step = script.steps[index];
  const scene = {
    deal: "demonstration",
    position: script.positions[step.position],
    opponent: script.opponent,
    arrangement: readArrangement(null),
    selected: step.selected ?? null,
    pressed: step.pressed,
    said: step.title,
    prompt: step.caption,
    handBox,
  };
  const corner = !step.panel && [transport(demo), iconButton("close", "Leave", leaveDemo)];
  return [tableView(scene, { corner }), step.panel && demoPanel(demo)];
}

/** @param {Demo} demo */
function transport({ script, index, isPlaying }) {
  return [
    iconButton("step-back", "Previous step", () => stepDemo(-1), { id: "demo-back", "aria-disabled": index === 0 }),
    iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", toggleDemo, {
      id: "demo-play",
      class: "primary",
      "data-home": true,
    }),
    iconButton("step-forward", "Next step", () => stepDemo(1), {
      id: "demo-forward",
      "aria-disabled": index === script.steps.length - 1,
    }),
  ];
}

/** @param {Demo} demo */
function demoPanel(demo) {
  const { opponent, positions, review, steps } = demo.script;
  const { title, caption, panel, position, selected } = steps[demo.index];
  const options = declarations(positions[position], selected ?? null);
  const body =
    panel === "declaration"
      ? h(
          "div",
          { inert: true },
          declarationChoices(options, 0, () => {}),
        )
      : [showdownView(review, opponent), panel === "score" && sumView(review, opponent)];
  return panelFrame(
    {
      eyebrow: "How to play",
      title,
      size: "wide",
      body,
      buttons: transport(demo),
      isReading: true,
      describedBy: "demo-message",
    },
    { name: "demo", message: caption, close: leaveDemo },
  );
}
