import { isTemporary, matchPath } from "./api.js";
import { failure, MESSAGES, success } from "./messages.js";
import { isUnsent } from "./saves.js";

/** @import { Game } from "./index.js" */
/** @import { Choice, Kept, Reply, RequestOptions } from "./types.js" */

/** With a device to play on, a server that hangs is given up on sooner. */
const ABSENT_AFTER_MS = 4000;
/** Its last reply is kept, so that drills already fetched can be done with no connection. */
const DRILLS = "/players/me/drills";

/** Who answers a request: the server or, in its absence, the same rules on this device. Both answer alike. */
export class Sources {
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Kept} save Ranked has no transcript, and so stays with the server. */
  canPlayHere({ match, transcript }) {
    return this.#game.device.isReady && transcript?.version === match.version && match.mode !== "ranked";
  }

  /** @type {(choice: Choice) => Promise<Reply>} */
  async start({ opponent, mode, number }) {
    const body = { opponent, mode, ...(mode === "numbered" && { number }) };
    const reply = await this.#either(mode !== "ranked", "POST", "/matches", body);
    const hasOtherWay = mode === "ranked" && this.#game.device.isReady && !reply.ok && reply.code === "unreachable";
    return hasOtherWay ? { ...reply, message: MESSAGES.ranked_unreachable } : reply;
  }

  /** @type {(save: Kept, method: string, rest: string, body?: unknown, options?: RequestOptions) => Promise<Reply>} */
  async ask(save, method, rest, body, options) {
    const path = matchPath(save.match, rest);
    if (!isUnsent(save)) return this.#either(this.canPlayHere(save), method, path, body, options, save);
    // The server must not answer from a position that has been left behind.
    return this.canPlayHere(save) ? this.#here(method, path, body, save) : failure("not_found");
  }

  /** @type {(method: string, path: string, body?: unknown, options?: RequestOptions) => Promise<Reply>} */
  async request(method, path, body, options) {
    const reply = await this.#either(/^\/(tools|positions)\//.test(path), method, path, body, options);
    if (method !== "GET" || path !== DRILLS) return reply;
    if (reply.ok) await this.#game.store.set("drills", reply.value);
    const kept = isTemporary(reply) && (await this.#game.store.load("drills"));
    return kept ? success(kept) : reply;
  }

  /** @type {(mayBeHere: boolean, method: string, path: string, body: unknown, options?: RequestOptions, save?: Kept) => Promise<Reply>} */
  async #either(mayBeHere, method, path, body, options, save) {
    const { player, device, sync } = this.#game;
    if (!mayBeHere || !device.isReady) return player.request(method, path, body, options);
    const remote =
      sync.online && (await player.request(method, path, body, { ...options, timeoutMs: ABSENT_AFTER_MS }));
    return remote && !isTemporary(remote) ? remote : this.#here(method, path, body, save);
  }

  /** @type {(method: string, path: string, body: unknown, save?: Kept) => Promise<Reply>} */
  #here(method, path, body, save) {
    const { device, records } = this.#game;
    return device.answer({ method, path, body, transcript: save?.transcript, bests: records.bests });
  }
}
