// What a press on the table means, for whoever lends it a position: a match, a replay, a drill or a lesson.
// Every press is judged against the position that is shown.

/**
 * @import { Arrangement } from "../model/arrangement.js"
 * @import { Position } from "../model/position.js"
 * @import { Action, Declaration, Keys, KnockOption, Question } from "../model/types.js"
 * @import { Scene, TableActions } from "./scene.js"
 */
import { nextSort, readArrangement } from "../model/arrangement.js";
import { discardObstacle, drawObstacle, knockObstacle } from "../model/obstacles.js";
import { areSameMelds, deadwoodAfter, declarations, gins, isLastTurn } from "../model/position.js";
import { cardName, written } from "../model/words/cards.js";
import { tellChoice, tellLatest, tellLayout, tellNextStep, tellScore, tellUpcard } from "../model/words/narration.js";

const SORT_NAMES = { melds: "Melds first.", suit: "Sorted by suit.", rank: "Sorted by rank." };

/**
 * A feature's shell has all of these.
 * @typedef {object} Parts
 * @property {() => void} redraw
 * @property {{say: (...sentences: string[]) => void}} speech
 * @property {{play: (effect: string) => void}} sound
 * @property {{current: {secondTap: boolean, moveButtons: boolean}}} settings
 * @property {{closeAll: (names: string[]) => void}} panels
 * @property {(question: Question) => void} ask
 * @property {(declaration: Declaration) => void} declare
 */

/**
 * @typedef {object} Host
 * @property {() => Position} position As it is shown.
 * @property {() => string} opponent The name.
 * @property {(action: Action) => void} play Gets only moves that the position allows.
 * @property {(move: "stock" | "upcard" | "discard" | "knock") => boolean} [admits] May stop a press before it is judged.
 * @property {{get: () => unknown, set: (arrangement: Arrangement) => void}} [arrangement] Where to keep it, if not here.
 * @property {(discard: string) => string[][] | undefined} [suggestedMelds] The layout that a declaration opens on.
 * @property {boolean} [isStudy] There is no score to read out, and gin is neither marked nor asked about.
 */

export class TableController {
  /** @type {string | null} */
  selected = null;
  /** @type {string | null} Why the last thing tried can't be done. */
  remark = null;
  #parts;
  /** Any other confirmation, such as Restart's, outlasts a position. */
  #hasAsked = false;
  #host;
  /** @type {unknown} */
  #arrangement = null;

  /**
   * @param {Parts} parts
   * @param {Host} host
   */
  constructor(parts, host) {
    this.#parts = parts;
    this.#host = host;
  }

