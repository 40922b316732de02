import { isTemporary, matchPath } from "./api.js";
import { failure, MESSAGES, success } from "./messages.js";
import { isUnsent } from "./saves.js";

/** @import { Choice, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Kept, Reply, RequestOptions } from "./types.js" */

/** With a device to play on, a server that hangs is given up on sooner. */
const ABSENT_AFTER_MS = 4000;
/** Its last reply is kept, so that drills already fetched can be done with no connection. */
const DRILLS = "/players/me/drills";

/**
 * Who answers a request: the server or, in its absence, the same rules on this device. Both answer alike.
 * @param {Game} parts
 */
export function createSources({ device, api, store, player, records, subscribe, notify }) {
  let wasOnline = true;
  subscribe(() => {
    if (!api.online || api.slowRequests.size > 0) device.warmUp();
    if (api.online && !wasOnline && device.mayOffer("reconnected")) notify("offline_offer");
    wasOnline = api.online;
  });

  /** @param {Kept} save Ranked has no transcript, and so stays with the server. */
  function canPlayHere({ match, transcript }) {
    return device.isReady && transcript?.version === match.version && match.mode !== "ranked";
  }

  /** @type {(choice: Choice) => Promise<Reply>} */
  async function start({ opponent, mode, number }) {
    const body = { opponent, mode, ...(mode === "numbered" && { number }) };
    const reply = await either(mode !== "ranked", "POST", "/matches", body);
    const hasOtherWay = mode === "ranked" && device.isReady && !reply.ok && reply.code === "unreachable";
    return hasOtherWay ? { ...reply, message: MESSAGES.ranked_unreachable } : reply;
  }

  /** @type {(save: Kept, method: string, rest: string, body?: unknown, options?: RequestOptions) => Promise<Reply>} */
  async function ask(save, method, rest, body, options) {
    const path = matchPath(save.match, rest);
    if (!isUnsent(save)) return either(canPlayHere(save), method, path, body, options, save);
    // The server must not answer from a position that has been left behind.
    return canPlayHere(save) ? here(method, path, body, save) : failure("not_found");
  }

  /**
   * Any request of the API that no part has a command for, as the player. The type that the caller expects is the reply's.
   * @type {<T = any>(method: string, path: string, body?: unknown, options?: RequestOptions) => Promise<Result<T>>}
   */
  async function request(method, path, body, options) {
    const reply = await either(/^\/(tools|positions)\//.test(path), method, path, body, options);
    if (method !== "GET" || path !== DRILLS) return reply;
    if (reply.ok) await store.set("drills", reply.value);
    const kept = isTemporary(reply) && (await store.load("drills"));
    return kept ? success(kept) : reply;
  }

  /** @type {(mayBeHere: boolean, method: string, path: string, body: unknown, options?: RequestOptions, save?: Kept) => Promise<Reply>} */
  async function either(mayBeHere, method, path, body, options, save) {
    if (!mayBeHere || !device.isReady) return player.request(method, path, body, options);
    const remote = api.online && (await player.request(method, path, body, { ...options, timeoutMs: ABSENT_AFTER_MS }));
    return remote && !isTemporary(remote) ? remote : here(method, path, body, save);
  }

  /** @type {(method: string, path: string, body: unknown, save?: Kept) => Promise<Reply>} */
  function here(method, path, body, save) {
    return device.answer({ method, path, body, transcript: save?.transcript, bests: records.bests() });
  }

  return { canPlayHere, start, ask, request };
}
