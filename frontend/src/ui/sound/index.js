// Music and effects, both off until asked for. No audio exists before the player's first gesture.
import { EFFECTS } from "./effects.js";
import { room, strike } from "./piano.js";

const LOOKAHEAD_SECONDS = 1.5;
const FADE_MS = 200;
const IDLE_MS = 2000;

export class Sound {
  #wanted = { music: false, effects: false };
  /** @type {ReturnType<typeof import("./composer.js").compose> | undefined} */
  #score;
  #isTouched = false;
  #lastEffectAt = -1;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {{output: GainNode, timer: number} | undefined} */
  #music;
  /** @type {GainNode | undefined} */
  #effects;

  constructor() {
    const onGesture = (/** @type {Event} */ event) => {
      // Escape and the modifier keys don't count as a gesture to a browser.
      this.#isTouched ||= navigator.userActivation?.hasBeenActive ?? event.isTrusted;
      this.#update();
    };
    for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, onGesture, true);
    document.addEventListener("visibilitychange", () => this.#update());
  }

  /** @param {{music: boolean, effects: boolean}} wanted */
  want(wanted) {
    this.#wanted = wanted;
    this.#update();
  }

  /** @param {string} name a key of EFFECTS */
  play(name) {
    if (!Object.hasOwn(EFFECTS, name)) throw new RangeError(`No sound is named "${name}".`);
    if (!this.#effects) return;
    const { currentTime, state } = this.#effects.context;
    // While the browser holds audio back, effects would pile up and then burst out together.
    if (state !== "running" && currentTime === this.#lastEffectAt) return;
    this.#lastEffectAt = currentTime;
    EFFECTS[name](this.#effects, currentTime + 0.01);
  }

  /** Brings what is sounding into line with what is wanted. */
  #update() {
    const { music, effects } = this.#wanted;
    const isMusicDue = music && !document.hidden;
    if (this.#music && !isMusicDue) {
      clearInterval(this.#music.timer);
      this.#closeChannel(this.#music.output);
      this.#music = undefined;
    }
    if (this.#effects && !effects) {
      this.#closeChannel(this.#effects);
      this.#effects = undefined;
    }
    if (!this.#isTouched || !(isMusicDue || effects) || !window.AudioContext) return;
    // On an iPhone the silent switch mutes all but playback. Music was asked for; effects alone should heed it.
    const session = Reflect.get(navigator, "audioSession");
    if (session) session.type = isMusicDue ? "playback" : "ambient";
    this.#context ??= new AudioContext();
    // A browser may refuse, with no audio device for one; the next gesture asks again.
    this.#context.resume().catch(() => {});
    if (isMusicDue && this.#score) this.#music ??= this.#startMusic(this.#context, this.#score);
    else if (isMusicDue) this.#fetchScore().catch(() => {});
    if (effects) this.#effects ??= openChannel(this.#context);
  }

  /** Music is off at first, so a first visit does without its code. If that can't be had, the next gesture asks again. */
  async #fetchScore() {
    const { compose } = await import("./composer.js");
    this.#score ??= compose(Math.random);
    this.#update();
  }

  /**
   * @param {AudioContext} audio
   * @param {ReturnType<typeof import("./composer.js").compose>} score
   */
  #startMusic(audio, score) {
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

  /** Fades a channel and unplugs it, with all that it still had to play. @param {GainNode} output */
  #closeChannel(output) {
    output.gain.setTargetAtTime(0, output.context.currentTime, 0.025);
    setTimeout(() => output.disconnect(), FADE_MS);
    // A running context costs battery even when it is silent.
    setTimeout(() => this.#music || this.#effects || this.#context?.suspend(), IDLE_MS);
  }
}

/** @param {AudioContext} audio */
function openChannel(audio) {
  const output = new GainNode(audio);
  output.connect(audio.destination);
  return output;
}
