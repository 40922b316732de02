import { isForgotten, isTemporary } from "./api.js";
import { success } from "./messages.js";
import { SharedTasks } from "./tasks.js";

/** @import { Api } from "./api.js" */
/** @import { Store } from "./store.js" */
/** @import { Reply, RequestOptions } from "./types.js" */

/**
 * The token that last worked comes first. None is ever dropped: a server that doesn't know one may get its data back.
 * @typedef {{name: string | null, tokens: string[]}} Identity
 */

const NOBODY = { name: null, tokens: [] };

/** Who the server takes this browser for. A player is made when first needed, with no form. */
export class Player {
  #api;
  #store;
  #tasks = new SharedTasks();

  /** @param {{api: Api, store: Store}} parts */
  constructor({ api, store }) {
    this.#api = api;
    this.#store = store;
  }

  /** @returns {Identity} */
  get identity() {
    return this.#store.peek("player") ?? NOBODY;
  }

  /** @type {(method: string, path: string, body?: unknown, options?: RequestOptions) => Promise<Reply>} */
  async request(method, path, body, options) {
    const { tokens } = this.identity;
    for (const token of tokens) {
      const reply = await this.#api(method, path, { ...options, token, body });
      if (!reply.ok && reply.code === "unauthorized") continue;
      if (token !== tokens[0] && !isTemporary(reply)) await this.#prefer(token);
      return reply;
    }
    const created = await this.#tasks.run("create", () => this.#create(tokens, options));
    return created.ok ? this.#api(method, path, { ...options, token: created.value.token, body }) : created;
  }

  /** @returns {Promise<Reply>} Makes one player of all the tokens that the server knows, and learns that one's name. */
  unite() {
    return this.#tasks.run(`unite ${this.identity.tokens.length}`, async () => {
      /** @type {{token: string, id: string, name: string | null} | undefined} */
      let first;
      for (const token of this.identity.tokens) {
        let reply = await this.#api("GET", "/players/me", { token });
        if (reply.ok && first && reply.value.id !== first.id) {
          reply = await this.#api("POST", "/players/me/merge", { token: first.token, body: { token } });
        }
        if (isTemporary(reply)) return reply;
        if (reply.ok) first = { ...reply.value, token: first?.token ?? token };
      }
      if (first) await this.#prefer(first.token, first.name);
      return success(null);
    });
  }

  /** @param {string | null} name @returns {Promise<Reply>} The name as the server keeps it. */
  async rename(name) {
    const reply = await this.request("PATCH", "/players/me", { name });
    if (reply.ok) await this.#change(() => ({ name: reply.value.name }));
    return reply.ok ? success(reply.value.name) : reply;
  }

  /** @param {Identity} other Its tokens are merged at the next contact. A name that this browser has stays. */
  adopt(other) {
    return this.#change((own) => {
      const [first, second] = own.name ? [own, other] : [other, own];
      return { name: first.name ?? null, tokens: [...new Set([...first.tokens, ...second.tokens])] };
    });
  }

  /** @returns {Promise<Reply>} */
  async eraseFromServer() {
    for (const token of this.identity.tokens) {
      const reply = await this.#api("DELETE", "/players/me", { token });
      if (!reply.ok && !isForgotten(reply)) return reply;
    }
    return success(null);
  }

  /** @type {(refused: string[], options?: RequestOptions) => Promise<Reply>} */
  async #create(refused, options) {
    await this.#store.load("player");
    const { name, tokens } = this.identity;
    const token = tokens.find((held) => !refused.includes(held));
    if (token) return success({ token });
    let reply = await this.#api("POST", "/players", { ...options, body: name ? { name } : {} });
    // A name that this server refuses must not keep the player from the table.
    if (name && !reply.ok && !isTemporary(reply)) reply = await this.#api("POST", "/players", { body: {} });
    if (reply.ok) await this.#prefer(reply.value.token, reply.value.name);
    return reply;
  }

  /** @type {(token: string, name?: string | null) => Promise<unknown>} */
  #prefer(token, name) {
    return this.#change((own) => ({ tokens: [...new Set([token, ...own.tokens])], name: name ?? own.name }));
  }

  /** @param {(own: Identity) => Partial<Identity>} change */
  #change(change) {
    return this.#store.update("player", (own) => ({ ...(own ?? NOBODY), ...change(own ?? NOBODY) }));
  }
}
