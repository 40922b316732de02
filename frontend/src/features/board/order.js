// An order of play that is being edited. No change moves a discard from one seat to the other unless it is asked to.

/** @import { Ranking } from "./set-up.js" */
import { firstUpcard, turnsSoFar } from "../../model/order-of-play.js";

/**
 * The first upcard, or a discard. A blank one is left for the coach to guess.
 * @typedef {{card: string | null, taken: boolean, isGuess?: boolean, awaitsPair?: boolean}} Row
 */

export class Order {
  /** @type {Row[]} Oldest first. The turns alternate, and the last discard is the opponent's. */
  rows;

  /**
   * @param {Ranking} ranking
   * @param {string[]} guessed
   */
  constructor({ table, moves }, guessed) {
    const position = { moves, discard_pile: table.discard_pile };
    const turns = turnsSoFar(position);
    const cards = [firstUpcard(position), ...turns.flatMap(({ discard }) => discard?.card ?? [])];
    this.rows = cards.map((card, index) => ({
      card,
      taken: turns[index]?.took ?? false,
      isGuess: guessed.includes(card),
    }));
    /** The card just drawn from the stock, if it is known. */
    this.drawn = moves.at(-1)?.source === "stock" ? (moves.at(-1)?.card ?? null) : null;
  }

  /** @param {number} index Whether the player had the chance to take that row's card. Otherwise the opponent had. */
  isOfferedToYou(index) {
    return (this.rows.length - index) % 2 === 1;
  }

  /** @param {string} card Where the play leaves it, unless that is nowhere or the player's hand. */
  placeOf(card) {
    const index = this.rows.findLastIndex((row) => row.card === card);
    if (index < 0 || (this.rows[index].taken && this.isOfferedToYou(index))) return undefined;
    return this.rows[index].taken ? "opponent_pickups" : "discard_pile";
  }

  /** @param {string} card Fills the first blank, or else becomes the latest discard. */
  add(card) {
    const { rows } = this;
    const blank = rows.findIndex((row) => !row.card);
    const row = { card, taken: false };
    // A new round is two discards. Until the second comes, the first stands as the opponent's.
    if (blank < 0) rows.push({ card: null, taken: false, awaitsPair: true }, row);
    else if (rows[blank].awaitsPair) this.rows = [...rows.toSpliced(blank, 1), row];
    else rows[blank] = row;
  }

  /** @param {number} index Leaves a blank. Two blanks in a row are a whole round, and go. */
  clear(index) {
    const { rows } = this;
    rows[index] = { card: null, taken: false };
    const pair = [index - 1, index].find((first) => rows[first]?.card === null && rows[first + 1]?.card === null);
    if (pair !== undefined && rows.length > 2) rows.splice(pair, 2);
  }

  /** @param {string} card */
  remove(card) {
    if (this.placeOf(card)) this.clear(this.rows.findLastIndex((row) => row.card === card));
  }

  /** @param {number} index */
  toggleTaken(index) {
    this.rows[index].taken = !this.rows[index].taken;
  }

  /** @param {number} index Changes places with the row before it. */
  moveEarlier(index) {
    const [earlier, row] = this.rows.slice(index - 1, index + 1).map((each) => ({ ...each, awaitsPair: false }));
    this.rows.splice(index - 1, 2, row, earlier);
  }

  /** @param {string[]} hand */
  request(hand) {
    const hasDrawn = hand.length === 11 && !this.rows.at(-1)?.taken && hand.includes(this.drawn ?? "");
    return { play: this.rows.map(({ card, taken }) => ({ card, taken })), drawn_card: hasDrawn ? this.drawn : null };
  }

  /** @param {Ranking} ranking The answer to `request`. Gives the cards in it that nobody entered. */
  guessedIn(ranking) {
    const filled = new Order(ranking, []).rows;
    return this.rows.flatMap(({ card, isGuess }, index) => (card && !isGuess ? [] : (filled[index].card ?? [])));
  }
}
