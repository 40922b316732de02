// One friend match on the screen: what the table is told of it, and all else that can be done there.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Failure, Match, MatchRecord, Onward } from "../../model/types.js"
 * @import { Wording } from "../play/source.js"
 * @import { MenuItem, Shell } from "../shell.js"
 */
import { hasEnded, isInPlay, isOnlyNews } from "../../data/index.js";
import { Awake } from "./awake.js";
import { object, shortName, subject, tellNews, tellWait, tellWinner } from "./words.js";

/** The server counts a player as present for 12 s after each asking. */
const HEARTBEAT_MS = 8000;
/** The panels that a resignation or a claim replaces. Any other is being read. */
const OF_A_LIVE_MATCH = ["presence", "confirm", "declare", "menu"];

export class FriendController {
  /** @type {Failure | null} Why the server's last answer wasn't the match. */
  failure = null;
  hasHeard = false;
  #shell;
  #showResult;
  #tab;
  #awake;
  /** @type {Match | undefined} As it was when its news was last told. */
  #told;
  #stop = () => {};

  /**
   * @param {Shell} shell
   * @param {string} id
   * @param {(controller: FriendController) => void} showResult
   * @param {{hidden: boolean}} tab The document is one.
   * @param {WakeLock} [wakeLock]
   */
  constructor(shell, id, showResult, tab, wakeLock) {
    this.#awake = new Awake(wakeLock);
    this.id = id;
    this.#shell = shell;
    this.#showResult = showResult;
    this.#tab = tab;
  }

  get save() {
    return this.#shell.game.saves.peek(this.id);
  }

  get match() {
    return this.save?.match;
  }

  /** The server knows no such match of this player's, and nor does this browser. */
  get isStranger() {
    return !this.save && this.failure !== null && this.failure.retryAfterMs === undefined;
  }

  /** Whether the friend is at the table, or null if that isn't known just now. */
  get isFriendHere() {
    return this.hasHeard && !this.failure && this.#shell.game.snapshot.online ? this.#dealt.opponent_present : null;
  }

  /** @returns {MatchRecord} */
  get record() {
    const match = this.#dealt;
    return { path: match.path, title: `Against ${object(match)}`, opponent: shortName(match), match };
  }

