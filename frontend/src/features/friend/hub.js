// Play a friend: inviting, typing a code, and the player's matches.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Shell } from "../shell.js"
 */
import { nameIfGiven } from "./guest.js";
import { codeIn, isLive } from "./words.js";

const CODE_LENGTH = 10;
const FINISHED_SHOWN = 5;

export class Hub {
  isBusy = false;
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /** @param {string} name As typed. It may be left empty. */
  invite(name) {
    return this.#attempt(async () => {
      const problem = await nameIfGiven(this.#shell, name);
      if (problem) return problem;
      const made = await this.#shell.game.matches.invite();
      return made.ok ? this.go(made.value.id) : made.message;
    });
  }

  /** @type {(typed: string, name?: string) => Promise<void>} A name typed beside the code is not asked for again. */
  enter(typed, name = "") {
    return this.#attempt(async () => {
      const code = codeIn(typed);
      if (!code) return "Type the code that your friend gave you.";
      if (code.length !== CODE_LENGTH) return `A code has ${CODE_LENGTH} letters and digits. That has ${code.length}.`;
      const invite = await this.#shell.game.request("POST", "/invites/show", { code });
      if (!invite.ok) return invite.message;
      return (await nameIfGiven(this.#shell, name)) ?? this.go(`join/${encodeURIComponent(code)}`);
    });
  }

  /** @param {string} place */
  go(place) {
    this.#shell.panels.closeAll();
    this.#shell.router.go(`/friend/${place}`);
    return null;
  }

  /** @param {() => Promise<string | null>} task Gives what went wrong. */
  async #attempt(task) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.#shell.panels.report("friend", null);
    const problem = await task();
    this.isBusy = false;
    this.#shell.panels.report("friend", problem);
  }
}

/** @param {Save[]} saves Lists the friend matches among them, those that need the player first. */
export function inOrderOfNeed(saves) {
  const matches = saves.flatMap(({ match, state }) => (match.mode === "friend" && state !== "lost" ? match : []));
  const others = matches.filter((match) => !match.needs_you);
  return [
    ...matches.filter((match) => match.needs_you),
    ...others.filter(isLive),
    ...others.filter((match) => match.phase === "inviting"),
    ...others.filter((match) => match.winner).slice(0, FINISHED_SHOWN),
  ];
}
