// Choosing, starting, resuming and restarting a match, and keeping the address and the table in step.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Choice, Failure, Match, Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { slotOf, stateOf } from "../../data/index.js";
import { addressOf, NUMBER_ADVICE, readLink, readNumber, todaysNumber } from "../../model/match-number.js";
import { Query } from "../query.js";

/** Whom a link means if it names no one. */
const LINKS_OPPONENT = "careful";

export class LobbyController {
  /** @type {{opponent: string, mode: Match["mode"], number: string}} The next match, as chosen so far. */
  draft = { opponent: "learner", mode: "ranked", number: String(todaysNumber(new Date())) };
  isStarting = false;
  /** @type {Query<Match> | null} A link's match, until it opens. */
  link = null;
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /** The save that Play would carry on with. */
  get draftedSave() {
    const slot = slotOf(this.#choice);
    return this.#shell.game.snapshot.saves.find((save) => save.slot === slot && stateOf(save) === "playing");
  }

  get #choice() {
    const { opponent, mode, number } = this.draft;
    return { opponent, mode, number: mode === "numbered" ? readNumber(number) : null };
  }

  /** @param {Partial<LobbyController["draft"]>} changes */
  change(changes) {
    this.draft = { ...this.draft, ...changes };
    this.#shell.game.saves.lookUp(this.#choice);
    this.#shell.redraw();
  }

  startDraft() {
    const choice = this.#choice;
    if (choice.mode === "numbered" && !choice.number) this.#shell.report(NUMBER_ADVICE);
    else this.start(choice);
  }

  /** @param {Choice} choice */
  start(choice) {
    return this.#open(() => this.#shell.game.table.start(choice));
  }

  /** @param {Pick<Save, "slot" | "match">} save */
  askToRestart({ slot, match }) {
    const { ask, game } = this.#shell;
    const deals = match.mode === "numbered" ? "the same deals" : "new deals";
    ask({
      title: "Restart this match?",
      text: `The score and the clock go back to zero, with ${deals}. An unfinished match sets no record.`,
      verb: "Restart",
      onConfirm: () =>
        this.#open(async () => {
          const resumed = await game.table.resume(slot);
          return resumed.ok ? game.table.play({ action: "restart" }) : resumed;
        }),
    });
  }

  /**
   * Seats the player at the match that the history's entry or the link names.
   * @param {string} search
   */
  followAddress(search) {
    const { game, router, report } = this.#shell;
    const link = readLink(search);
    if (router.slot && game.snapshot.saves.some(({ slot }) => slot === router.slot)) {
      if (router.slot !== game.snapshot.table?.slot) game.table.resume(router.slot);
    } else if (link?.number) {
      const choice = {
        opponent: link.opponent ?? LINKS_OPPONENT,
        mode: /** @type {const} */ ("numbered"),
        number: link.number,
      };
      this.link = new Query(
        () => game.table.open(choice),
        (result) => this.#onLinkAnswer(result),
      );
    } else if (link) {
      report(`That link names no match. ${NUMBER_ADVICE}`);
    }
  }

  dropLink() {
    this.link?.stop();
    this.link = null;
    this.#shell.redraw();
  }

  writeAddress() {
    const { game, router } = this.#shell;
    const { table } = game.snapshot;
    if (!this.link && !this.isStarting && router.isHome) router.seat(table?.slot, table ? addressOf(table.match) : "/");
  }

  /** @param {Result<Match>} result */
  #onLinkAnswer(result) {
    if (result.ok || result.retryAfterMs === undefined) {
      this.dropLink();
      this.writeAddress();
      if (!result.ok) this.#shell.report(this.#whyNoMatch(result));
    }
    this.#shell.redraw();
  }

  /** @param {Failure} failure */
  #whyNoMatch({ code, message }) {
    if (code !== "invalid_request") return message;
    const names = this.#shell.game.snapshot.opponents.map(({ name }) => name);
    const choices = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
    return `That link names an opponent who isn’t here.${choices && ` Choose ${choices}.`}`;
  }

  /** @param {() => Promise<Result<unknown>>} command */
  async #open(command) {
    const { router, report } = this.#shell;
    if (this.isStarting) return;
    this.isStarting = true;
    report(null);
    const result = await command();
    this.isStarting = false;
    if (result.ok || result.code === "queued") router.home();
    else report(result.message);
    this.writeAddress();
  }
}
