import { isTemporary } from "./api.js";
import { failure, success } from "./messages.js";
import { randomHex } from "./random.js";

/** @import { Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Requester } from "./routes.js" */
/** @import { RequestOptions } from "./types.js" */

/**
 * @typedef {object} Identity
 * @property {string | null} name
 * @property {string[]} tokens This browser's own, and then any that came with a file.
 * @property {string[]} [fingerprints] Of the tokens of the player's other devices.
 * @property {string} [recovery] The fingerprint of the recovery code.
 * @property {boolean} [wasOfferedRecovery]
 */

/** @type {Identity} */
const NOBODY = { name: null, tokens: [] };
const MOST_SENT = 100;

/**
 * Keeps who the server takes this browser for. A player is made when first needed, with no form.
 * @param {Game} parts
 */
export function createPlayer({ platform, api, store, tasks, forgetAll, notify }) {
  /** @type {() => Identity} */
  const identity = () => store.peek("player") ?? NOBODY;
  /** @returns {string | undefined} */
  const token = () => identity().tokens[0];

  /** @type {Requester<RequestOptions>} Asks as the player, who is first made again if the server has lost them. */
  const request = async (method, path, body, options) => {
    const send = async () => {
      const sentAs = token();
      const reply = await api.request(method, path, body, { ...options, token: sentAs });
      // Nothing of a player who has been erased meanwhile may be stored again.
      return token() === sentAs ? reply : token() ? failure("server_busy", 0) : failure("signed_out");
    };
    // A token that is being claimed would only be refused.
    const reply = token() && !tasks.has("claim") ? await send() : null;
    if (reply && (reply.ok || reply.code !== "unauthorized")) return reply;
    const claimed = await claim(options?.timeoutMs);
    return claimed.ok ? send() : claimed;
  };

  /**
   * Makes this browser's token open a player, together with all that it knows to be the same person's.
   * @type {(timeoutMs?: number) => Promise<Result<unknown>>}
   */
  function claim(timeoutMs) {
    return tasks.run("claim", async () => {
      const recalled = token() ? null : await recall(timeoutMs);
      if (recalled?.ok === false) return recalled;
      const own = await withToken();
      if (!own) return failure("signed_out");
      const { name, tokens, fingerprints = [], recovery } = own;
      const options = { token: tokens[0], timeoutMs };
      const body = {
        tokens: tokens.slice(1, MOST_SENT),
        fingerprints: fingerprints.slice(0, MOST_SENT),
        recovery_fingerprint: recovery,
      };
      let reply = await api.request("PUT", "/players/me", { ...body, name }, options);
      // A name that this server refuses must not keep the player from the table.
      if (!reply.ok && reply.code === "invalid_request") reply = await api.request("PUT", "/players/me", body, options);
      if (reply.ok) recall();
      if (reply.ok || reply.code !== "signed_out") return reply;
      if (token() === tokens[0]) await forgetAll().then(() => notify("signed_out"));
      return failure("signed_out");
    });
  }

  /**
   * Has the server copy this browser's token to a cookie or, if the storage was cleared, give it back from there.
   * @type {(timeoutMs?: number) => Promise<Result<unknown>>} It fails only if it should be tried again.
   */
  async function recall(timeoutMs) {
    const sent = { token: token(), device: platform.deviceName };
    const reply = await api.request("POST", "/browser/key", sent, { timeoutMs });
    const kept = reply.ok && reply.value.token;
    if (kept && kept !== sent.token) await putFirst(kept);
    return isTemporary(reply) ? reply : success(null);
  }

  /** Signs out all but this browser. It takes a new token first, as the files that it has exported hold its old one. */
  async function signOutOthers() {
    const fresh = newToken();
    await update((own) => ({ tokens: [own.tokens[0], fresh, ...own.tokens.slice(1)] }));
    const claimed = await request("PUT", "/players/me", { tokens: [fresh] });
    if (!claimed.ok) return claimed;
    await putFirst(fresh);
    const reply = await request("DELETE", "/players/me/devices");
    if (reply.ok) await update(() => ({ tokens: [fresh], fingerprints: [], recovery: undefined }));
    await recall();
    return reply;
  }

  /**
   * Takes in the feed's word on which tokens are the player's. It claims any that the server has lost or never had.
   * @type {(known: string[], knownRecovery: string | null) => Promise<Result<unknown>>}
   */
  async function rejoin(known, knownRecovery) {
    const { tokens, fingerprints = [], recovery } = identity();
    const isWhole =
      (knownRecovery || !recovery) &&
      tokens.length <= 1 &&
      fingerprints.every((fingerprint) => known.includes(fingerprint));
    await update((own) => ({
      fingerprints: [...new Set([...known, ...(own.fingerprints ?? [])])],
      recovery: knownRecovery ?? own.recovery,
    }));
    const claimed = isWhole ? success(null) : await claim();
    return claimed.ok || isTemporary(claimed) || claimed.code === "signed_out" ? claimed : success(null);
  }

  /** @param {string | null} name As the server has it. */
  async function learnName(name) {
    if (name !== identity().name) await update(() => ({ name }));
  }

  /** @param {string | null} name */
  async function rename(name) {
    const reply = await request("PATCH", "/players/me", { name });
    if (reply.ok) await learnName(reply.value.name);
    return reply;
  }

  /** @param {Identity} other Its tokens are merged in at the feed's next reset. A name that this browser has stays. */
  async function adopt(other) {
    if (!token()) await recall();
    await withToken();
    await update((own) => ({
      name: own.name ?? other.name ?? null,
      tokens: [...new Set([...own.tokens, ...other.tokens])],
    }));
  }

  /**
   * Makes the token if there is none. Of two tabs that do so at once, the first wins.
   * @returns {Promise<Identity | null>} Null if the browser was cleared meanwhile.
   */
  function withToken() {
    const tokens = [newToken()];
    return store.update("player", (own) => (own?.tokens.length ? own : { ...NOBODY, ...own, tokens }));
  }

  /** @param {string} first Becomes the token that requests are sent with. */
  function putFirst(first) {
    return store.update("player", (own) => ({
      ...NOBODY,
      ...own,
      tokens: [...new Set([first, ...(own?.tokens ?? [])])],
    }));
  }

  /** @param {(own: Identity) => Partial<Identity>} change */
  function update(change) {
    return store.update("player", (own) => own && { ...own, ...change(own) });
  }

  return { identity, token, request, claim, recall, signOutOthers, rejoin, learnName, rename, adopt, update };
}

function newToken() {
  return randomHex() + randomHex();
}