  get arrangement() {
    return readArrangement(this.#host.arrangement ? this.#host.arrangement.get() : this.#arrangement);
  }

  /** @returns {Omit<Scene, "deal">} An ordinary turn's scene, for the host to add to or overrule. */
  scene() {
    const [position, opponent, { selected }] = [this.#host.position(), this.#host.opponent(), this];
    const isChoosing = position.phase === "discard" && selected;
    const choice = isChoosing && (discardObstacle(position, selected) ?? tellChoice(position, selected));
    /** @type {TableActions} */
    const actions = {
      draw: (source, seen) => this.draw(source, seen),
      select: (card) => this.select(card),
      discard: (card) => this.discard(card),
      knock: () => this.knock(),
      sort: () => this.sort(),
      reorder: (order, moved) => this.reorder(order, moved),
      offersMoveButtons: this.#parts.settings.current.moveButtons,
      discardsOnSecondTap: this.#parts.settings.current.secondTap,
    };
    const prompt = this.remark ?? (choice || tellNextStep(position, opponent));
    const said = tellLatest(position, opponent);
    const marked = this.#host.isStudy ? [] : gins(position);
    const notes = Object.fromEntries(marked.map(({ discard }) => [discard, "Gin"]));
    return { position, opponent, arrangement: this.arrangement, selected, notes, said, prompt, actions };
  }

  /** @returns {Keys} */
  keys() {
    const chosen = (/** @type {KeyboardEvent} */ { target }) =>
      this.selected ?? /** @type {HTMLElement} */ (target).dataset?.card;
    return {
      ...this.readingKeys(),
      s: () => this.draw("stock"),
      u: () => this.draw("upcard"),
      d: (event) => this.discard(chosen(event)),
      k: (event) => this.knock(chosen(event)),
      o: () => this.sort(),
    };
  }

  /** @returns {Keys} Those for a table that is only watched. */
  readingKeys() {
    return { h: () => this.#parts.speech.say(tellLayout(this.#host.position())), t: () => this.#readTable() };
  }

  /** Forgets what was selected and said, and drops any question about a position that has gone. */
  clear() {
    this.selected = null;
    this.remark = null;
    this.#parts.panels.closeAll(this.#hasAsked ? ["declare", "confirm"] : ["declare"]);
    this.#hasAsked = false;
    this.#parts.redraw();
  }

  /** @param {string} reason Why what the player tried can't be done. */
  refuse(reason) {
    this.remark = reason;
    this.#parts.speech.say(reason);
    this.#parts.sound.play("refuse");
    this.#parts.redraw();
  }

  /** @param {string} card */
  select(card) {
    const position = this.#host.position();
    const isAgain = card === this.selected;
    if (isAgain && this.#parts.settings.current.secondTap && !discardObstacle(position, card)) {
      this.discard(card);
      return;
    }
    this.selected = isAgain ? null : card;
    this.remark = null;
    this.#parts.sound.play("select");
    const after = deadwoodAfter(position, this.selected);
    if (after !== null) this.#parts.speech.say(`Leaves deadwood ${after}.`);
    this.#parts.redraw();
  }

  sort() {
    const arrangement = nextSort(this.#host.position(), this.arrangement);
    this.#arrange(arrangement);
    this.#parts.sound.play("sort");
    this.#parts.speech.say(SORT_NAMES[arrangement.sort]);
  }

  /**
   * @param {string[]} order
   * @param {string} moved
   */
  reorder(order, moved) {
    this.#arrange({ sort: this.arrangement.sort, own: { hand: this.#host.position().hand_number, order } });
    this.#parts.speech.say(`${cardName(moved)}, place ${order.indexOf(moved) + 1} of ${order.length}.`);
  }

  /**
   * @param {"stock" | "upcard"} source
   * @param {string} [seen] The upcard when the press began.
   */
  draw(source, seen) {
    const position = this.#positionIfAllowed(source, drawObstacle);
    const hasChanged = source === "upcard" && seen !== undefined && seen !== position?.discard_pile.at(-1);
    if (position && !hasChanged) this.#play({ action: "draw", source });
  }

  /** @param {string | null} card */
  discard(card = this.selected) {
    const position = this.#positionIfAllowed("discard", (shown) => discardObstacle(shown, card));
    if (!position || !card) return;
    const instead = `A plain discard ${isLastTurn(position) ? "cancels the hand" : "plays on"} instead.`;
    this.#unlessGin(card, { instead, verb: "Discard anyway" }, () => this.#play({ action: "discard", card }));
  }

  /** @param {string | null} card */
  knock(card = this.selected) {
    const position = this.#positionIfAllowed("knock", (shown) => knockObstacle(shown, card));
    if (!position || !card) return;
    const options = declarations(position, card);
    if (options[0].deadwood === 0) {
      this.#declare(options[0]);
      return;
    }
    const instead = `A knock with ${written(card)} gets no gin bonus, and can be undercut.`;
    this.#unlessGin(card, { instead, verb: "Knock anyway" }, () => this.#chooseAmong(options));
  }

  /**
   * Makes a move that isn't gin, after asking if gin is there to be had.
   * @param {string} card The discard.
   * @param {{instead: string, verb: string}} words What the move does, and the button that makes it all the same.
   * @param {() => void} move
   */
  #unlessGin(card, { instead, verb }, move) {
    const all = gins(this.#host.position());
    const gin = all.find((option) => option.discard === card) ?? all[0];
    if (!gin || this.#host.isStudy) {
      move();
      return;
    }
    this.#hasAsked = true;
    this.#parts.ask({
      title: "Pass up gin?",
      text: `You can go gin now, with ${written(gin.discard)} as your discard. ${instead}`,
      verb,
      onConfirm: move,
      better: { label: "Go gin", act: () => this.#declare(gin) },
    });
  }

  /** @param {KnockOption[]} options All have one discard. */
  #chooseAmong(options) {
    const [{ discard }] = options;
    if (options.length === 1) {
      this.#declare(options[0]);
      return;
    }
    const suggested = this.#host.suggestedMelds?.(discard);
    const place = options.findIndex(({ melds }) => suggested && areSameMelds(melds, suggested));
    this.selected = discard;
    const [position, chosen] = [this.#host.position(), Math.max(place, 0)];
    this.#parts.declare({ position, options, chosen, declare: (option) => this.#declare(option) });
  }

  /** @param {KnockOption} option */
  #declare({ discard, melds }) {
    this.#play({ action: "knock", discard, melds });
  }

  /** @param {Action} action */
  #play(action) {
    this.#parts.sound.play(action.action);
    this.clear();
    this.#host.play(action);
  }

  /**
   * @param {"stock" | "upcard" | "discard" | "knock"} move
   * @param {(position: Position) => string | null} obstacleIn
   * @returns {Position | null} The position, unless the player has been told why not.
   */
  #positionIfAllowed(move, obstacleIn) {
    if (this.#host.admits?.(move) === false) return null;
    const position = this.#host.position();
    const obstacle = obstacleIn(position);
    if (obstacle) this.refuse(obstacle);
    return obstacle ? null : position;
  }

  /** @param {Arrangement} arrangement */
  #arrange(arrangement) {
    this.#arrangement = arrangement;
    this.#host.arrangement?.set(arrangement);
    this.#parts.redraw();
  }

  #readTable() {
    const [position, opponent] = [this.#host.position(), this.#host.opponent()];
    this.#parts.speech.say(
      `Hand ${position.hand_number}.`,
      this.#host.isStudy ? "" : tellScore(position, opponent),
      tellLatest(position, opponent),
      tellUpcard(position),
      `The stock has ${position.stock_count} cards.`,
      tellNextStep(position, opponent),
    );
  }
}
