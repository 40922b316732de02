/**
 * @import { Game } from "../data/index.js"
 * @import { Analysis, Result, Review } from "../model/types.js"
 */

/** Analyses are large. This is more than the longest match needs. */
const MOST_KEPT = 60;

/** The finished hands of any match, by its path in the API. Those of the match at the table come through its save. */
export class Hands {
  #game;
  /** @type {Map<string, Promise<Result<any>>>} */
  #answers = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * @param {string} path
   * @param {number} number
   * @returns {Promise<Result<Review>>}
   */
  review(path, number) {
    return this.#saveAt(path) ? this.#game.table.review(number) : this.#once(`${path}/hands/${number}/review`);
  }

  /**
   * @param {string} path
   * @param {number} number
   * @returns {Promise<Result<Analysis>>}
   */
  analysis(path, number) {
    const ask = this.#saveAt(path) ? () => this.#game.table.analysis(number) : undefined;
    return this.#once(`${path}/hands/${number}/analysis`, ask);
  }

  /** A server that was set back to a backup may deal a hand's number again. */
  forget() {
    this.#answers.clear();
  }

  /** @param {string} path */
  #saveAt(path) {
    const { table } = this.#game.snapshot;
    return table && path === `/matches/${table.match.id}` ? table : null;
  }

  /**
   * @param {string} path
   * @param {() => Promise<Result<any>>} ask
   */
  async #once(path, ask = () => this.#game.request("GET", path)) {
    const answer = this.#answers.get(path) ?? ask();
    this.#answers.set(path, answer);
    const [oldest] = this.#answers.keys();
    if (this.#answers.size > MOST_KEPT) this.#answers.delete(oldest);
    const result = await answer;
    if (!result.ok) this.#answers.delete(path);
    return result;
  }
}
