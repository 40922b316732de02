// Decides what the address `/` shows: the table, Home, the lobby, or a wait for the match that a link names.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Failure, Match, Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { isInPlay, slotOf } from "../../data/index.js";
import { addressOf, NUMBER_ADVICE, readLink } from "../../model/match-number.js";
import { Query } from "../query.js";

/** Whom a link means if it names no one. */
const LINKS_OPPONENT = "careful";
/** A reload keeps a finished match on the table for this long. */
const LINGER_MS = 3_600_000;

/** @typedef {"table" | "home" | "lobby" | "opening"} Place */

export class Entrance {
  /** @type {Query<Match> | null} The match that the address names, until it opens. */
  opening = null;
  /** @type {Place | undefined} */
  #shown;
  #shell;

  /** @param {Pick<Shell, "game" | "router" | "report" | "redraw">} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /**
   * Reads the history's entry and the address, and tells what to show.
   * @returns {Place}
   */
  arrive() {
    const { game, router, report } = this.#shell;
    const { table } = game.snapshot;
    if (router.visit === 1 && table && (router.slot || !readLink(router.search))) this.#chooseFirstScreen(table);
    const [{ slot }, link] = [router, readLink(router.search)];
    if (slot) {
      if (!table || slotOf(table.match) !== slot) this.#open(() => game.table.resumeSlot(slot));
    } else if (link?.number) {
      const choice = { opponent: link.opponent ?? LINKS_OPPONENT, mode: "numbered", number: link.number };
      this.#open(() => game.table.open(choice));
    } else if (link) {
      router.reseat(undefined, "/");
      report(`That link names no match. ${NUMBER_ADVICE}`);
    }
    this.#shown = this.#place;
    return this.#shown;
  }

  /** Shows another screen if the saves now call for one, as when a first match arrives or all are erased. */
  follow() {
    const { router } = this.#shell;
    if (!router.isAtRoot || !this.#shown || this.#shown === this.#place) return;
    router.reseat(undefined, "/");
    router.show();
  }

  stopOpening() {
    this.opening?.stop();
    this.opening = null;
  }

  /** @returns {Place} */
  get #place() {
    const { table, saves } = this.#shell.game.snapshot;
    if (this.opening) return "opening";
    if (this.#shell.router.slot && table) return "table";
    return saves.length > 0 ? "home" : "lobby";
  }

  /** @param {Save} table A return goes straight to a live match, and never to one that ended a while ago. */
  #chooseFirstScreen(table) {
    const { game, router } = this.#shell;
    const isStale = !isInPlay(table) && game.platform.now() - table.playedAt > LINGER_MS;
    if (router.isNewVisit && isInPlay(table)) router.reseat(slotOf(table.match), addressOf(table.match));
    else if (isStale && router.slot === slotOf(table.match)) router.reseat(undefined, "/");
  }

  /** @param {() => Promise<Result<Match>>} open */
  #open(open) {
    const { router, report, redraw } = this.#shell;
    this.opening = new Query(open, (result) => {
      if (!result.ok && result.retryAfterMs !== undefined) return redraw();
      this.stopOpening();
      if (result.ok) router.reseat(slotOf(result.value), addressOf(result.value));
      else router.reseat(undefined, "/");
      router.show();
      if (!result.ok) report(this.#whyNoMatch(result));
    });
  }

  /** @param {Failure} failure */
  #whyNoMatch({ code, message }) {
    if (code !== "invalid_request") return message;
    const names = this.#shell.game.snapshot.opponents.map(({ name }) => name);
    const choices = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
    return `That link names an opponent who isn’t here.${choices && ` Choose ${choices}.`}`;
  }
}
