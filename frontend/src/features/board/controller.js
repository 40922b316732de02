/**
 * @import { MoveOption } from "../../model/types.js"
 * @import { Subject } from "../evidence/controller.js"
 * @import { Shell } from "../shell.js"
 * @import { Ranking } from "./set-up.js"
 */
import { discardObstacle } from "../../model/obstacles.js";
import { loosePosition, optionFor } from "../../model/study.js";
import { written } from "../../model/words/cards.js";
import { moveName, tellGrade } from "../../model/words/coach.js";
import { tellLayout, tellUpcard } from "../../model/words/narration.js";
import { chance, facedName } from "../../model/words/study.js";
import { TableController } from "../../table/controller.js";

/** A ranked position on the table. A press plays nothing: it shows what the coach makes of that move. */
export class BoardController {
  #shell;

  /**
   * @param {Shell} shell
   * @param {Ranking} ranking
   * @param {string[]} guessed The discards that the coach made up.
   */
  constructor(shell, ranking, guessed) {
    this.#shell = shell;
    this.ranking = ranking;
    this.position = loosePosition(ranking);
    this.guessed = guessed;
    /** The move that the line speaks of. */
    this.shown = ranking.options[0];
    this.table = new TableController(shell, {
      position: () => this.position,
      opponent: () => this.opponent,
      play: (action) => this.show(optionFor(ranking, action)),
      isStudy: true,
    });
    shell.speech.say(tellLayout(this.position), tellUpcard(this.position), ...this.#verdict());
  }

  get opponent() {
    return facedName(this.#shell.game.snapshot.opponents, this.ranking.opponent);
  }

  /** One that came by its line has no sentence for the cards that were assumed. */
  get assumptions() {
    const { assumptions } = this.ranking;
    const cards = this.guessed.map(written);
    const isTold = assumptions.some((sentence) => cards.every((card) => sentence.includes(card)));
    return isTold || !cards.length ? assumptions : [`These discards are a guess: ${cards.join(" ")}.`, ...assumptions];
  }

  /** @returns {Subject} */
  get subject() {
    const { position, opponent, ranking, guessed } = this;
    return { position, opponent, line: ranking.position, ranking, guessed };
  }

  /** @param {MoveOption | undefined} option */
  show(option) {
    if (!option) return;
    this.shown = option;
    this.table.clear();
    this.#shell.speech.say(...this.#verdict());
  }

  /** @param {string} card The best that can be done with it: a discard, or a knock. */
  ask(card) {
    const obstacle = discardObstacle(this.position, card);
    if (!obstacle) this.show(this.ranking.options.find(({ move }) => move.card === card));
    else this.table.refuse(this.position.phase === "draw" ? "The choice here is the draw: press a pile." : obstacle);
  }

  #verdict() {
    const { move, win_chance, reason } = this.shown;
    return [`${moveName(move)}.`, tellGrade(this.shown), `Chance of winning ${chance(win_chance)}.`, reason];
  }
}
