// Replay and Try again. Both work on a finished hand's review and analysis, and never touch a match.

/**
 * @import { Replay, Study } from "../../model/study.js"
 * @import { Action } from "../../model/types.js"
 * @import { Subject } from "../evidence/controller.js"
 * @import { Shell } from "../shell.js"
 * @import { HandInMatch } from "./hand-in-match.js"
 */
import {
  decisionAt,
  decisionNear,
  isError,
  isSettled,
  nextError,
  optionFor,
  replayedPosition,
} from "../../model/study.js";
import { tellGrade } from "../../model/words/coach.js";
import { tellLayout, tellScore, tellUpcard } from "../../model/words/narration.js";
import { TableController } from "../../table/controller.js";
import { tellReplay } from "./words.js";

export class ReplayController {
  /** @type {Replay} */
  replay;
  #shell;

  /**
   * @param {Shell} shell
   * @param {Study} study
   * @param {HandInMatch} about
   */
  constructor(shell, study, { opponent, score, isContested }) {
    this.isContested = isContested;
    this.#shell = shell;
    this.opponent = opponent;
    this.replay = { ...study, score, step: 0, showsCards: true, attempt: null };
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

  /** The player's choice that the table is about. A hand that ended before their first turn has none. */
  get decision() {
    const { replay } = this;
    const made = replay.attempt ? undefined : decisionAt(replay, replay.step - 1);
    return made && isError(made) ? made : decisionNear(replay, replay.step);
  }

  /** The position to open on the board, which would give away an answer or help in a contest. */
  get boardLine() {
    return this.isContested || this.isTrying ? undefined : this.decision?.line;
  }

  /** @returns {Subject} */
  get subject() {
    const { replay, decision, opponent, isTrying } = this;
    const isOpen = decision && (replay.attempt ? !isTrying : replay.showsCards);
    const isElsewhere = decision && decision.move_index !== replay.step;
    return {
      position: replayedPosition(replay),
      opponent,
      line: decision?.line,
      moment: isElsewhere
        ? `As it stood before your ${decision.position.phase} at move ${decision.move_index + 1}.`
        : undefined,
      realHand: isOpen ? replay.analysis.frames[decision.move_index].opponent.cards : undefined,
      played: decision?.played,
      isUnsolved: isTrying,
    };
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
    const table = isNewPosition ? [tellScore(position, this.opponent), tellLayout(position), tellUpcard(position)] : [];
    this.#shell.speech.say(said, graded ? tellGrade(graded) : "", ...table, prompt);
  }
}
