// Music and effects, both off until asked for. No audio exists before the player's first gesture.
import { compose } from "./composer.js";
import { EFFECTS } from "./effects.js";
import { room, strike } from "./piano.js";

const LOOKAHEAD_SECONDS = 1.5;
const FADE_MS = 200;
const IDLE_MS = 2000;

const wanted = { music: false, effects: false };
const score = compose(Math.random);
let touched = false;
let lastEffectAt = -1;
/** @type {AudioContext | undefined} */
let context;
/** @type {{output: GainNode, timer: number} | undefined} */
let music;
/** @type {GainNode | undefined} */
let effects;

/** @param {AudioContext} audio */
function openChannel(audio) {
  const output = new GainNode(audio);
  output.connect(audio.destination);
  return output;
}

/** Fades a channel and unplugs it, with all that it still had to play. @param {GainNode} output */
function closeChannel(output) {
  output.gain.setTargetAtTime(0, output.context.currentTime, 0.025);
  setTimeout(() => output.disconnect(), FADE_MS);
  setTimeout(suspendIfIdle, IDLE_MS);
}

/** A running context costs battery even when it is silent. */
function suspendIfIdle() {
  if (!music && !effects) context?.suspend();
}

/** @param {AudioContext} audio */
function startMusic(audio) {
  const output = openChannel(audio);
  const piano = room(output);
  let nextBar = 0;
  const scheduleBar = () => {
    if (nextBar > audio.currentTime + LOOKAHEAD_SECONDS) return;
    const start = Math.max(nextBar, audio.currentTime + 0.1);
    const bar = score.next().value;
    for (const note of bar.notes) strike(piano, start, note);
    nextBar = start + bar.seconds;
  };
  scheduleBar();
  return { output, timer: window.setInterval(scheduleBar, 500) };
}

/** Brings what is sounding into line with what is wanted. */
function update() {
  const musicDue = wanted.music && !document.hidden;
  if (music && !musicDue) {
    clearInterval(music.timer);
    closeChannel(music.output);
    music = undefined;
  }
  if (effects && !wanted.effects) {
    closeChannel(effects);
    effects = undefined;
  }
  if (!touched || !(musicDue || wanted.effects) || !window.AudioContext) return;
  context ??= new AudioContext();
  // A browser may refuse, with no audio device for one; the next gesture asks again.
  context.resume().catch(() => {});
  if (musicDue) music ??= startMusic(context);
  if (wanted.effects) effects ??= openChannel(context);
}

/** @param {Event} event */
function onGesture(event) {
  // Escape and the modifier keys don't count as a gesture to a browser.
  touched ||= navigator.userActivation?.hasBeenActive ?? event.isTrusted;
  update();
}

for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, onGesture, true);
document.addEventListener("visibilitychange", update);

/** @param {boolean} on */
export function setMusic(on) {
  wanted.music = on;
  update();
}

/** @param {boolean} on */
export function setEffects(on) {
  wanted.effects = on;
  update();
}

/** @param {string} name a key of EFFECTS */
export function playEffect(name) {
  if (!Object.hasOwn(EFFECTS, name)) throw new RangeError(`No sound is named "${name}".`);
  if (!effects) return;
  const { currentTime, state } = effects.context;
  // While the browser holds audio back, effects would pile up and then burst out together.
  if (state !== "running" && currentTime === lastEffectAt) return;
  lastEffectAt = currentTime;
  EFFECTS[name](effects, currentTime + 0.01);
}
