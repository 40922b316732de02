/**
 * @import { Game } from "../data/index.js"
 * @import { Analysis, Result, Review } from "../model/types.js"
 */

/** Analyses are large. This is more than the longest match needs. */
const MOST_KEPT = 60;

/** The finished hands of any match, by its path in the API. */
export class Hands {
  #game;
  /** @type {Map<string, Promise<Result<Analysis>>>} */
  #analyses = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @type {(path: string, number: number) => Promise<Result<Review>>} */
  async review(path, number) {
    const found = await this.#game.matches.find(path);
    return found.ok ? this.#game.matches.review(found.value, number) : found;
  }

  /** @type {(path: string, number: number) => Promise<Result<Analysis>>} */
  async analysis(path, number) {
    const { matches } = this.#game;
    const key = `${path} ${number}`;
    const answer =
      this.#analyses.get(key) ??
      matches.find(path).then((found) => (found.ok ? matches.analysis(found.value, number) : found));
    this.#analyses.set(key, answer);
    const [oldest] = this.#analyses.keys();
    if (this.#analyses.size > MOST_KEPT) this.#analyses.delete(oldest);
    const result = await answer;
    if (!result.ok) this.#analyses.delete(key);
    return result;
  }

  /** A server that was set back to a backup may deal a hand's number again. */
  forget() {
    this.#analyses.clear();
  }
}
