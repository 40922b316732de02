/**
 * @import { Study } from "../../model/study.js"
 * @import { Decision, MatchRecord } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { errorsIn } from "../../model/study.js";
import { Query } from "../query.js";
import { Grades } from "../quiet.js";

/** One finished hand of any match. */
export class ReviewController {
  isUnfolded = false;
  /** @type {string | undefined} The control that the player left by, for the focus to come back to. */
  leftBy;
  /** @type {Set<number>} The moves whose table of options is open. */
  compared = new Set();
  #shell;

  /**
   * @param {Shell} shell
   * @param {MatchRecord} record
   * @param {number} number
   */
  constructor(shell, record, number) {
    const { hands, panels } = shell;
    this.#shell = shell;
    this.record = record;
    this.number = number;
    this.grades = new Grades(shell);
    const refresh = () => panels.report("review", this.review.failure?.message);
    this.review = new Query(() => hands.review(record.path, number), refresh);
    this.analysis = new Query(() => hands.analysis(record.path, number), refresh);
  }

  /** @returns {Study | undefined} */
  get study() {
    const [review, analysis] = [this.review.value, this.analysis.value];
    return review && analysis && { review, analysis };
  }

  /** The error that cost most: the one thing to take from this hand. */
  get lesson() {
    return this.study && errorsIn(this.study).toSorted((a, b) => b.loss - a.loss)[0];
  }

  get onward() {
    return this.record.onward?.(this.number) ?? null;
  }

  /** @param {number} move */
  compare(move) {
    if (!this.compared.delete(move)) this.compared.add(move);
    this.#shell.redraw();
  }

  replay() {
    this.leftBy = "replay";
    if (this.study) this.#shell.open("replay", this.record.path, this.number);
    else this.#shell.report("The replay is ready once the coach has answered.");
  }

  /**
   * @param {Decision} error
   * @param {string} control
   */
  tryAgain({ move_index }, control) {
    this.leftBy = control;
    this.#shell.open("replay", this.record.path, this.number, { tryAgain: move_index });
  }

  close() {
    this.review.stop();
    this.analysis.stop();
  }
}
