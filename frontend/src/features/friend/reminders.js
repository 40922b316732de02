// Calls the player to a friend match that needs them, wherever they are: by a notice, a sound and the tab's title.

/**
 * @import { Match } from "../../model/types.js"
 * @import { Notice } from "../../ui/notices.jsx"
 * @import { Shell } from "../shell.js"
 */
import { callOf } from "../../data/index.js";
import { accept, goTo } from "./offers.js";
import { isOffer, tellDeadline, tellNeed } from "./words.js";

/** The table warns of the deadline once a friend has waited ten minutes of their three days. */
const WARNED_AHEAD_MS = (3 * 24 * 60 - 10) * 60_000;

/** @typedef {{hidden: boolean, title: string}} Tab The document is one. */

export class Reminders {
  /** @type {string | null} The match on the screen, which needs no notice. */
  shownId = null;
  /** @type {Set<string>} The calls that have had their sound. */
  #sounded = new Set();
  /** @type {string | null} The warning that was last dismissed. */
  #heeded = null;
  #shell;
  #tab;
  #usualTitle;

  /**
   * @param {Shell} shell
   * @param {Tab} tab
   */
  constructor(shell, tab) {
    this.#shell = shell;
    this.#tab = tab;
    this.#usualTitle = tab.title;
    shell.game.subscribe(() => this.update());
  }

  /** @returns {Notice[]} One at a time. */
  notices() {
    const save = this.#calling().find(({ match }) => !this.#isShown(match));
    const dismiss = () => save && this.#shell.game.notices.dismissCall(save);
    return save ? [{ ...this.#noticeOf(save.match), code: "friend", dismiss }] : this.#deadline();
  }

  /** @returns {Notice[]} One for every match that needs the player, even if its notice was dismissed. */
  waiting() {
    return this.#needing().map(({ match }) => this.#noticeOf(match));
  }

  /** @type {(match: Match) => Notice} */
  #noticeOf(match) {
    const label = match.winner ? "See the result" : isOffer(match) ? "Show" : "Go to the table";
    const action =
      match.needs_you === "offer"
        ? { label: "Accept", act: () => accept(this.#shell, match) }
        : { label, act: () => goTo(this.#shell, match.id) };
    return { code: `friend-${match.id}`, message: `${tellNeed(match)}.`, action };
  }

  /** @param {Match} match A finished match's screen shows the offer of its rematch itself. */
  #isShown({ id, rematch_of, needs_you }) {
    return this.shownId !== null && (id === this.shownId || (needs_you === "offer" && rematch_of === this.shownId));
  }

  /** @returns {Notice[]} */
  #deadline() {
    const { game, panels, redraw } = this.#shell;
    const save = this.#needing().find(({ match }) => match.id === this.shownId);
    if (!save?.match.opponent_claimable_at || panels.top) return [];
    const now = Date.parse(save.match.started_at) + game.clockOf(save).elapsedMs();
    const message = tellDeadline(save.match, now);
    const isDue = Date.parse(save.match.opponent_claimable_at) - now < WARNED_AHEAD_MS;
    const dismiss = () => {
      this.#heeded = message;
      redraw();
    };
    return message && isDue && message !== this.#heeded ? [{ code: "deadline", message, dismiss }] : [];
  }

  /** Call it too when the tab is hidden or shown. */
  update() {
    const { game, sound } = this.#shell;
    const calling = this.#calling();
    const names = calling.map(({ match }) => `${match.id} ${match.needs_you}`);
    const isNews = calling.some(
      ({ match }, index) => !this.#sounded.has(names[index]) && (this.#tab.hidden || match.id !== this.shownId),
    );
    if (isNews && game.sync.isLeading()) sound.play("turn");
    this.#sounded = new Set(names);
    const [first] = calling;
    const isCalling = first && this.#tab.hidden;
    this.#tab.title = isCalling ? `${tellNeed(first.match, true)} · ${this.#usualTitle}` : this.#usualTitle;
  }

  #needing() {
    const { snapshot, outbox } = this.#shell.game;
    return snapshot.saves.filter((save) => save.match.needs_you && save.state !== "lost" && !outbox.pendingIn(save));
  }

  #calling() {
    return this.#needing().filter((save) => callOf(save) !== save.dismissed);
  }
}
