// One chapter of the course: steps that teach, and questions that are judged here, from what tools/course has written.
// Only the first try at a question counts, and it touches no match.

/**
 * @import { Attempt } from "../../model/study.js"
 * @import { Action, Keys, MoveOption, Schemas } from "../../model/types.js"
 * @import { Telling } from "../../model/words/attempt.js"
 * @import { Scene } from "../../table/scene.js"
 * @import { Shell } from "../shell.js"
 */
import { decisionIn, isSettled, loosePosition, optionFor } from "../../model/study.js";
import { QUESTIONS, tellAttempt } from "../../model/words/attempt.js";
import { tellGrade } from "../../model/words/coach.js";
import { tellLatest, tellLayout, tellScore, tellUpcard } from "../../model/words/narration.js";
import { TableController } from "../../table/controller.js";
import { finishLessons } from "../lessons.js";

/**
 * @typedef {object} Step With `options` it asks for a move, and with `pick` for a choice of cards.
 * @property {number} position An index into the chapter's positions.
 * @property {string} [title]
 * @property {string} [caption]
 * @property {string[]} [pointed]
 * @property {Record<string, string>} [notes] Written on cards of the hand.
 * @property {MoveOption[]} [options] Best first, each with only its move, grade and loss.
 * @property {Pick} [pick]
 * @property {string} [why] Said once the question is settled.
 */

/** @typedef {{choices: string[], answer: string[], notes: Record<string, string>, their_hand?: string[]}} Pick */
/** @typedef {{summary: string, rule: string, limit: string, gain: number, steps: Step[], positions: Schemas["Puzzle"][]}} Content */

const OPPONENT = "Careful";

export class Chapter {
  index = 0;
  /** @type {Attempt} */
  attempt = { tried: null };
  /** @type {string[]} */
  picked = [];
  isChecked = false;
  /** @type {Map<number, boolean>} By step, whether the first try was right. */
  results = new Map();
  #shell;
  #table;

  /**
   * @param {Shell} shell
   * @param {string} id
   * @param {Content} content
   * @param {number} step The one to begin at, from 1.
   */
  constructor(shell, id, content, step) {
    this.#shell = shell;
    this.id = id;
    this.content = content;
    this.#table = new TableController(shell, {
      position: () => this.position,
      opponent: () => OPPONENT,
      admits: () => this.wantsMove,
      play: (action) => this.#try(action),
      isStudy: true,
    });
    this.#show(content.steps[step - 1] ? step - 1 : 0, true);
  }

  get step() {
    return this.content.steps[this.index];
  }

  get puzzle() {
    return this.content.positions[this.step.position];
  }

  get position() {
    return loosePosition(this.puzzle);
  }

  get isOver() {
    return this.index === this.content.steps.length;
  }

  get wantsMove() {
    return Boolean(this.step.options) && !isSettled(this.attempt);
  }

  get wantsCards() {
    return Boolean(this.step.pick) && !this.isChecked;
  }

  /** @returns {Telling} */
  get telling() {
    const { step, position, attempt } = this;
    const { title = "", caption = "", why = "" } = step;
    if (this.isChecked) return { said: this.#isPickRight ? "That’s right." : "Not quite.", prompt: why };
    if (!step.options) return { said: title, prompt: caption };
    const question = { said: tellLatest(position, OPPONENT), prompt: QUESTIONS[decisionIn(position)] };
    const pickups = this.puzzle.table.known_cards;
    return tellAttempt(attempt, { question, opponent: OPPONENT, pickups, best: step.options[0], lesson: why });
  }

  /** @returns {Scene} */
  scene() {
    const [usual, { step, wantsMove }, { said, prompt }] = [this.#table.scene(), this, this.telling];
    const answer = wantsMove ? undefined : this.attempt.tried?.move;
    return {
      ...usual,
      deal: this.puzzle.position,
      opponentCards: this.isChecked ? step.pick?.their_hand : undefined,
      selected: answer ? answer.card : usual.selected,
      pressed: answer?.source,
      pointed: step.pointed,
      notes: step.notes,
      said,
      prompt: this.#table.remark ?? prompt,
      actions: wantsMove ? usual.actions : undefined,
    };
  }

  /** @returns {Keys} */
  keys() {
    return { ...(this.wantsMove ? this.#table.keys() : this.#table.readingKeys()), n: () => this.next() };
  }

  /** @param {string} card */
  toggle(card) {
    if (!this.wantsCards) return;
    this.picked = this.picked.includes(card) ? this.picked.filter((other) => other !== card) : [...this.picked, card];
    this.#shell.sound.play("select");
    this.#table.clear();
  }

  /** Checks the cards that are picked, or else goes on. A move has to be found or shown first. */
  next() {
    if (this.wantsMove) this.#table.refuse("Make your move, or press Show me.");
    else if (!this.wantsCards) this.#show(this.index + 1);
    else if (this.picked.length === 0) this.#table.refuse(`Choose first. ${this.step.caption}`);
    else {
      this.isChecked = true;
      this.#judge(this.#isPickRight);
    }
  }

  back() {
    if (this.index > 0) this.#show(this.index - 1);
  }

  showAnswer() {
    this.attempt = { tried: this.step.options?.[0] ?? null, isShown: true };
    this.#judge(false);
  }

  get #isPickRight() {
    return String(this.picked.toSorted()) === String(this.step.pick?.answer.toSorted());
  }

  /** @param {Action} action */
  #try(action) {
    this.attempt = { tried: optionFor({ options: this.step.options ?? [] }, action) ?? null };
    this.#judge(isSettled(this.attempt));
  }

  /** @param {boolean} isRight */
  #judge(isRight) {
    if (!this.results.has(this.index)) this.results.set(this.index, isRight);
    this.#tell(false);
  }

  /** @type {(index: number, isFirst?: boolean) => void} */
  #show(index, isFirst = false) {
    const { game, router, speech, redraw } = this.#shell;
    const before = this.step;
    Object.assign(this, { index, attempt: { tried: null }, picked: [], isChecked: false });
    if (this.isOver) {
      finishLessons(game, { chapters: [this.id] });
      router.rewrite("/course");
      speech.say("Chapter done.");
      redraw();
      return;
    }
    router.rewrite(`/course/${this.id}${index ? `/${index + 1}` : ""}`);
    this.#tell(isFirst || before.position !== this.step.position);
  }

  /** @param {boolean} isNewTable */
  #tell(isNewTable) {
    const [{ position }, { said, graded, prompt }] = [this, this.telling];
    const table = isNewTable ? [tellScore(position, OPPONENT), tellLayout(position), tellUpcard(position)] : [];
    this.#table.clear();
    this.#shell.speech.say(...table, said.replace(/[^.?]$/, "$&."), graded ? tellGrade(graded) : "", prompt);
  }
}
