/**
 * @import { Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */

const CODE_MS = 600_000;
const LONGEST_CODE = 40;
const UNKNOWN = "That code isn’t known. Check it, or make a new one: each works once, for ten minutes.";

/** Making a code on one device, and using it on another. */
export class LinkController {
  /** @type {string | null} In two halves, to be read off easily. */
  code = null;
  /** @type {string | null} */
  message = null;
  isLinked = false;
  isAsking = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #expiry;
  #shell;
  #onLinked;

  /**
   * @param {Pick<Shell, "game" | "redraw">} shell
   * @param {{typed?: string, onLinked?: () => unknown}} [start] A link's code is only filled in: joining takes a press.
   */
  constructor(shell, { typed = "", onLinked } = {}) {
    this.#shell = shell;
    this.#onLinked = onLinked;
    this.typed = typed.slice(0, LONGEST_CODE);
    this.isInvited = Boolean(typed);
  }

  async makeCode() {
    const result = await this.#ask(() => this.#shell.game.request("POST", "/players/me/link-codes"));
    if (!result?.ok) return;
    const { code } = result.value;
    this.code = `${code.slice(0, code.length / 2)}-${code.slice(code.length / 2)}`;
    this.stop();
    this.#expiry = setTimeout(() => {
      this.code = null;
      this.#tell("That code has run out. Show a new one if you still need it.");
    }, CODE_MS);
    this.#shell.redraw();
  }

  async join() {
    // A whole link may have been pasted.
    const code = this.typed.replace(/^.*\//s, "").replace(/[^\p{L}\p{N}]/gu, "");
    if (!code) return this.#tell("Type the code that your other device shows.");
    if (code.length > LONGEST_CODE) return this.#tell(UNKNOWN);
    if (code.toUpperCase() === this.code?.replace("-", ""))
      return this.#tell("That is this device’s own code. Type it on the other one.");
    const result = await this.#ask(() => this.#shell.game.linkDevice(code));
    if (!result?.ok) return;
    this.isLinked = true;
    this.stop();
    this.#shell.redraw();
    this.#onLinked?.();
  }

  stop() {
    clearTimeout(this.#expiry);
  }

  /** @type {<T>(request: () => Promise<Result<T>>) => Promise<Result<T> | null>} */
  async #ask(request) {
    if (this.isAsking) return null;
    this.isAsking = true;
    this.#tell(null);
    const result = await request();
    this.isAsking = false;
    this.#tell(result.ok ? null : result.code === "not_found" ? UNKNOWN : result.message);
    return result;
  }

  /** @param {string | null} message */
  #tell(message) {
    this.message = message;
    this.#shell.redraw();
  }
}
