// Composes slow piano music without end, a piece at a time. No DOM and no audio.

/**
 * @typedef {() => number} Random
 * @typedef {{time: number, pitch: number, length: number, force: number}} Note seconds, MIDI pitch, seconds, 0 to 1
 * @typedef {{seconds: number, notes: Note[]}} Bar
 * @typedef {{key: number, beat: number, pattern: number[]}} Style
 * @typedef {{start: number, rhythm: number[], steps: number[]}} Motif
 */

/** Semitones above the key note: the bass, then the left hand's voices. @type {Record<string, number[]>} */
const CHORDS = {
  I: [0, 4, 7, 2],
  Imaj7: [0, 4, 7, 11],
  ii: [2, 5, 9, 0],
  iii: [4, 7, 11, 2],
  IV: [5, 9, 0, 4],
  iv: [5, 8, 0, 2],
  Vsus: [7, 0, 5, 9],
  V: [7, 11, 5, 2],
  vi: [9, 0, 4, 7],
  II: [2, 6, 0, 4],
};
const QUESTIONS = ["I vi ii Vsus", "Imaj7 iii IV V", "I IV iii vi", "vi IV I Vsus", "Imaj7 IV ii V"];
const BRIDGES = ["IV iii ii vi", "vi II IV Vsus", "IV iv iii vi", "ii iii IV V", "IV V iii vi"];
const ANSWERS = ["I vi Vsus I", "iii IV iv I", "vi ii V I", "IV ii Vsus I", "vi II iv I"];

/** The beats on which a melody moves, and on which the left hand's three voices enter. */
const RHYTHMS = [
  [0, 1.5, 2],
  [1, 2, 3],
  [0, 2, 3],
  [0.5, 1, 2],
  [0, 1, 1.5, 2],
  [1, 1.5, 2, 3],
  [0, 3],
  [2, 2.5, 3],
];
const PATTERNS = [
  [0.5, 1, 1.5],
  [1, 1.04, 1.08],
  [1, 2, 3],
  [0.05, 0.1, 0.15],
  [0.5, 1.5, 2.5],
];
const PENTATONIC = [0, 2, 4, 7, 9];

/** @template T @param {Random} random @param {T[]} choices */
const pick = (random, choices) => choices[Math.floor(random() * choices.length)];

/** The first pitch from `floor` up that has this pitch class. @param {number} floor @param {number} pitchClass */
const above = (floor, pitchClass) => floor + ((pitchClass - floor + 120) % 12);

/** @param {Random} random @returns {Motif} */
function invent(random) {
  const rhythm = pick(random, RHYTHMS);
  return {
    start: pick(random, [70, 73, 76, 78]),
    rhythm,
    steps: rhythm.map(() => pick(random, [-2, -1, -1, 1, 1, 2])),
  };
}

/** The pitches that sing over a chord: none is a semitone above one of its notes. @param {number[]} chord @param {number} key */
function singable(chord, key) {
  const degrees = [...new Set([...chord, ...PENTATONIC])].filter((degree) => !chord.includes((degree + 11) % 12));
  return degrees
    .flatMap((degree) => [above(64, key + degree), above(76, key + degree)])
    .filter((pitch) => pitch < 85)
    .sort((a, b) => a - b);
}

/**
 * Four bars: the motif, its echo, a new idea and a held note. Without a motif the left hand plays alone.
 * @param {Random} random @param {Style} style @param {string} progression @param {Motif} [motif]
 * @returns {Generator<Bar>}
 */
function* phrase(random, { key, beat, pattern }, progression, motif) {
  const ideas = motif ? [motif, motif, invent(random), { rhythm: [0], steps: [0] }] : [];
  let pitch = motif?.start ?? 0;
  for (const [bar, name] of progression.split(" ").entries()) {
    const chord = CHORDS[name];
    const seconds = 4 * beat * (bar === 3 ? 1.15 : 1);
    const swell = [0.85, 0.95, 1, 0.8][bar];
    /** @param {number} onBeat @param {number} tone @param {number} force @returns {Note} */
    const note = (onBeat, tone, force) => {
      const time = (onBeat * seconds) / 4 + random() * 0.025;
      return { time, pitch: tone, length: seconds - time, force: force * swell * (0.85 + 0.15 * random()) };
    };
    const voices = chord
      .slice(1)
      .map((degree) => above(53, key + degree))
      .sort((a, b) => a - b);
    const notes = [note(0, above(38, key + chord[0]), 0.6), ...voices.map((voice, i) => note(pattern[i], voice, 0.42))];

    const { rhythm = [], steps = [] } = ideas[bar] ?? {};
    const scale = singable(chord, key);
    for (const [i, onBeat] of rhythm.entries()) {
      const restful = bar === 3 ? scale.filter((tone) => chord.includes((tone - key) % 12)) : scale;
      const distances = restful.map((tone) => Math.abs(tone - pitch));
      const nearest = distances.indexOf(Math.min(...distances));
      pitch = restful[nearest + steps[i]] ?? restful[nearest - steps[i]];
      const sung = note(onBeat, pitch, 0.85);
      notes.push({ ...sung, length: Math.min(sung.length, ((rhythm[i + 1] ?? 4) - onBeat + 0.6) * beat) });
    }
    yield { seconds, notes };
  }
}

/**
 * Short songs with silences between. Each has a new key and a theme, which is stated, answered higher or lower,
 * left for a bridge, recalled, and turned upside down to close.
 * @param {Random} random @returns {Generator<Bar, never>}
 */
export function* compose(random) {
  let key = pick(random, [1, 3, 5, 8]);
  while (true) {
    const style = { key, beat: 60 / (54 + 14 * random()), pattern: pick(random, PATTERNS) };
    const theme = invent(random);
    const question = pick(random, QUESTIONS);
    if (random() < 0.4) yield* phrase(random, style, pick(random, ANSWERS));
    yield* phrase(random, style, question, theme);
    yield* phrase(random, style, pick(random, ANSWERS), { ...theme, start: theme.start + pick(random, [-3, 3]) });
    yield* phrase(random, { ...style, pattern: pick(random, PATTERNS) }, pick(random, BRIDGES), invent(random));
    yield* phrase(random, style, question, theme);
    yield* phrase(random, style, pick(random, ANSWERS), { ...theme, steps: theme.steps.map((step) => -step) });
    yield { seconds: 4 + 5 * random(), notes: [] };
    key = (key + pick(random, [3, 5, 7, 10])) % 12;
  }
}
