// Friends: the people whom the player has played, inviting somebody new, and typing a code.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Match, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { Findings } from "../findings.js";
import { nameIfGiven } from "./guest.js";
import { accept, goTo, offer } from "./offers.js";
import { firstPages } from "./pages.js";
import { codeIn, isLive } from "./words.js";

const CODE_LENGTH = 10;
const RECOVERY_CODE_LENGTH = 20;
const FINISHED_SHOWN = 5;

export class Hub {
  isBusy = false;
  /** @type {Findings<{items: Schemas["Friend"][], hasMore: boolean}> | undefined} */
  friends;
  #pages = 1;
  #shell;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  arrive() {
    const { game } = this.#shell;
    const page = (/** @type {string} */ cursor) => game.request("GET", `/players/me/friends?${cursor}`);
    // Looking makes no player of a visitor.
    const nobody = { ok: /** @type {const} */ (true), value: { items: [], hasMore: false } };
    const ask = async () => (game.player.token() ? firstPages(page, this.#pages) : nobody);
    this.friends = new Findings(this.#shell, ask, () => ({ pending: 0 }));
  }

  leave() {
    this.friends?.stop();
  }

  showMore() {
    this.#pages += 1;
    this.friends?.read();
  }

  /** The matches that no friend's row stands for: invitations, or with no connection, all. */
  get otherMatches() {
    const all = inOrderOfNeed(this.#shell.game.snapshot.saves);
    const listed = this.friends?.value?.items.map(({ id }) => id);
    if (!listed) return this.friends?.failure ? all : [];
    return all.filter((match) => isOpen(match) && !listed.includes(match.friend ?? ""));
  }

  /** @param {Schemas["Friend"]} friend Lists what is waiting between the two, the most pressing first. */
  openWith(friend) {
    return inOrderOfNeed(this.#shell.game.snapshot.saves).filter(
      (match) => match.friend === friend.id && isOpen(match),
    );
  }

  /** @param {Schemas["Friend"]} friend Gives the one press beside their name. */
  stepWith(friend) {
    const match = this.openWith(friend).find((each) => isLive(each) || each.phase === "inviting");
    if (!match) return { label: "Play", act: () => offer(this.#shell, friend.id) };
    if (match.needs_you === "offer") return { label: "Accept", act: () => accept(this.#shell, match) };
    return { label: isLive(match) ? "Resume" : "Show", act: () => this.go(match.id) };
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
      if (code.length === RECOVERY_CODE_LENGTH) return this.#recover(code);
      if (code.length !== CODE_LENGTH) return `A code has ${CODE_LENGTH} letters and digits. That has ${code.length}.`;
      const invite = await this.#shell.game.request("POST", "/invites/show", { code });
      if (!invite.ok) return invite.message;
      return (await nameIfGiven(this.#shell, name)) ?? this.go(`join/${encodeURIComponent(code)}`);
    });
  }

  /** @param {string} place */
  go(place) {
    goTo(this.#shell, place);
    return null;
  }

  /** @param {string} code Leads a recovery code to its own screen: on a new device, this field is the easiest to find. */
  #recover(code) {
    this.#shell.panels.closeAll();
    this.#shell.router.go(`/link/${encodeURIComponent(code)}`);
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

/** @param {Match} match */
function isOpen(match) {
  return Boolean(match.needs_you) || isLive(match) || match.phase === "inviting";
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
