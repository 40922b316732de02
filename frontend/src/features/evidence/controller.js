// What a player can check a verdict against. The play is known already, and the rest is asked for when first wanted.

/**
 * @import { Position } from "../../model/position.js"
 * @import { Move, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { Query } from "../query.js";

/**
 * The position to look into, as the table that shows it knows it.
 * @typedef {object} Subject
 * @property {Pick<Position, "moves" | "discard_pile" | "score">} position
 * @property {string} opponent The name.
 * @property {string | null} [line] The player's choice that the coach is asked about, if there is one.
 * @property {string} [moment] Which choice that is, where the table has moved on from it.
 * @property {Schemas["PositionAnalysis"]} [ranking] The coach's answer, if it is at hand.
 * @property {string[]} [realHand] The opponent's cards at that choice, if they may be shown.
 * @property {string[]} [guessed] Discards that the coach made up.
 * @property {Move} [played] The move to point out.
 * @property {boolean} [isUnsolved] The player has yet to find the best move, so the options stay hidden.
 * @property {{playOn?: () => unknown, board?: () => unknown}} [ways]
 */

/** @typedef {"play" | "hand" | "endings"} Tab */

export class Evidence {
  /** @type {Tab} */
  tab = "play";
  /** @type {Query<Schemas["PositionAnalysis"]> | null} */
  #asking = null;
  #shell;

  /**
   * @param {Pick<Shell, "game" | "redraw">} shell
   * @param {Subject} subject
   */
  constructor(shell, subject) {
    this.#shell = shell;
    this.subject = subject;
  }

  get ranking() {
    return this.subject.ranking ?? this.#asking?.value;
  }

  get failure() {
    return this.#asking?.failure;
  }

  /** @param {Tab} tab */
  show(tab) {
    const [{ game, redraw }, { line, ranking }] = [this.#shell, this.subject];
    this.tab = tab;
    if (tab !== "play" && line && !ranking)
      this.#asking ??= new Query(() => game.request("POST", "/tools/analysis", { position: line }), redraw);
    redraw();
  }

  stop() {
    this.#asking?.stop();
  }
}
