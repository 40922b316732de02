// One friend's page: the matches together, how the two compare, and renaming or removing them.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { Findings, together } from "../findings.js";
import { firstPages } from "./pages.js";
import { named, object } from "./words.js";

const NOTHING_PENDING = () => ({ pending: 0 });

export class Friendship {
  #shell;
  #onChange;
  #pages = 1;
  /** @type {`/players/me/friends/${string}`} */
  #path;

  /**
   * @param {Shell} shell
   * @param {Schemas["Friend"]} friend
   * @param {() => void} onChange The friend has been renamed or removed.
   */
  constructor(shell, friend, onChange) {
    const { request } = shell.game;
    this.#shell = shell;
    this.#onChange = onChange;
    this.#path = `/players/me/friends/${friend.id}`;
    this.friend = friend;
    const page = (/** @type {string} */ cursor) => request("GET", `/players/me/history?friend=${friend.id}&${cursor}`);
    const ask = () => together(request("GET", this.#path), firstPages(page, this.#pages));
    this.matches = new Findings(shell, ask, NOTHING_PENDING, ([latest]) => {
      this.friend = latest;
    });
    const compare = () => request("GET", `${this.#path}/comparison`, undefined, { patient: true });
    /** @type {Findings<Schemas["FriendComparison"]>} Each asking analyses a few more hands. */
    this.comparison = new Findings(shell, compare, NOTHING_PENDING, ({ pending }) => pending && this.comparison.read());
  }

  leave() {
    this.matches.stop();
    this.comparison.stop();
  }

  showOlder() {
    this.#pages += 1;
    this.matches.read();
  }

  /** @param {string} typed Left empty, it brings back their own name. */
  async rename(typed) {
    const result = await this.#shell.game.request("PATCH", this.#path, { name: typed.trim() });
    if (result.ok) this.friend = result.value;
    const isUnfit = !result.ok && result.code === "invalid_request";
    const failure = isUnfit ? "A name can have up to 40 letters, figures and signs." : !result.ok && result.message;
    this.#shell.report(failure || `You now see them as ${object(named(this.friend))}.`);
    this.#onChange();
  }

  askToRemove() {
    this.#shell.ask({
      title: `Remove ${object(named(this.friend))}?`,
      text: "They can no longer ask you for a match. Your matches are kept, and playing by a link makes you friends again.",
      verb: "Remove",
      onConfirm: () => this.#remove(),
    });
  }

  async #remove() {
    const result = await this.#shell.game.request("DELETE", this.#path);
    if (!result.ok) return this.#shell.report(result.message);
    this.#shell.panels.closeAll(["friendship"]);
    this.#onChange();
  }
}
