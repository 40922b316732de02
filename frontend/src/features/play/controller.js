// A match of any kind at the table: takes in each change to it, has it played out, and sends the player's moves.

/**
 * @import { Position } from "../../model/position.js"
 * @import { Action, MatchRecord, MoveOption, Onward, Review } from "../../model/types.js"
 * @import { Scene } from "../../table/scene.js"
 * @import { Shell } from "../shell.js"
 * @import { TableMatch, MatchSource } from "./source.js"
 */
import { laidOut } from "../../model/arrangement.js";
import { anticipated, asScored, isHandOver, isLastDraw, resultOf, unscored } from "../../model/position.js";
import { PACE_MS } from "../../model/settings.js";
import { moveAdvice } from "../../model/words/coach.js";
import { tellLatest, tellLayout, tellMoves, tellNextStep, tellScore, tellUpcard } from "../../model/words/narration.js";
import { TableController } from "../../table/controller.js";
import { endingScene, tellLayoffs } from "../../table/ending-scene.js";
import { Playback } from "./playback.js";

export const STILL_WAITING = "Your last move is still waiting for the server.";
const TAKEN_BACK = "Your move was taken back.";
const PANELS_OF_A_MATCH = ["coach", "review", "result", "score-sheet", "check-deal"];

export class PlayController {
  table;
  playback;
  #shell;
  #source;
  #unsubscribe;
  /** @type {TableMatch | null} As it was last taken in. */
  #current = null;
  /** @type {MoveOption[] | null} */
  #hint = null;
  /** @type {Review | undefined} */
  #fetchedReview;
  #isTakenBack = false;
  #hasLeft = false;

