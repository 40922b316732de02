import { matchPath } from "./api.js";
import { failure, success } from "./messages.js";
import { slotOf, stateOf } from "./saves.js";

/** @import { Game } from "./index.js" */
/** @import { Action, Choice, Kept, Match, Result, Schemas } from "./types.js" */

/** Which save this tab is playing, and what the player can do with it. */
export class Table {
  /** @type {string | null} */
  slot = null;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @returns {Kept | null} */
  get save() {
    return this.slot === null ? null : this.#game.saves.peek(this.slot);
  }

  async load() {
    const { platform, store, saves } = this.#game;
    this.slot = platform.tabSlot.get() ?? (await store.load("current"));
    const save = await saves.load(this.slot ?? "");
    // With no table, the lobby comes first, and says which matches Play would carry on with.
    await (save ? saves.loadReviews(save) : saves.loadUsual());
  }

  /** @param {Choice} choice Resumes the unfinished match of that kind, or else starts one. */
  async start(choice) {
    const save = await this.#game.saves.lookUp(choice);
    return save && stateOf(save) === "playing" ? this.resume(save.slot) : this.#startNew(choice);
  }

  /** @param {Choice} choice Shows the saved match of that kind, finished or not, or else starts one. */
  async open(choice) {
    return (await this.#game.saves.lookUp(choice)) ? this.resume(slotOf(choice)) : this.#startNew(choice);
  }

  /** @type {(slot: string) => Promise<Result<Match>>} */
  async resume(slot) {
    const { saves, matches } = this.#game;
    const save = saves.peek(slot) ?? (await saves.load(slot));
    if (!save) return failure("no_match");
    this.#show(slot);
    await saves.loadReviews(save);
    matches.refresh(save);
    return success(save.match);
  }

  /** @param {string} id Seats the player at a match of theirs, which may have been begun on another device. */
  async adopt(id) {
    const { saves, player } = this.#game;
    const reply = await player.request("GET", matchPath({ id }));
    if (!reply.ok) return reply;
    const [match, usual] = [reply.value, slotOf(reply.value)];
    const others = await saves.ofKind(match);
    const isTaken = others.some((save) => save.slot === usual && stateOf(save) === "playing");
    const own = others.find((save) => save.match.id === id && !save.retired);
    return this.resume((own ?? (await saves.begin(isTaken ? `${usual}/${id}` : usual, match))).slot);
  }

  /** @param {unknown} arrangement Any JSON, kept with the match. */
  async arrange(arrangement) {
    if (this.save) await this.#game.saves.update(this.save, () => ({ arrangement }));
  }

  /** @param {Action} action Fails with `queued` if it has to wait for the server, and `move_pending` while another does. */
  play(action) {
    return this.#withSave((save) => this.#game.outbox.play(save, action));
  }

  /** @param {number} hand */
  review(hand) {
    return this.#withSave((save) => this.#game.matches.review(save, hand));
  }

  /** @returns {Promise<Result<Schemas["Hint"]>>} Fails with `stale_version` if the match has moved on elsewhere. */
  hint() {
    return this.#withSave((save) => this.#game.matches.hint(save));
  }

  /** @type {(hand: number) => Promise<Result<Schemas["Analysis"]>>} */
  analysis(hand) {
    const path = `/hands/${hand}/analysis`;
    return this.#withSave((save) => this.#game.matches.ask(save, "GET", path, undefined, { patient: true }));
  }

  /** @type {<T>(command: (save: Kept) => Promise<Result<T>>) => Promise<Result<T>>} */
  async #withSave(command) {
    return this.save ? command(this.save) : failure("no_match");
  }

  /** @type {(choice: Choice) => Promise<Result<Match>>} */
  async #startNew(choice) {
    const result = await this.#game.matches.start(slotOf(choice), choice);
    if (result.ok) this.#show(slotOf(choice));
    return result;
  }

  /** @param {string} slot */
  #show(slot) {
    const { platform, store, changed } = this.#game;
    this.slot = slot;
    platform.tabSlot.set(slot);
    store.set("current", slot);
    changed();
  }
}
