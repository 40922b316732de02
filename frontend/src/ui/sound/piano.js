/** @typedef {import("./composer.js").Note} Note */

const HARMONICS = [0, 1, 0.42, 0.2, 0.12, 0.05, 0.03, 0.015];

/** Two strings a shade apart give a piano its shimmer. Equal ones would cancel, and throb. */
const STRINGS = [
  { detune: 0, gain: 1 },
  { detune: 1.8, gain: 0.3 },
];

/** A wave is slow to build, so each context keeps its own. @type {WeakMap<BaseAudioContext, PeriodicWave>} */
const waves = new WeakMap();

/** Plays a felted piano note, which dulls as it dies away. @param {AudioNode} output @param {number} start @param {Note} note */
export function strike(output, start, { time, pitch, length, force }) {
  const { context } = output;
  const at = start + time;
  const frequency = 440 * 2 ** ((pitch - 69) / 12);
  const ringing = 2.2 * (110 / frequency) ** 0.35;

  const felt = new BiquadFilterNode(context, { Q: -3 });
  felt.frequency.setValueAtTime(frequency * 2 + 2200 * force ** 2, at);
  felt.frequency.setTargetAtTime(frequency * 1.6 + 150, at, 0.6);

  const level = new GainNode(context, { gain: 0 });
  const peak = 0.125 * force ** 1.5;
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(peak, at + 0.008);
  level.gain.setTargetAtTime(peak * 0.4, at + 0.008, 0.18);
  level.gain.setTargetAtTime(0, at + 0.3, ringing);
  level.gain.setTargetAtTime(0, at + Math.max(length, 0.31), 0.16);
  felt.connect(level).connect(output);

  const periodicWave = waves.get(context) ?? new PeriodicWave(context, { imag: HARMONICS });
  waves.set(context, periodicWave);
  for (const { detune, gain } of STRINGS) {
    const string = new OscillatorNode(context, { frequency, detune, periodicWave });
    string.connect(new GainNode(context, { gain })).connect(felt);
    string.start(at);
    string.stop(at + length + 1.4);
  }
}

/** A soft room: what enters the returned node reaches `output` with its echo. @param {AudioNode} output */
export function room(output) {
  const { context } = output;
  const { sampleRate } = context;
  const buffer = context.createBuffer(2, 2 * sampleRate, sampleRate);
  for (const channel of [0, 1]) {
    const echo = buffer.getChannelData(channel);
    for (let i = 0; i < echo.length; i++) echo[i] = (Math.random() - 0.5) * Math.exp((-3.5 * i) / sampleRate);
  }
  const input = new GainNode(context);
  input.connect(output);
  input.connect(new ConvolverNode(context, { buffer })).connect(output);
  return input;
}
