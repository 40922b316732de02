// The player's seat in one friend match: the `Sitting` that the table plays, and all else that can be done there.

/**
 * @import { FriendMatch, FriendMatches } from "../../data/friend-matches.js"
 * @import { Failure, MatchRecord, Onward } from "../../model/types.js"
 * @import { Seat, Sitting } from "../play/sitting.js"
 * @import { MenuItem, Shell } from "../shell.js"
 */
import { friendPath, isLive } from "../../data/friend-matches.js";
import { MESSAGES } from "../../data/messages.js";
import { mayClaim, object, shortName, subject, tellNews, tellWait } from "./words.js";

/** The page's notices that aren't about a match against the computer. */
const FOR_ANY_TABLE = /^(friend|warning|slow|update_ready|storage_.*)$/;
const NO_CONNECTION = {
  code: "offline",
  message: "No connection. The match will carry on by itself when there is one.",
};
const MOVE_WAITING = { code: "move_waiting", message: MESSAGES.move_waiting };

export class FriendSeat {
  /** @type {Failure | null} Why the server's last answer wasn't the match. */
  failure = null;
  #shell;
  #matches;
  #showResult;
  #seated = new AbortController();
  /** @type {FriendMatch | undefined} As it was when its news was last told. */
  #told;
  #hasHeard = false;

  /**
   * @param {Shell} shell
   * @param {FriendMatches} matches
   * @param {string} id
   * @param {(seat: FriendSeat) => void} showResult
   */
  constructor(shell, matches, id, showResult) {
    this.id = id;
    this.#shell = shell;
    this.#matches = matches;
    this.#showResult = showResult;
  }

  get match() {
    return this.#matches.held(this.id)?.match;
  }

  /** The server knows no such match of this player's. */
  get isStranger() {
    return this.failure !== null && this.failure.retryAfterMs === undefined;
  }

  /** @returns {MatchRecord} */
  get record() {
    const { path, title, opponent } = /** @type {Seat} */ (this.#seat());
    return { path, title, opponent, match: /** @type {FriendMatch} */ (this.match) };
  }

  /** @returns {Sitting} */
  sitting() {
    return {
      seat: () => this.#seat(),
      subscribe: (listener) => this.#shell.game.subscribe(listener),
      play: (action) => this.#matches.play(this.id, action),
      arrange: (arrangement) => this.#matches.arrange(this.id, arrangement),
      showResult: () => this.#showResult(this),
      menu: () => this.#menu(),
      notices: () => this.notices(),
    };
  }

  /** Call it once the table has subscribed, so that news is spoken after the moves and not replaced by them. */
  sitDown() {
    const { signal } = this.#seated;
    this.#told = this.match;
    const unsubscribe = this.#shell.game.subscribe(() => this.#tell());
    signal.addEventListener("abort", unsubscribe);
    this.#matches.watch(this.id, signal, (reply) => {
      const isArriving = reply.ok && !this.#hasHeard;
      this.failure = reply.ok ? null : reply;
      this.#hasHeard ||= reply.ok;
      if (isArriving && reply.value.winner && !this.#shell.panels.top) this.#showResult(this);
      this.#shell.redraw();
    });
  }

  leave() {
    this.#seated.abort();
  }

  notices() {
    const own = this.#matches.isHeldUp(this.id) ? [MOVE_WAITING] : this.failure ? [NO_CONNECTION] : [];
    const others = this.#shell.notices().filter(({ code }) => FOR_ANY_TABLE.test(code));
    return [...own, ...others.filter(({ code }) => code !== "slow" || own.length === 0)];
  }

  askToResign() {
    this.#shell.ask({
      title: "Resign the match?",
      text: `That gives ${object(this.#dealt)} the win, whatever the score.`,
      verb: "Resign",
      onConfirm: () => this.#command("resign"),
    });
  }

  claim() {
    return this.#command("claim");
  }

  askToCancel() {
    this.#shell.ask({
      title: "Withdraw the invitation?",
      text: "Its link and code will stop working, for anyone who has them.",
      verb: "Withdraw",
      onConfirm: () => this.#cancel(),
    });
  }

  async #cancel() {
    if (!(await this.#command("cancel"))) return;
    this.#shell.router.replace("/");
    this.#shell.report("The invitation is canceled. Its link no longer works.");
  }

  async rematch() {
    const { rematch_id } = this.#dealt;
    if (rematch_id) this.#shell.router.replace(`/friend/${rematch_id}`);
    else await this.#command("rematch");
  }

  get #dealt() {
    return /** @type {FriendMatch} */ (this.match);
  }

  /** @param {Parameters<FriendMatches["command"]>[1]} command */
  async #command(command) {
    const result = await this.#matches.command(this.#dealt, command);
    const isOvertaken = !result.ok && result.code === "stale_version";
    const message = isOvertaken ? "Your friend has just moved, so the match goes on." : !result.ok && result.message;
    this.#shell.report(message || null);
    return result.ok;
  }

  /** @returns {Seat | null} */
  #seat() {
    const held = this.#matches.held(this.id);
    if (!held?.match.cards.length) return null;
    const { match, seenAt, arrangement, outbox } = held;
    const isRunning = isLive(match);
    return {
      key: `friend ${match.id}`,
      path: friendPath(match.id),
      title: `Against ${object(match)}`,
      label: "Friend",
      opponent: shortName(match),
      match: /** @type {Seat["match"]} */ (match),
      arrangement,
      pending: outbox,
      isContested: isRunning,
      isHeldUp: this.#matches.isHeldUp(this.id),
      status: tellWait(match),
      wayOn: this.#wayOn(match),
      clock: { elapsedMs: () => match.elapsed_ms + (isRunning ? Math.max(Date.now() - seenAt, 0) : 0), isRunning },
    };
  }

  /**
   * @param {FriendMatch} match
   * @returns {Onward | null}
   */
  #wayOn(match) {
    if (mayClaim(match)) return { label: "Claim the win", act: () => this.claim() };
    if (match.phase !== "hand_over") return null;
    const isReady = match.asked_by === "you" || Boolean(this.#matches.held(this.id)?.outbox);
    const note = match.asked_by === "opponent" ? `${subject(match)} is ready` : undefined;
    return { label: isReady ? "Waiting…" : "Ready", isWaiting: isReady, note, key: "n", act: () => this.#beReady() };
  }

  async #beReady() {
    const { panels, speech, report } = this.#shell;
    panels.closeAll();
    if (this.#dealt.asked_by === "you") return speech.say(tellWait(this.#dealt) ?? "");
    const result = await this.#matches.play(this.id, { action: "next-hand" });
    if (!result.ok && result.code !== "queued" && result.code !== "move_pending") report(result.message);
  }

  /** @returns {MenuItem[]} */
  #menu() {
    return isLive(this.#dealt) ? [{ label: "Resign", icon: "flag", act: () => this.askToResign() }] : [];
  }

  #tell() {
    const [before, after] = [this.#told, this.match];
    this.#told = after;
    if (!before || !after || before === after) return;
    const news = tellNews(before, after);
    if (news) this.#shell.speech.add(news);
    if (after.forfeit && !before.forfeit) this.#showResult(this);
    if (after.rematch_id && !before.rematch_id) this.#shell.router.replace(`/friend/${after.rematch_id}`);
  }
}
