import { isForgotten, isTemporary } from "./api.js";
import { success } from "./messages.js";

/** @import { Game } from "./index.js" */
/** @import { Reply, RequestOptions } from "./types.js" */

/**
 * The token that last worked comes first. None is ever dropped: a server that doesn't know one may get its data back.
 * @typedef {{name: string | null, tokens: string[]}} Identity
 */

const NOBODY = { name: null, tokens: [] };

/**
 * Who the server takes this browser for. A player is made when first needed, with no form.
 * @param {Game} parts
 */
export function createPlayer({ api, store, tasks }) {
  /** @type {() => Identity} */
  const identity = () => store.peek("player") ?? NOBODY;

  /** @type {(method: string, path: string, body?: unknown, options?: RequestOptions) => Promise<Reply>} */
  async function request(method, path, body, options) {
    const { tokens } = identity();
    for (const token of tokens) {
      const reply = await api.request(method, path, { ...options, token, body });
      if (!reply.ok && reply.code === "unauthorized") continue;
      if (token !== tokens[0] && !isTemporary(reply)) await prefer(token);
      return reply;
    }
    const created = await tasks.run("create player", () => create(tokens, options));
    return created.ok ? api.request(method, path, { ...options, token: created.value.token, body }) : created;
  }

  /** @returns {Promise<Reply>} Makes one player of all the tokens that the server knows, and learns that one's name. */
  function unite() {
    return tasks.run(`unite ${identity().tokens.length}`, async () => {
      /** @type {{token: string, id: string, name: string | null} | undefined} */
      let first;
      for (const token of identity().tokens) {
        let reply = await api.request("GET", "/players/me", { token });
        if (reply.ok && first && reply.value.id !== first.id) {
          reply = await api.request("POST", "/players/me/merge", { token: first.token, body: { token } });
        }
        if (isTemporary(reply)) return reply;
        if (reply.ok) first = { ...reply.value, token: first?.token ?? token };
      }
      if (first) await prefer(first.token, first.name);
      return success(null);
    });
  }

  /** @param {string | null} name */
  async function rename(name) {
    const reply = await request("PATCH", "/players/me", { name });
    if (reply.ok) await update(() => ({ name: reply.value.name }));
    return reply;
  }

  /** @param {Identity} other Its tokens are merged at the next contact. A name that this browser has stays. */
  function adopt(other) {
    return update((own) => {
      const [first, second] = own.name ? [own, other] : [other, own];
      return { name: first.name ?? null, tokens: [...new Set([...first.tokens, ...second.tokens])] };
    });
  }

  /** @returns {Promise<Reply>} */
  async function eraseFromServer() {
    for (const token of identity().tokens) {
      const reply = await api.request("DELETE", "/players/me", { token });
      if (!reply.ok && !isForgotten(reply)) return reply;
    }
    return success(null);
  }

  /** @type {(refused: string[], options?: RequestOptions) => Promise<Reply>} */
  async function create(refused, options) {
    await store.load("player");
    const { name, tokens } = identity();
    const token = tokens.find((held) => !refused.includes(held));
    if (token) return success({ token });
    let reply = await api.request("POST", "/players", { ...options, body: name ? { name } : {} });
    // A name that this server refuses must not keep the player from the table.
    if (name && !reply.ok && !isTemporary(reply)) reply = await api.request("POST", "/players", { body: {} });
    if (reply.ok) await prefer(reply.value.token, reply.value.name);
    return reply;
  }

  /** @type {(token: string, name?: string | null) => Promise<unknown>} */
  function prefer(token, name) {
    return update((own) => ({ tokens: [...new Set([token, ...own.tokens])], name: name ?? own.name }));
  }

  /** @param {(own: Identity) => Partial<Identity>} change */
  function update(change) {
    return store.update("player", (own) => ({ ...(own ?? NOBODY), ...change(own ?? NOBODY) }));
  }

  return { identity, request, unite, rename, adopt, eraseFromServer };
}
