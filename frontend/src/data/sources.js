import { isTemporary } from "./api.js";
import { MESSAGES, success } from "./messages.js";
import { hasTranscript, transcriptOf } from "./transcripts.js";

/** @import { Choice, Match } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Method, ReplyTo, Requester } from "./routes.js" */
/** @import { Preset, Reply, RequestOptions, Save } from "./types.js" */

/** With a device to play on, a server that hangs is given up on sooner. */
const ABSENT_AFTER_MS = 4000;
/** Its last reply is kept, so that drills already fetched can be done with no connection. */
const DRILLS = "/players/me/drills";

/**
 * Chooses who answers a request: the server or, in its absence, the same rules on this device. Both answer alike.
 * @param {Game} parts
 */
export function createSources({ platform, device, api, store, reviews, player, records, subscribe, notify }) {
  let wasOnline = true;
  subscribe(() => {
    if (!api.online || api.slowRequests.size > 0) device.warmUp();
    if (api.online && !wasOnline && device.mayOffer("reconnected")) notify("offline_offer");
    wasOnline = api.online;
  });

  const canPlayHere = (/** @type {Save} */ save) => device.isReady && hasTranscript(save);

  /** @type {(choice: Choice, preset: Preset) => Promise<Reply<Match>>} */
  async function start({ opponent, mode, number }, preset) {
    // There is no match yet to say what it allows.
    const needsServer = mode === "ranked";
    const reply = await either(!needsServer, "POST", "/matches", { opponent, mode, number, ...preset });
    const hasOtherWay = needsServer && device.isReady && !reply.ok && reply.code === "unreachable";
    return hasOtherWay ? { ...reply, message: MESSAGES.ranked_unreachable } : reply;
  }

  /**
   * Asks something of a match, by the rest of its path. One that is ahead of the server must be playable here.
   * @type {<Verb extends Method, Rest extends string>(save: Save, method: Verb, rest: Rest, body?: unknown,
   *   options?: RequestOptions) => Promise<Reply<ReplyTo<Verb, `/${"matches" | "friend-matches"}/ID${Rest}`>>>}
   */
  const ask = (save, method, rest, body, options) => {
    const path = save.match.path + rest;
    const isOnlyHere = save.state === "ahead" && canPlayHere(save);
    return isOnlyHere ? here(method, path, body, save) : either(canPlayHere(save), method, path, body, options, save);
  };

  /** @type {Requester<RequestOptions>} Sends any request of the API that no part has a command for, as the player. */
  const request = async (method, path, body, options) => {
    const reply = await either(/^\/(tools|positions)\//.test(path), method, path, body, options);
    if (method !== "GET" || path !== DRILLS) return reply;
    if (reply.ok) await store.set("drills", reply.value);
    const kept = isTemporary(reply) && (await store.load("drills"));
    return kept ? success(kept) : reply;
  };

  /** @type {(mayBeHere: boolean, method: Method, path: string, body: unknown, options?: RequestOptions, save?: Save) => Promise<Reply>} */
  async function either(mayBeHere, method, path, body, options, save) {
    if (!mayBeHere || !device.isReady) return player.request(method, path, body, options);
    const remote = api.online && (await player.request(method, path, body, { ...options, timeoutMs: ABSENT_AFTER_MS }));
    return remote && !isTemporary(remote) ? remote : here(method, path, body, save);
  }

  /** @type {(method: Method, path: string, body: unknown, save?: Save) => Promise<Reply>} */
  async function here(method, path, body, save) {
    const transcript = save && transcriptOf(save, await reviews.load(save.match), platform.now());
    return { ...(await device.answer({ method, path, body, transcript, bests: records.bests() })), isLocal: true };
  }

  return { canPlayHere, start, ask, request };
}
