// A round of positions to solve. Only the first move tried in each counts, and asking for the answer is a miss.

/**
 * @import { Attempt } from "../../model/study.js"
 * @import { Action, MoveOption, Result, Schemas } from "../../model/types.js"
 * @import { Subject } from "../evidence/controller.js"
 * @import { Shell } from "../shell.js"
 */
import { decisionIn, isSettled, loosePosition, moveOf, optionFor } from "../../model/study.js";
import { QUESTIONS, tellAttempt } from "../../model/words/attempt.js";
import { tellGrade, tellWait } from "../../model/words/coach.js";
import { tellLatest, tellLayout, tellScore, tellUpcard } from "../../model/words/narration.js";
import { facedName } from "../../model/words/study.js";
import { TableController } from "../../table/controller.js";
import { Query } from "../query.js";

/** @typedef {Schemas["Puzzle"] & Partial<Schemas["Drill"]>} Problem Without an id, nothing is kept of the answer. */
/** @typedef {Schemas["Attempt"] & {due_at?: string}} Verdict */

export class Round {
  index = 0;
  /** @type {Attempt} */
  attempt = { tried: null };
  /** @type {Verdict[]} On the first try at each problem. */
  verdicts = [];
  /** @type {Query<Verdict> | null} */
  asking = null;
  #shell;
  #onVerdict;

  /**
   * @param {Shell} shell
   * @param {Problem[]} problems
   * @param {() => unknown} [onVerdict]
   */
  constructor(shell, problems, onVerdict) {
    this.#shell = shell;
    this.#onVerdict = onVerdict;
    this.problems = problems;
    this.table = new TableController(shell, {
      position: () => this.position,
      opponent: () => this.opponent,
      play: (action) => this.#try(action),
      admits: () => !this.asking && !this.isSettled,
      isStudy: true,
    });
    this.#show({ tried: null });
  }

  get problem() {
    return this.problems[this.index];
  }

  /** @returns {Verdict | undefined} */
  get verdict() {
    return this.verdicts[this.index];
  }

  get position() {
    return loosePosition(this.problem);
  }

  get opponent() {
    return facedName(this.#shell.game.snapshot.opponents, this.problem.opponent);
  }

  get isSettled() {
    return isSettled(this.attempt);
  }

  get isOver() {
    return this.index === this.problems.length;
  }

  get telling() {
    const { position, opponent, verdict, asking } = this;
    const said = position.moves.length ? tellLatest(position, opponent) : "The hand is dealt.";
    if (asking?.failure) return { said, prompt: tellWait(asking.failure) };
    const prompt = QUESTIONS[decisionIn(position)];
    const lesson = verdict?.solved || this.attempt.isShown ? undefined : verdict?.played.reason;
    const pickups = this.problem.table.known_cards;
    return tellAttempt(this.attempt, {
      question: { said, prompt },
      opponent,
      pickups,
      best: verdict?.options[0],
      lesson,
    });
  }

  /** @returns {Subject} */
  get subject() {
    const { position, opponent, problem, verdict, attempt, isSettled } = this;
    const played = attempt.isShown ? undefined : verdict?.played.move;
    return { position, opponent, line: problem.position, played, isUnsolved: !isSettled };
  }

  showAnswer() {
    if (this.asking) return;
    const show = (/** @type {Verdict} */ { options }) => this.#show({ tried: options[0], isShown: true });
    if (this.verdict) show(this.verdict);
    else this.#ask(() => this.#giveUp(), show);
  }

  next() {
    this.index += 1;
    if (this.isOver) this.#shell.redraw();
    else this.#show({ tried: null });
  }

  stop() {
    this.asking?.stop();
  }

  /** @param {Action} action */
  #try(action) {
    if (this.verdict) this.#show({ tried: optionFor({ options: this.verdict.options }, action) ?? null });
    else
      this.#ask(
        () => this.#answer(moveOf(action)),
        ({ played }) => this.#show({ tried: played }),
      );
  }

  /** @type {(ask: () => Promise<Result<Verdict>>, then: (verdict: Verdict) => void) => void} */
  #ask(ask, then) {
    this.asking = new Query(ask, (result) => {
      if (result.ok || result.retryAfterMs === undefined) this.asking = null;
      if (result.ok) {
        this.verdicts[this.index] = result.value;
        this.#onVerdict?.();
        then(result.value);
      } else if (this.asking) {
        this.#shell.speech.say(tellWait(result));
      } else {
        this.table.refuse(result.message);
      }
    });
    this.#shell.redraw();
  }

  /**
   * Judges an answer. One that the server can't be sent just now waits in the outbox, and is judged on this device.
   * @param {Partial<MoveOption["move"]>} move
   * @returns {Promise<Result<Verdict>>}
   */
  async #answer(move) {
    const [{ game }, { id, position }] = [this.#shell, this.problem];
    const path = /** @type {const} */ (`/players/me/drills/${id}/answer`);
    const body = { move, utc_offset_minutes: -Math.round(new Date().getTimezoneOffset()) };
    const kept = id ? await game.request("POST", path, body) : null;
    if (kept?.ok) return kept;
    const judged = await game.request("POST", "/tools/attempt", { position, move });
    if (judged.ok && kept?.retryAfterMs !== undefined) await game.outbox.post({ method: "POST", path, body });
    return judged;
  }

  /** Answers with the worst move, so that the drill comes back as a missed one does. */
  async #giveUp() {
    /** @type {Result<Schemas["PositionAnalysis"]>} */
    const ranked = await this.#shell.game.request("POST", "/tools/analysis", { position: this.problem.position });
    return ranked.ok ? this.#answer(ranked.value.options[ranked.value.options.length - 1].move) : ranked;
  }

  /** @param {Attempt} attempt */
  #show(attempt) {
    this.attempt = attempt;
    this.table.clear();
    const { position, opponent } = this;
    const { said, graded, prompt } = this.telling;
    const table = attempt.tried ? [] : [tellScore(position, opponent), tellLayout(position), tellUpcard(position)];
    this.#shell.speech.say(said, graded ? tellGrade(graded) : "", ...table, prompt);
  }
}
