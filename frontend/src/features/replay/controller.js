// Replay and Try again. Both work on a finished hand's review and analysis, and never touch a match.

/**
 * @import { Replay, Study } from "../../model/study.js"
 * @import { Action } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { decisionAt, decisionNear, isSettled, nextError, optionFor, replayedPosition } from "../../model/study.js";
import { tellGrade } from "../../model/words/coach.js";
import { tellLayout, tellUpcard } from "../../model/words/narration.js";
import { TableController } from "../../table/controller.js";
import { tellReplay } from "./words.js";

export class ReplayController {
  /** @type {Replay} */
  replay;
  #shell;

  /**
   * @param {Shell} shell
   * @param {Study} study
   * @param {{opponent: string, isContested: boolean}} match Contested, if the board could help in a live match.
   */
  constructor(shell, study, { opponent, isContested }) {
    this.isContested = isContested;
    this.#shell = shell;
    this.opponent = opponent;
    this.replay = { ...study, step: 0, showsCards: true, attempt: null };
    this.table = new TableController(shell, {
      position: () => replayedPosition(this.replay),
      opponent: () => opponent,
      play: (action) => this.#judge(action),
      isStudy: true,
    });
  }

  /** Whether the cards are the player's to move. */
  get isTrying() {
    return this.replay.attempt !== null && !isSettled(this.replay.attempt);
  }

  /** The position to open on the board, which would give away an answer or help in a contest. */
  get boardLine() {
    return this.isContested || this.isTrying ? undefined : decisionNear(this.replay, this.replay.step)?.line;
  }

  /** @param {number} step */
  goTo(step) {
    const { analysis, review } = this.replay;
    if (!analysis.frames[step]) return;
    if (step === this.replay.step + 1) this.#shell.sound.play(review.moves[step - 1].action);
    this.#show({ step, attempt: null });
  }

  /** @param {number} count */
  stepBy(count) {
    this.goTo(this.replay.step + count);
  }

  /** @param {number} step The table before one of the player's moves. */
  tryAgain(step) {
    if (decisionAt(this.replay, step)) this.#show({ step, attempt: { tried: null } });
    else this.goTo(step);
  }

  goToNextError() {
    const error = nextError(this.replay);
    if (!error) this.table.refuse("There is no error of yours after this move.");
    else if (this.replay.attempt) this.tryAgain(error.move_index);
    else this.goTo(error.move_index + 1);
  }

  toggleOpponentCards() {
    this.replay = { ...this.replay, showsCards: !this.replay.showsCards };
    this.#shell.speech.say(`Your opponent’s cards are ${this.replay.showsCards ? "shown" : "hidden"}.`);
  }

  showAnswer() {
    const tried = decisionAt(this.replay, this.replay.step)?.options[0];
    if (tried) this.#show({ attempt: { tried, isShown: true } });
  }

  /** @param {Action} action */
  #judge(action) {
    const decision = decisionAt(this.replay, this.replay.step);
    const tried = decision && optionFor(decision, action);
    if (tried) this.#show({ attempt: { tried } });
  }

  /** @param {Partial<Replay>} changes */
  #show(changes) {
    const replay = { ...this.replay, ...changes };
    this.replay = replay;
    this.table.clear();
    const { graded, said, prompt } = tellReplay(replay, this.opponent);
    const position = replayedPosition(replay);
    const isNewPosition = replay.attempt ? !replay.attempt.tried : replay.step === 0;
    const table = isNewPosition ? [tellLayout(position), tellUpcard(position)] : [];
    this.#shell.speech.say(said, graded ? tellGrade(graded) : "", ...table, prompt);
  }
}
