// Plays out, one at a time, the moves that the table hasn't shown yet, and then the hand's end.

/**
 * @import { Position } from "../../model/position.js"
 * @import { Review } from "../../model/types.js"
 * @import { Beat } from "../../table/scene.js"
 */
import { isHandOver, resultOf, rewound } from "../../model/position.js";

const EVERY_MOVE = Number.POSITIVE_INFINITY;

/** A new upcard can't be taken until there has been time to see it. */
export const SEEING_MS = 350;

/** How long each beat of a hand's end lasts, as a multiple of a move. @type {Record<Beat, number>} */
const BEATS = { call: 1.3, reveal: 1.6, layoff: 0.9, score: 2.4, match: 2.8 };

/**
 * @typedef {object} Parts
 * @property {() => Position} latest
 * @property {() => Review | undefined} review Of the hand that has just ended, if it has come.
 * @property {() => number} paceMs
 * @property {(what: "draw" | "discard" | "knock" | Beat | null) => void} onStep
 * @property {() => void} onFinish The hand's end has been shown, or skipped.
 */

export class Playback {
  /** How many of the hand's moves are shown. */
  count = EVERY_MOVE;
  /** @type {{beat: Beat, review?: Review, laidOff: number} | null} */
  ending = null;
  #isSettling = false;
  #parts;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @returns {Position} */
  get position() {
    const shown = rewound(this.#parts.latest(), this.count);
    return this.#isSettling && shown.phase === "draw" ? { ...shown, phase: "waiting" } : shown;
  }

  /** Whether there is something of the other seat's turn that the player hasn't had time to see. */
  get isBehind() {
    return this.#isSettling || this.count < this.#parts.latest().moves.length;
  }

  /** Whether the hand's result, if it has one, is still to be shown. */
  get holdsResult() {
    return this.ending ? this.ending.beat !== "score" && this.ending.beat !== "match" : this.isBehind;
  }

  /**
   * @param {number} count The moves to show at once. The rest follow in their time.
   * @param {boolean} [isDue] The next has been waited for already, as a person's is.
   */
  showFrom(count, isDue = false) {
    this.stop();
    this.count = count;
    const position = this.#parts.latest();
    const next = position.moves[count];
    if (next) {
      this.#after(isDue ? 0 : (count === 0 ? 1.5 : 1) * this.#parts.paceMs(), () => {
        this.showFrom(count + 1);
        this.#parts.onStep(next.action);
      });
    } else if (isHandOver(position)) {
      if (resultOf(position)) this.#beat(resultOf(position)?.winner ? "call" : "score");
    } else if (position.moves.at(-1)?.seat === "opponent" && position.phase === "draw") {
      this.#isSettling = true;
      this.#after(SEEING_MS, () => {
        this.#isSettling = false;
        this.#parts.onStep(null);
      });
    }
  }

  /** Shows the rest of the moves at once. */
  catchUp() {
    const { moves } = this.#parts.latest();
    if (this.count >= moves.length) return;
    this.showFrom(moves.length);
    this.#parts.onStep(null);
  }

  /** Shows everything as it stands, with no more to come. */
  stop() {
    clearTimeout(this.#timer);
    this.count = EVERY_MOVE;
    this.ending = null;
    this.#isSettling = false;
  }

  finish() {
    this.stop();
    this.#parts.onFinish();
  }

  /** @param {Beat} beat */
  #beat(beat) {
    // Both hands stay down if the review is late, rather than keep the player waiting.
    const review = beat === "reveal" ? this.#parts.review() : this.ending?.review;
    const laidOff = (this.ending?.laidOff ?? 0) + Number(beat === "layoff");
    if (beat === "reveal" && !review) {
      this.#beat("score");
      return;
    }
    this.ending = { beat, review, laidOff };
    const hasLayoffs = review && laidOff < review.you.layoffs.length + review.opponent.layoffs.length;
    const afterCards = hasLayoffs ? "layoff" : "score";
    const afterScore = this.#parts.latest().winner ? "match" : null;
    /** @type {Record<Beat, Beat | null>} */
    const following = { call: "reveal", reveal: afterCards, layoff: afterCards, score: afterScore, match: null };
    const next = following[beat];
    this.#after(BEATS[beat] * this.#parts.paceMs(), () => (next ? this.#beat(next) : this.finish()));
    this.#parts.onStep(beat);
  }

  /**
   * @param {number} ms
   * @param {() => void} step
   */
  #after(ms, step) {
    this.#timer = setTimeout(step, ms);
  }
}
