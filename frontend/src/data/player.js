import { isForgotten, isTemporary } from "./api.js";
import { success } from "./messages.js";
import { SharedTasks } from "./tasks.js";

/** @import { Api, Reply } from "./api.js" */
/** @import { Store } from "./store.js" */

/**
 * The first token starts new matches. Others come from save files, or from two tabs that began at once.
 * @typedef {{name: string | null, tokens: string[]}} Identity
 */

/** Who the server takes this browser for. A player is made when first needed, with no form. */
export class Player {
  #api;
  #store;
  #tasks = new SharedTasks();

  /**
   * @param {Api} api
   * @param {Store} store
   */
  constructor(api, store) {
    this.#api = api;
    this.#store = store;
  }

  /** @returns {Identity} */
  get identity() {
    return this.#store.get("player") ?? { name: null, tokens: [] };
  }

  /**
   * Sends a request as the player, who is made anew if the server has forgotten them.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @returns {Promise<Reply & {token: string}>}
   */
  async request(method, path, body) {
    for (const token of this.identity.tokens) {
      const reply = await this.#api(method, path, { token, body });
      if (reply.ok || reply.code !== "unauthorized") return { ...reply, token };
      this.#change({ tokens: this.identity.tokens.filter((other) => other !== token) });
    }
    const created = await this.#tasks.run("create", () => this.#create());
    if (!created.ok) return { ...created, token: "" };
    const { token } = created.value;
    return { ...(await this.#api(method, path, { token, body })), token };
  }

  /**
   * @param {string | null} name
   * @returns {Promise<Reply>} The name as the server keeps it.
   */
  async rename(name) {
    const reply = await this.request("PATCH", "/players/me", { name });
    if (!reply.ok) return reply;
    this.#change({ name: reply.value.name });
    const others = this.identity.tokens.filter((token) => token !== reply.token);
    await Promise.all(others.map((token) => this.#api("PATCH", "/players/me", { token, body: { name } })));
    return success(reply.value.name);
  }

  /**
   * Becomes the player of a save file, unless this browser's own has a name. Both keep their matches.
   * @param {Identity} imported
   */
  adopt(imported) {
    const own = this.identity;
    const [first, second] = own.name ? [own, imported] : [imported, own];
    this.#change({ name: first.name ?? null, tokens: [...new Set([...first.tokens, ...second.tokens])] });
  }

  /**
   * @param {string[]} tokensOfSaves
   * @returns {Promise<Reply>}
   */
  async eraseFromServer(tokensOfSaves) {
    for (const token of new Set([...this.identity.tokens, ...tokensOfSaves])) {
      const reply = await this.#api("DELETE", "/players/me", { token });
      if (!reply.ok && !isForgotten(reply)) return reply;
    }
    return success(null);
  }

  /** @returns {Promise<Reply>} */
  async #create() {
    const { name, tokens } = this.identity;
    if (tokens.length > 0) return success({ token: tokens[0] });
    let reply = await this.#api("POST", "/players", { body: name ? { name } : {} });
    // A name that this server refuses must not keep the player from the table.
    if (name && !reply.ok && !isTemporary(reply)) reply = await this.#api("POST", "/players", { body: {} });
    if (reply.ok) this.#change({ name: reply.value.name, tokens: [...this.identity.tokens, reply.value.token] });
    return reply;
  }

  /** @param {Partial<Identity>} change */
  #change(change) {
    this.#store.set("player", { ...this.identity, ...change });
  }
}
