// Following an invitation's link. Nothing takes the seat but `join`.

/**
 * @import { Result, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { Query } from "../query.js";
import { tryName } from "../rename.js";

export class Guest {
  /** Somebody else has the seat. Often that is the same person, in another browser. */
  isTaken = false;
  isJoining = false;
  /** @type {string | null} */
  problem = null;
  #shell;
  #code;
  #hasLeft = false;

  /**
   * @param {Shell} shell
   * @param {string} code
   */
  constructor(shell, code) {
    this.#shell = shell;
    this.#code = code;
    this.invite = new Query(() => this.#look(), shell.redraw);
  }

  lookAgain() {
    this.invite.stop();
    this.invite = new Query(() => this.#look(), this.#shell.redraw);
  }

  /** @param {string} name As typed. It may be left empty. */
  async join(name) {
    if (this.isJoining) return;
    this.isJoining = true;
    this.#shell.redraw();
    this.problem = await nameIfGiven(this.#shell, name);
    const seated = this.problem ? null : await this.#accept();
    if (seated && !seated.ok && !this.isTaken) this.problem = seated.message;
    this.isJoining = false;
    this.#shell.redraw();
  }

  leave() {
    this.#hasLeft = true;
    this.invite.stop();
  }

  /** @returns {Promise<Result<Schemas["Invite"]>>} One of the match's own players goes on to it instead. */
  async #look() {
    const invite = await this.#shell.game.request("POST", "/invites/show", { code: this.#code });
    if (!invite.ok) return invite;
    if (!invite.value.open) {
      // With both seats taken, accepting changes nothing, and tells whether one of them is this player's.
      const own = await this.#accept();
      return own.ok || this.isTaken ? invite : own;
    }
    const { game } = this.#shell;
    await game.sync.caughtUp();
    const own = game.snapshot.saves.find(({ match }) => match.invite === this.#code.toUpperCase());
    if (own) this.#enter(own.match.id);
    return invite;
  }

  async #accept() {
    const result = await this.#shell.game.matches.accept(this.#code);
    this.isTaken = !result.ok && result.code === "invite_taken";
    if (result.ok) this.#enter(result.value.id);
    return result;
  }

  /** @param {string} id */
  #enter(id) {
    if (!this.#hasLeft) this.#shell.router.replace(`/friend/${id}`);
  }
}

/**
 * @param {Pick<Shell, "game">} shell
 * @param {string} typed
 * @returns {Promise<string | null>} Why the player couldn't be given that name.
 */
export async function nameIfGiven({ game }, typed) {
  return typed.trim() && typed.trim() !== game.snapshot.name ? tryName(game, typed) : null;
}
