// Play on from here: a finished hand taken up at one of the player's moves, on the same hidden cards and stock.
// The page holds the moves and sends them all each time, so the server keeps nothing.

/**
 * @import { Position } from "../../model/position.js"
 * @import { Study } from "../../model/study.js"
 * @import { Action, Move, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { HandInMatch } from "./hand-in-match.js"
 */
import { anticipated, rewound } from "../../model/position.js";
import { PACE_MS } from "../../model/settings.js";
import { decisionAt, isSameMove, moveOf, optionPlayed, replayedPosition } from "../../model/study.js";
import { tellWait } from "../../model/words/coach.js";
import { tellLatest, tellLayout, tellMoves, tellResult, tellUpcard } from "../../model/words/narration.js";
import { TableController } from "../../table/controller.js";
import { Query } from "../query.js";

export class PlayOn {
  /** @type {Schemas["PlayedOn"] | null} Null until a move has been made. */
  #latest = null;
  /** @type {Action | null} On its way to the server. */
  #pending = null;
  /** How many of the hand's moves are shown. */
  #shown;
  /** @type {Query<Schemas["PlayedOn"]> | null} */
  #asking = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #shell;
  #onEnd;

  /**
   * @param {Shell} shell
   * @param {Study} study
   * @param {HandInMatch} about
   * @param {{from: number, onEnd: () => void}} start `from` is the place of one of the player's moves.
   */
  constructor(shell, study, about, { from, onEnd }) {
    this.#shell = shell;
    this.#onEnd = onEnd;
    this.#shown = from;
    this.study = study;
    this.about = about;
    this.from = from;
    this.opponent = about.computer ? about.opponent : "Master";
    this.table = new TableController(shell, {
      position: () => this.position,
      opponent: () => this.opponent,
      play: (action) => this.#play(action),
      admits: (move) => this.#admits(move),
      isStudy: true,
    });
    this.startAgain();
  }

  /** @returns {Position} As it is shown. */
  get position() {
    const attempt = { tried: null };
    const start = replayedPosition({
      ...this.study,
      score: this.about.score,
      step: this.from,
      showsCards: false,
      attempt,
    });
    const now = this.#latest ? { ...start, ...this.#latest.table, moves: this.#latest.moves } : start;
    return anticipated(rewound(now, this.#shown), this.#pending);
  }

  /** The position as the coach reads it, while the player is to move. */
  get line() {
    if (this.isBusy || this.#isShowingTurn) return null;
    return this.#latest ? this.#latest.position : decisionAt(this.study, this.from)?.line;
  }

  get isBusy() {
    return this.#pending !== null;
  }

  /** How this try ended, once all of it has been shown. */
  get review() {
    return this.#isShowingTurn ? null : (this.#latest?.review ?? null);
  }

  /** The first move that differs from the real hand's, with the coach's word on both. */
  get departure() {
    const [real, moves] = [this.study.review.moves, this.#latest?.moves ?? []];
    const index = moves.findIndex((move, place) => !isSameMove(move, real[place]));
    const decision = decisionAt(this.study, index);
    return decision && { decision, tried: optionPlayed(decision.options, moves[index]) };
  }

  /** @returns {{said: string, prompt?: string}} Without a prompt, the table's usual one holds. */
  get telling() {
    const { position, opponent, review, about } = this;
    if (review) return { said: tellResult(review, opponent), prompt: review.explanation };
    const said = tellLatest(position, opponent);
    if (this.#asking?.failure) return { said, prompt: tellWait(this.#asking.failure) };
    if (this.#latest || this.table.selected) return { said };
    const standIn = about.computer ? "" : ` Master stands in for ${about.opponent}.`;
    return { said, prompt: `Play on with the same hidden cards and stock. It counts for nothing.${standIn}` };
  }

  startAgain() {
    this.stop();
    [this.#latest, this.#pending, this.#asking, this.#shown] = [null, null, null, this.from];
    this.table.clear();
    const { said, prompt = "" } = this.telling;
    this.#shell.speech.say(said, tellLayout(this.position), tellUpcard(this.position), prompt);
  }

  stop() {
    this.#asking?.stop();
    clearTimeout(this.#timer);
  }

  get #isShowingTurn() {
    return this.#shown < (this.#latest?.moves.length ?? 0);
  }

  /** @param {string} move A press skips the rest of the opponent's turn, but can't take an upcard that wasn't seen. */
  #admits(move) {
    const wasShowingTurn = this.#isShowingTurn;
    if (wasShowingTurn) this.#show(this.#latest?.moves.length ?? 0);
    return !this.isBusy && !this.review && !(wasShowingTurn && move === "upcard");
  }

  /** @param {Action} action */
  #play(action) {
    const moves = [...this.position.moves, moveOf(action)];
    const { review } = this.study;
    const request = {
      deal: review.deal,
      moves: [...moves, ...this.#realAnswer(moves)],
      leader: review.moves[0].seat,
      hand_number: review.number,
      score: this.about.score,
      opponent: this.about.computer,
    };
    this.#pending = action;
    this.#asking = new Query(
      () => this.#shell.game.request("POST", "/tools/play-on", request),
      (result) => {
        if (result.ok || result.retryAfterMs === undefined) [this.#asking, this.#pending] = [null, null];
        if (result.ok) {
          this.#latest = result.value;
          this.#show(moves.length, moves.length - 1);
        } else if (this.#asking) this.#shell.speech.say(tellWait(result));
        else this.table.refuse(result.message);
        this.#shell.redraw();
      },
    );
  }

  /**
   * While the player repeats the real hand, so does the opponent: the same moves then have the same ending.
   * @param {Move[]} moves
   */
  #realAnswer(moves) {
    const real = this.study.review.moves;
    const isRepeating = moves.every((move, index) => isSameMove(move, real[index]));
    const answer =
      isRepeating && real[moves.length]?.seat === "opponent" ? real.slice(moves.length, moves.length + 2) : [];
    return answer.map(({ action, source, card, melds }) => ({ action, source, card, melds }));
  }

  /**
   * Shows the hand's first `count` moves, and the rest one at a time.
   * @param {number} count
   * @param {number} [told] How many have been spoken already.
   */
  #show(count, told = this.#shown) {
    const { speech, sound, settings, redraw } = this.#shell;
    const fresh = this.#latest?.moves.slice(told, count) ?? [];
    clearTimeout(this.#timer);
    this.#shown = count;
    const last = fresh.at(-1);
    if (last?.seat === "opponent") sound.play(last.action);
    speech.say(tellMoves(fresh, this.opponent), this.review ? this.telling.said : "");
    if (this.#isShowingTurn) this.#timer = setTimeout(() => this.#show(count + 1), PACE_MS[settings.current.speed]);
    else if (this.review) this.#timer = setTimeout(this.#onEnd, 2 * PACE_MS[settings.current.speed]);
    redraw();
  }
}