  /**
   * @param {Shell} shell
   * @param {MatchSource} source
   */
  constructor(shell, source) {
    this.#shell = shell;
    this.#source = source;
    this.table = new TableController(shell, {
      position: () => this.position,
      opponent: () => this.current.opponent,
      play: (action) => this.send(action),
      admits: (move) => this.#admits(move),
      arrangement: { get: () => this.current.arrangement, set: (arrangement) => source.arrange(arrangement) },
      suggestedMelds: (card) =>
        this.hint?.find(({ move }) => move.action === "knock" && move.card === card)?.move.melds,
    });
    this.playback = new Playback({
      latest: () => seated(this.current.match),
      review: () => this.#review,
      paceMs: () => PACE_MS[shell.settings.current.speed],
      onStep: (what) => this.#onStep(what),
      onFinish: () => this.#onFinish(),
    });
    this.#unsubscribe = source.subscribe(() => this.#receive());
    this.#current = source.current();
    if (this.#current) this.#sitDown();
  }

  get hasMatch() {
    return this.#current !== null;
  }

  get current() {
    return /** @type {TableMatch} */ (this.#current);
  }

  /** @returns {Position} As it is shown. */
  get position() {
    const { position: shown, ending } = this.playback;
    if (!resultOf(shown)) return anticipated(shown, this.current.pending);
    // The scored layout and count are those after the player's layoffs.
    const hasYetToLayOff = ending?.laidOff === 0 && this.#review?.you.layoffs.length;
    return asScored(shown, hasYetToLayOff ? undefined : this.#review);
  }

  get notices() {
    return this.#source.notices();
  }

  /** It is asked after the table has been left, too. */
  get isContested() {
    return Boolean(this.#source.current()?.isContested);
  }

  /** The best moves, until the match moves on. */
  get hint() {
    return this.current.pending ? null : this.#hint;
  }

  /** @returns {MatchRecord} It keeps up with the match, as far as that has been shown. */
  get record() {
    let seat = this.current;
    const now = () => {
      // A review outlives this screen while its replay is shown.
      if (this.#hasLeft) this.#current = this.#source.current();
      if (this.#current?.key === seat.key) seat = this.#current;
      return seat;
    };
    const asShown = () => (now() === this.#current && this.playback.holdsResult ? unscored(seat.match) : seat.match);
    return {
      get path() {
        return now().path;
      },
      get match() {
        return asShown();
      },
      title: seat.title,
      opponent: seat.opponent,
      onward: (hand) =>
        now() === this.#current && hand === seat.match.hand_number ? this.nextStep("See the result") : null,
    };
  }

  /** @returns {Scene} */
  scene() {
    const { key, match, pending, isHeldUp, opponent } = this.current;
    const usual = this.table.scene();
    const { position } = usual;
    const review = resultOf(position) && this.#review;
    const { ending, count } = this.playback;
    return {
      ...usual,
      deal: `${key} ${match.hand_number}`,
      isDealing: count === 0,
      opponentCards: review && laidOut(review.opponent),
      laidOff: review?.you.layoffs.map(({ card }) => card),
      pressed: pending?.action === "draw" ? pending.source : pending?.action,
      isBusy: Boolean(pending) && !isHeldUp,
      said: this.#isTakenBack ? TAKEN_BACK : usual.said,
      prompt: this.table.remark ?? this.#prompt() ?? usual.prompt,
      ...(ending && endingScene(position, opponent, ending)),
    };
  }

  /**
   * What follows when there is no turn to play.
   * @param {string} resultLabel
   * @returns {Onward | null}
   */
  nextStep(resultLabel) {
    const { phase } = this.position;
    if (this.current.nextStep) return this.current.nextStep;
    if (phase === "hand_over") return { label: "Next hand", act: () => this.nextHand(), key: "n" };
    return phase === "match_over" ? { label: resultLabel, act: () => this.#source.showResult(this.record) } : null;
  }

  openReview() {
    this.#shell.open("review", this.record, this.current.match.hand_number);
  }

  /** A press that asks only to get on with it. */
  hurry() {
    if (this.playback.ending) this.playback.finish();
    else this.playback.catchUp();
  }

  nextHand() {
    if (this.#isPending()) return;
    if (this.playback.isBehind || this.playback.ending) {
      this.hurry();
    } else if (this.position.phase === "hand_over") {
      this.#shell.panels.closeAll();
      this.send({ action: "next-hand" });
    } else {
      this.#refuse("There is no next hand to deal yet.");
    }
  }

  /** @param {MoveOption[]} options */
  showHint(options) {
    const { action, card } = options[0].move;
    this.playback.stop();
    this.#hint = options;
    this.table.clear();
    this.table.selected = action === "draw" ? null : card;
  }

  /** @param {Action} action */
  async send(action) {
    this.playback.stop();
    this.table.clear();
    const sent = this.#source.play(action);
    // At once, so that no second press is judged as if this move hadn't been made.
    this.#receive();
    const result = await sent;
    if (!result.ok && result.code !== "queued") this.#refuse(result.message);
  }

  leave() {
    this.#hasLeft = true;
    this.#unsubscribe();
    this.playback.stop();
  }

  get #review() {
    const { reviews, match } = this.current;
    const review = reviews?.[match.hand_number] ?? this.#fetchedReview;
    return review?.number === match.hand_number && resultOf(match) ? review : undefined;
  }

  #prompt() {
    const { status, pending, isHeldUp } = this.current;
    if (pending?.action === "undo") return "Taking back your move…";
    if (isHeldUp) return "Your move is waiting.";
    if (status && !this.playback.isBehind) return status;
    const [hinted, { selected }] = [this.hint?.[0].move, this.table];
    const isFollowed = hinted && (hinted.action === "draw" || !selected || selected === hinted.card);
    return isFollowed ? `Hint: ${moveAdvice(hinted)}.` : null;
  }

  /** @param {string} reason A review, and its Next hand, may have outlived this table. */
  #refuse(reason) {
    if (this.#hasLeft) this.#shell.report(reason);
    else this.table.refuse(reason);
  }

  #isPending() {
    // Usually this is the second half of a double tap, and the answer is on its way.
    if (this.current.pending && this.current.isHeldUp) this.#refuse(STILL_WAITING);
    return Boolean(this.current.pending);
  }

  /**
   * While the other seat's turn is being shown, the stock is what it seems and may be drawn from. The upcard isn't.
   * @param {string} move
   */
  #admits(move) {
    if (this.#isPending()) return false;
    if (!this.playback.isBehind || (move !== "stock" && move !== "upcard")) return true;
    const latest = seated(this.current.match);
    const isAsItSeems = move === "stock" && latest.phase === "draw" && !isLastDraw(latest);
    if (isAsItSeems) this.playback.stop();
    else this.playback.catchUp();
    return isAsItSeems;
  }

  #receive() {
    if (this.#hasLeft) return;
    const [before, after] = [this.#current, this.#source.current()];
    this.#current = after;
    // A server that was set back to a backup may reopen a hand that had finished.
    if (!before || !after || before.key !== after.key || after.match.hands.length < before.match.hands.length) {
      if (before) this.#getUp();
      if (after) this.#sitDown();
    } else if (before.match.version !== after.match.version) {
      this.#advance(before.match, after);
    }
    this.#shell.redraw();
  }

  #getUp() {
    this.playback.stop();
    this.#fetchedReview = undefined;
    this.#shell.hands.forget();
    this.#shell.panels.closeAll(PANELS_OF_A_MATCH);
    this.#clearTurn();
    this.table.selected = null;
  }

  #sitDown() {
    const { match } = this.current;
    if (isHandOver(match)) this.#fetchReview();
    else if (afterOwnMoves(match) === 0) this.#deal();
  }

  #clearTurn() {
    const { selected } = this.table;
    this.#hint = null;
    this.#isTakenBack = false;
    this.table.clear();
    if (selected && this.#current?.match.cards.includes(selected)) this.table.selected = selected;
  }

  /**
   * @param {Position} before
   * @param {TableMatch} seat
   */
  #advance(before, { match, opponent }) {
    const isNewHand = match.hand_number !== before.hand_number;
    // Such as a friend saying that they are ready, or resigning between hands.
    const isSameStage = match.phase === before.phase || (isHandOver(before) && isHandOver(match));
    if (!isNewHand && isSameStage && JSON.stringify(match.moves) === JSON.stringify(before.moves)) return;
    this.#clearTurn();
    if (isNewHand) this.#shell.panels.closeAll(["review"]);
    if (isNewHand && afterOwnMoves(match) === 0) {
      this.#deal();
    } else if (!isNewHand && match.moves.length < before.moves.length) {
      this.playback.stop();
      this.#isTakenBack = true;
      this.#shell.speech.say(TAKEN_BACK, tellLayout(match), tellUpcard(match), ...this.#outlook());
    } else {
      const known = isNewHand ? 0 : before.moves.length;
      const [own, shown] = [afterOwnMoves(match), Math.min(this.playback.count, known)];
      this.#shell.speech.say(tellMoves(match.moves.slice(known), opponent), ...this.#outlook());
      this.playback.showFrom(Math.max(own, shown), own <= known && shown === known);
    }
    if (isHandOver(match)) this.#fetchReview();
  }

  #deal() {
    const { match, opponent } = this.current;
    this.table.selected = null;
    this.#shell.sound.play("deal");
    const opening = tellMoves(match.moves, opponent);
    this.#shell.speech.say(
      `Hand ${match.hand_number}.`,
      tellLayout(match),
      opening,
      tellUpcard(match),
      ...this.#outlook(),
    );
    this.playback.showFrom(0);
  }

  async #fetchReview() {
    const { key, path, match } = this.current;
    if (this.#review || !resultOf(match)) return;
    const result = await this.#shell.hands.review(path, match.hand_number);
    if (result.ok && key === this.#current?.key) this.#fetchedReview = result.value;
    this.#shell.redraw();
  }

  /** @param {string | null} what */
  #onStep(what) {
    const { sound, speech, redraw } = this.#shell;
    const { match, opponent } = this.current;
    const [winner, review] = [resultOf(match)?.winner, this.playback.ending?.review];
    this.table.remark = null;
    if (what === "reveal" && review) speech.add(tellLayoffs(review, opponent), review.explanation);
    if (what === "reveal") sound.play("sort");
    else if (what === "score" || what === "match") winner && sound.play(winner === "you" ? "win" : "lose");
    else if (what && what !== "call") sound.play(what);
    redraw();
  }

  #onFinish() {
    if (!this.#shell.panels.top) this.openReview();
    this.#shell.redraw();
  }

  #outlook() {
    const { match, opponent } = this.current;
    const ending = isHandOver(match) ? [tellLatest(match, opponent), tellScore(match, opponent)] : [];
    return [...ending, tellNextStep(seated(match), opponent)];
  }
}

/**
 * @param {TableMatch["match"]} match
 * @returns {Position}
 */
function seated(match) {
  return match.turn === "opponent" && !isHandOver(match) ? { ...match, phase: "waiting" } : match;
}

/**
 * How many moves to show at once. The player's own are never played out, even those made on another device.
 * @param {Position} position
 */
function afterOwnMoves({ moves }) {
  return moves.findLastIndex((move) => move.seat === "you") + 1;
}
