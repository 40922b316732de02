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
 */

/** @type {Identity} */
const NOBODY = { name: null, tokens: [] };
const MOST_SENT = 100;

/**
 * Keeps who the server takes this browser for. A player is made when first needed, with no form.
 * @param {Game} parts
 */
export function createPlayer({ api, store, tasks, forgetAll }) {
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
      return token() === sentAs ? reply : failure("signed_out");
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
      const { name, tokens, fingerprints = [] } = await withToken();
      const options = { token: tokens[0], timeoutMs };
      const body = { tokens: tokens.slice(1, MOST_SENT), fingerprints: fingerprints.slice(0, MOST_SENT) };
      let reply = await api.request("PUT", "/players/me", { ...body, name }, options);
      // A name that this server refuses must not keep the player from the table.
      if (!reply.ok && reply.code === "invalid_request") reply = await api.request("PUT", "/players/me", body, options);
      if (reply.ok || reply.code !== "signed_out") return reply;
      if (token() === tokens[0]) await forgetAll();
      return failure("signed_out");
    });
  }

  /**
   * Takes in the feed's word on which tokens are the player's. It claims any that the server has lost or never had.
   * @type {(known: string[]) => Promise<Result<unknown>>}
   */
  async function rejoin(known) {
    const { tokens, fingerprints = [] } = identity();
    const isWhole = tokens.length <= 1 && fingerprints.every((fingerprint) => known.includes(fingerprint));
    await update((own) => ({ fingerprints: [...new Set([...known, ...(own.fingerprints ?? [])])] }));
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
    await withToken();
    await update((own) => ({
      name: own.name ?? other.name ?? null,
      tokens: [...new Set([...own.tokens, ...other.tokens])],
    }));
  }

  /** @returns {Promise<Identity>} Makes the token if there is none. Of two tabs that do so at once, the first wins. */
  function withToken() {
    const tokens = [randomHex() + randomHex()];
    return store.update("player", (own) => (own?.tokens.length ? own : { ...NOBODY, ...own, tokens }));
  }

  /** @param {(own: Identity) => Partial<Identity>} change */
  function update(change) {
    return store.update("player", (own) => own && { ...own, ...change(own) });
  }

  return { identity, token, request, claim, rejoin, learnName, rename, adopt };
}
