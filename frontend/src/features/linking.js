/**
 * @import { Result, Schemas } from "../model/types.js"
 * @import { Shell } from "./shell.js"
 */
import { matchCount } from "../model/words/labels.js";
import { inSentence } from "../model/words/names.js";

const CODE_MS = 600_000;
const LONGEST_CODE = 40;
const UNKNOWN =
  "That code isn’t known. Check each letter. A recovery code lasts until you make a new one, and a code that another device shows works once, for ten minutes.";

/** @param {boolean} havePlayed Says what it means to make two players one. */
export function tellMerge(havePlayed) {
  const caution = havePlayed ? " These two have played each other, so they are most likely two people." : "";
  return `The two become one player for good, and either can erase it.${caution}`;
}

/** Making a code on one device, and using it on another. */
export class LinkController {
  /** @type {string | null} */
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
   * @param {Pick<Shell, "game" | "ask" | "redraw">} shell
   * @param {{typed?: string, onLinked?: () => unknown}} [start] A link's code is only filled in: joining takes a press.
   */
  constructor(shell, { typed = "", onLinked } = {}) {
    this.#shell = shell;
    this.#onLinked = onLinked;
    this.typed = typed.slice(0, LONGEST_CODE);
  }

  async makeCode() {
    const result = await this.#ask(() => this.#shell.game.request("POST", "/players/me/link-codes"));
    if (!result?.ok) return;
    this.code = result.value.code;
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
    if (!code) return this.#tell("Type your recovery code, or the code that your other device shows.");
    if (code.length > LONGEST_CODE) return this.#tell(UNKNOWN);
    if (code.toUpperCase() === this.code)
      return this.#tell("That is this device’s own code. Type it on the other one.");
    const other = await this.#ask(() => this.#shell.game.request("POST", "/players/me/merge-preview", { code }));
    if (other?.ok) await (other.value.is_you ? this.#link(code) : this.#askToLink(code, other.value));
  }

  /** @type {(code: string, other: Schemas["MergePreview"]) => void} */
  #askToLink(code, { name, matches, has_played_you }) {
    const { name: own, saves } = this.#shell.game.snapshot;
    const outcome =
      saves.length > 0
        ? `This device is a player too. ${tellMerge(has_played_you)}`
        : "This device will be that player from now on.";
    const hasTwoNames = name && own && name !== own;
    this.#shell.ask({
      title: name ? `Are you ${inSentence(name)}?` : "Is this your code?",
      text: `It is for ${inSentence(name, "a player with no name")}, who has ${matchCount(matches)}. ${outcome}`,
      verb: hasTwoNames ? `Link as ${inSentence(own)}` : "Yes, link",
      onConfirm: () => this.#link(code),
      better: hasTwoNames ? { label: `Link as ${inSentence(name)}`, act: () => this.#link(code, name) } : undefined,
    });
  }

  /** @type {(code: string, name?: string) => Promise<void>} */
  async #link(code, name) {
    const result = await this.#ask(() => this.#shell.game.linkDevice(code, name));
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
