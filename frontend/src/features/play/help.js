// Hint and Undo, in a match against the computer. Using either marks the match as assisted.

/**
 * @import { Shell } from "../shell.js"
 * @import { PlayController } from "./controller.js"
 */
import { outOfTurn } from "../../model/obstacles.js";
import { STILL_WAITING } from "./controller.js";

export class Help {
  isThinking = false;
  /** The position of the latest hint, as the coach reads it. */
  hintLine = "";
  #shell;
  #play;

  /**
   * @param {Shell} shell
   * @param {PlayController} play
   */
  constructor(shell, play) {
    this.#shell = shell;
    this.#play = play;
  }

  get hint() {
    return this.#play.hint;
  }

  get scene() {
    return this.#play.scene();
  }

  get isRanked() {
    return !this.#shell.game.snapshot.table?.match.allows.includes("hint");
  }

  get isAssisted() {
    return Boolean(this.#shell.game.snapshot.table?.match.assisted);
  }

  /** A Ranked match has only the card tracker. */
  get isOffered() {
    return !this.isRanked || this.#shell.settings.current.tracker;
  }

  get hintObstacle() {
    const { pending, match } = this.#play.current;
    return pending ? STILL_WAITING : outOfTurn(match);
  }

  get undoObstacle() {
    const hasMoved = this.#play.current.match.moves.some((move) => move.seat === "you");
    return this.hintObstacle ?? (hasMoved ? null : "You haven’t moved yet in this hand.");
  }

  open() {
    if (this.isOffered) this.#shell.open("coach", this);
  }

  async askForHint() {
    const { game, panels } = this.#shell;
    const { key, match } = this.#play.current;
    panels.report("coach", this.hintObstacle);
    if (this.hintObstacle) return;
    this.isThinking = true;
    this.#play.playback.catchUp();
    const result = await game.matches.hint(match);
    this.isThinking = false;
    this.#shell.redraw();
    if (!this.#play.hasMatch || this.#play.current.key !== key) return;
    if (result.ok) this.hintLine = result.value.position;
    if (!result.ok) this.#shell.report(result.message);
    else if (this.#play.current.match.version === match.version) this.#play.showHint(result.value.options);
  }

  /** Until the match has had help, the key only opens Coach, which says what an undo costs. */
  undoByKey() {
    if (this.isRanked) this.#play.table.refuse("A Ranked match has no undo.");
    else if (this.isAssisted) this.undo();
    else this.open();
  }

  undo() {
    const { panels, report } = this.#shell;
    const obstacle = this.undoObstacle;
    if (obstacle && panels.top) {
      report(obstacle);
    } else if (obstacle) {
      this.#play.table.refuse(obstacle);
    } else {
      panels.closeAll();
      this.#play.send({ action: "undo" });
    }
  }
}
