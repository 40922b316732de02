import { strike } from "./piano.js";

/** @typedef {(output: AudioNode, at: number) => void} Sound */

/** Card on felt: a breath of noise whose pitch glides. @param {number} from @param {number} to @param {number} seconds @param {number} peak @returns {Sound} */
const brush = (from, to, seconds, peak) => (output, at) => {
  const { context } = output;
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    const progress = i / samples.length;
    samples[i] = (Math.random() - 0.5) * peak * 13 * progress * (1 - progress) ** 4;
  }
  const noise = new AudioBufferSourceNode(context, { buffer, playbackRate: 0.9 + 0.2 * Math.random() });
  const band = new BiquadFilterNode(context, { type: "bandpass", Q: 1.1 });
  band.frequency.setValueAtTime(from, at);
  band.frequency.exponentialRampToValueAtTime(to, at + seconds);
  noise.connect(band).connect(output);
  noise.start(at);
};

/** A knuckle or a card meeting the table. @param {number} pitch @param {number} peak @returns {Sound} */
const thud = (pitch, peak) => (output, at) => {
  const tone = new OscillatorNode(output.context);
  tone.frequency.setValueAtTime(pitch, at);
  tone.frequency.setTargetAtTime(pitch * 0.6, at, 0.04);
  const level = new GainNode(output.context, { gain: 0 });
  level.gain.setTargetAtTime(peak, at, 0.002);
  level.gain.setTargetAtTime(0, at + 0.008, 0.025);
  tone.connect(level).connect(output);
  tone.start(at);
  tone.stop(at + 0.25);
  brush(pitch * 5, pitch * 3, 0.04, peak * 2)(output, at);
};

/** @param {number} gap seconds between the sounds @param {Sound[]} sounds @returns {Sound} */
const series = (gap, sounds) => (output, at) => {
  for (const [i, sound] of sounds.entries()) sound(output, at + i * gap);
};

/** @param {number} pitch @returns {Sound} */
const chime = (pitch) => (output, at) => strike(output, at, { time: 0, pitch, length: 1, force: 0.68 });

/** @type {Record<string, Sound>} */
export const EFFECTS = {
  deal: series(0.075, Array(10).fill(brush(2600, 1400, 0.09, 0.3))),
  draw: brush(1100, 3200, 0.24, 0.35),
  discard: series(0.05, [brush(2600, 1000, 0.14, 0.35), thud(190, 0.07)]),
  select: brush(2600, 2000, 0.04, 0.25),
  sort: series(0.04, Array(6).fill(brush(1800, 2800, 0.06, 0.22))),
  knock: series(0.16, [thud(240, 0.2), thud(220, 0.17)]),
  layoff: series(0.09, [brush(1400, 2400, 0.18, 0.3), thud(260, 0.05)]),
  turn: series(0.16, [72, 77].map(chime)),
  win: series(0.12, [65, 69, 72, 79].map(chime)),
  lose: series(0.24, [65, 62, 57].map(chime)),
  refuse: series(0.1, [thud(170, 0.09), thud(140, 0.08)]),
};
