// Choosing, starting, resuming and restarting a match.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Choice, Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { isInPlay, slotOf } from "../../data/index.js";
import { NUMBER_ADVICE, readNumber, todaysNumber } from "../../model/match-number.js";
import { sitDown } from "../resume.js";

export class LobbyController {
  /** @type {{opponent: string, mode: string, number?: string}} */
  #chosen = { opponent: "learner", mode: "ranked" };
  isStarting = false;
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /** The next match, as chosen so far. Until a number is typed it is today's, whatever day that has become. */
  get draft() {
    return { ...this.#chosen, number: this.#chosen.number ?? String(todaysNumber(new Date())) };
  }

  /** The save that Play would carry on with. */
  get draftedSave() {
    const save = this.#shell.game.saves.inSlot(slotOf(this.#choice));
    return save && isInPlay(save) ? save : null;
  }

  /** The match last played, if it is live and this table has none that is: it was begun on another device, say. */
  get liveElsewhere() {
    const { table, saves } = this.#shell.game.snapshot;
    const latest = saves.find((save) => save.match.allows.includes("restart") && (isInPlay(save) || save === table));
    return latest && latest !== table && !(table && isInPlay(table)) && !this.isStarting ? latest : null;
  }

  /** @param {Save} save */
  resume({ match }) {
    return this.#open(() => this.#shell.game.table.resume(match.id));
  }

  get #choice() {
    const { opponent, mode, number } = this.draft;
    return { opponent, mode, number: mode === "numbered" ? readNumber(number) : null };
  }

  /** @param {Partial<LobbyController["draft"]>} changes */
  change(changes) {
    this.#chosen = { ...this.#chosen, ...changes };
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

  /** @param {Save} save */
  askToRestart({ match }) {
    const { ask, game } = this.#shell;
    const deals = match.mode === "numbered" ? "the same deals" : "new deals";
    ask({
      title: "Restart this match?",
      text: `The score and the clock go back to zero, with ${deals}. An unfinished match sets no record.`,
      verb: "Restart",
      onConfirm: () =>
        this.#open(async () => {
          const resumed = await game.table.resume(match.id);
          const save = game.snapshot.table;
          if (!resumed.ok || !save) return resumed;
          return isInPlay(save) ? game.play(save, { action: "restart" }) : game.table.start(match);
        }),
    });
  }

  /** @param {() => Promise<Result<unknown>>} command */
  async #open(command) {
    const { game, router, report } = this.#shell;
    if (this.isStarting) return;
    this.isStarting = true;
    report(null);
    const result = await command();
    this.isStarting = false;
    const { table } = game.snapshot;
    if (!result.ok && result.code !== "queued") report(result.message);
    else if (table) sitDown(router, table.match);
  }
}
