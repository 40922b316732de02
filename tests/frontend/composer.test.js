import assert from "node:assert/strict";
import { test } from "node:test";
import { compose } from "../../frontend/src/ui/sound/composer.js";

function anHour(seed) {
  let state = seed;
  const score = compose(() => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  });
  const bars = [];
  for (let seconds = 0; seconds < 3600; seconds += bars.at(-1).seconds) bars.push(score.next().value);
  return bars;
}

const HOURS = [11, 2222, 333333].map(anHour);
const melodyOf = (bar) => bar.notes.slice(4).map((note) => note.pitch);

test("the music depends on its random source alone", () => {
  assert.deepEqual(anHour(11), HOURS[0]);
  assert.notDeepEqual(HOURS[1], HOURS[0]);
});

test("every note is soft, in the middle of the piano and inside its bar", () => {
  for (const { seconds, notes } of HOURS.flat()) {
    for (const { time, pitch, length, force } of notes) {
      assert.ok(Number.isInteger(pitch) && pitch >= 38 && pitch <= 84, `pitch ${pitch}`);
      assert.ok(force > 0.2 && force < 0.9, `force ${force}`);
      assert.ok(time >= 0 && length > 0.3 && time + length <= seconds + 1e-9, `${length} s from ${time} s`);
    }
  }
});

test("the melody never grates a semitone above the chord", () => {
  for (const bar of HOURS.flat()) {
    for (const sung of melodyOf(bar)) {
      for (const { pitch } of bar.notes.slice(0, 4)) assert.notEqual((sung - pitch) % 12, 1);
    }
  }
});

test("the left hand holds no two notes a semitone apart", () => {
  for (const { notes } of HOURS.flat()) {
    const chord = notes.slice(0, 4).map((note) => note.pitch);
    assert.ok(!chord.some((pitch) => chord.includes(pitch + 1)), chord.join());
  }
});

test("the melody moves mostly by step, and never leaps past an octave within a bar", () => {
  const leaps = HOURS.flat()
    .map(melodyOf)
    .flatMap((tune) => tune.slice(1).map((pitch, i) => Math.abs(pitch - tune[i])));
  assert.ok(Math.max(...leaps) <= 12);
  assert.ok(leaps.filter((leap) => leap <= 4).length > 0.6 * leaps.length);
});

test("an hour is sparse, rests every few minutes and never repeats a song", () => {
  for (const bars of HOURS) {
    assert.ok(bars.flatMap((bar) => bar.notes).length < 2 * 3600);
    const songs = bars
      .map((bar) => bar.notes.map((note) => note.pitch).join() || "rest")
      .join(" ")
      .split("rest");
    assert.ok(songs.length >= 20);
    assert.equal(new Set(songs).size, songs.length);
  }
});

test("a song's theme comes back, so that it can be recognised", () => {
  for (const bars of HOURS) {
    const song = bars.slice(
      0,
      bars.findIndex((bar) => bar.notes.length === 0),
    );
    const tunes = song.map((bar) => melodyOf(bar).join()).filter(Boolean);
    assert.deepEqual(tunes.slice(12, 14), tunes.slice(0, 2));
  }
});