  /** What the table is given. */
  get kind() {
    /** @type {(save: Save) => Wording} */
    const word = (save) => {
      const { title, opponent } = this.record;
      return { title, opponent, status: tellWait(save.match, this.isFriendHere), nextStep: this.#nextStep(save) };
    };
    return { word, showResult: () => this.#showResult(this), menu: () => this.#menu() };
  }

  /** Call it once the table has subscribed, so that news is spoken after the moves and not replaced by them. */
  arrive() {
    this.#told = this.match;
    const unsubscribe = this.#shell.game.subscribe(() => this.#tell());
    const heartbeat = setInterval(() => this.#tab.hidden || this.showPresence(), HEARTBEAT_MS);
    this.#stop = () => {
      unsubscribe();
      clearInterval(heartbeat);
      this.#showResult = () => {};
      this.#awake.keepFor(null);
      this.#awake = new Awake(undefined);
    };
    return this.showPresence();
  }

  leave() {
    this.#stop();
  }

  /** Call it when the tab is hidden or shown. */
  onVisibilityChange() {
    if (this.#tab.hidden) this.#tell();
    else this.showPresence();
  }

  /** Asks for the match, which shows the friend that the player is here. The moves come by the feed. */
  async showPresence() {
    const { game, panels, redraw } = this.#shell;
    const reply = await game.matches.fetch(`/friend-matches/${this.id}`);
    const isArriving = reply.ok && !this.hasHeard;
    this.failure = reply.ok ? null : reply;
    this.hasHeard ||= reply.ok;
    if (isArriving && reply.value.winner && !panels.top) this.#showResult(this);
    this.#tell();
    redraw();
  }

  askToResign() {
    this.#shell.ask({
      title: "Resign the match?",
      text: `That gives ${object(this.#dealt)} the win, whatever the score.`,
      verb: "Resign",
      onConfirm: () => this.#command("resign"),
    });
  }

  accept() {
    return this.#command("accept");
  }

  claim() {
    return this.#command("claim");
  }

  askToCancel() {
    this.#shell.ask({
      title: "Withdraw the invitation?",
      text: "Its link and code will stop working, for anyone who has them.",
      verb: "Withdraw",
      onConfirm: () => this.cancel("The invitation is canceled. Its link no longer works."),
    });
  }

  /** @param {string} done What to say then. */
  async cancel(done) {
    if (!(await this.#command("cancel"))) return;
    this.#shell.router.replace("/");
    this.#shell.report(done);
  }

  async rematch() {
    const { rematch_id } = this.#dealt;
    if (rematch_id) this.#shell.router.replace(`/friend/${rematch_id}`);
    else await this.#command("rematch");
  }

  get #dealt() {
    return /** @type {Match} */ (this.match);
  }

  /** @param {"accept" | "resign" | "claim" | "cancel" | "rematch"} command */
  async #command(command) {
    const result = await this.#shell.game.matches.command(this.#dealt, command);
    const isOvertaken = !result.ok && result.code === "stale_version";
    const overtaken = command === "claim" ? "moved, so the match goes on" : "answered";
    const message = isOvertaken ? `Your friend has just ${overtaken}.` : !result.ok && result.message;
    this.#shell.report(message || null);
    return result.ok;
  }

  /** @type {(save: Save) => Onward | null} */
  #nextStep(save) {
    const { match } = save;
    if (!isInPlay(save) && !match.winner) return { label: "Friends", act: () => void this.#shell.open("friend") };
    if (match.needs_you === "claim") return { label: "Claim the win", act: () => this.claim() };
    if (match.phase !== "hand_over") return null;
    const isReady = match.asked_by === "you" || Boolean(this.#shell.game.outbox.pendingIn(save));
    const note = match.asked_by === "opponent" ? `${subject(match)} is ready` : undefined;
    return { label: isReady ? "Waiting…" : "Ready", isWaiting: isReady, note, key: "n", act: () => this.#beReady() };
  }

  async #beReady() {
    const { game, panels, speech, report } = this.#shell;
    panels.closeAll();
    if (this.#dealt.asked_by === "you") return speech.say(tellWait(this.#dealt, this.isFriendHere) ?? "");
    const result = await game.play(/** @type {Save} */ (this.save), { action: "next-hand" });
    if (!result.ok && result.code !== "queued" && result.code !== "move_pending") report(result.message);
  }

  /** @returns {MenuItem[]} */
  #menu() {
    return this.#dealt.allows.includes("resign")
      ? [{ label: "Resign", icon: "flag", act: () => this.askToResign() }]
      : [];
  }

  #tell() {
    const [before, save] = [this.#told, this.save];
    const after = save?.match;
    this.#told = after;
    // What the player has seen at this table needs no notice elsewhere. A turn is still theirs when they leave.
    if (save && isOnlyNews(save.match) && !this.#tab.hidden) this.#shell.game.notices.dismissCall(save);
    const isWaiting = after && !hasEnded(after) && !after.needs_you && !this.#tab.hidden;
    this.#awake.keepFor(isWaiting ? `version ${after.version}` : null);
    if (!before || !after || before === after) return;
    const news = tellNews(before, after);
    if (news) this.#shell.speech.add(news);
    if (after.forfeit && !before.forfeit) {
      if (this.#shell.panels.all.some(({ name }) => !OF_A_LIVE_MATCH.includes(name)))
        this.#shell.report(tellWinner(after));
      else this.#showResult(this);
    }
    if (after.rematch_id && !before.rematch_id) this.#shell.router.replace(`/friend/${after.rematch_id}`);
  }
}
