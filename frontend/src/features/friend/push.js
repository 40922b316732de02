// Asking to be told by Web Push, while the page is closed. `push-worker.js` shows what arrives.

/** @import { Shell } from "../shell.js" */

const WHY_NOT = {
  http: "Notifications need a secure address (HTTPS), which this server doesn’t have.",
  ios: "For notifications on an iPhone or iPad, add the game to your Home Screen: press Share, then Add to Home Screen.",
  browser: "This browser can’t show the game’s notifications. A private window often can’t.",
  host: "This server’s host has turned notifications off.",
  denied: "Notifications are blocked for this site. You can allow them in the browser’s settings.",
};

export class Push {
  isOn = false;
  /** @type {string | null} Why the last try failed. */
  problem = null;
  #shell;
  #window;
  /** @type {string | null | undefined} The server's. Null if it sends nothing. */
  #key;
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  /** @type {string | undefined} The token that the server was last given the subscription under. */
  #token;

  /**
   * @param {Pick<Shell, "game" | "redraw">} shell
   * @param {Window & typeof globalThis} window
   */
  constructor(shell, window) {
    this.#shell = shell;
    this.#window = window;
  }

  /** @returns {string | null} Why push can't work here. */
  get obstacle() {
    const { isSecureContext, navigator, PushManager, Notification } = this.#window;
    if (!isSecureContext) return WHY_NOT.http;
    if (this.#key === null) return WHY_NOT.host;
    const isIosTab = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
    if (!PushManager || !Notification) return isIosTab ? WHY_NOT.ios : WHY_NOT.browser;
    return Notification.permission === "denied" ? WHY_NOT.denied : null;
  }

  /** Keeps the server's copy of the subscription right, through a new token, a lost database or a new address. */
  async start() {
    const { game } = this.#shell;
    const follow = () => game.player.token() !== this.#token && game.snapshot.online && this.#renew().catch(() => {});
    game.subscribe(follow);
    await follow();
  }

  /** Gets ready for a press, as Safari subscribes only in direct answer to one. */
  async prepare() {
    if (this.obstacle) return;
    this.#registration = await this.#window.navigator.serviceWorker?.getRegistration().catch(() => undefined);
    const reply = await this.#shell.game.api.request("GET", "/push");
    if (reply.ok) this.#key = reply.value.public_key;
    this.#shell.redraw();
  }

  /** @param {boolean} isWanted */
  async set(isWanted) {
    this.problem = await (isWanted ? this.#subscribe() : this.#unsubscribe()).catch(() => WHY_NOT.browser);
    this.#shell.redraw();
  }

  /** @param {string} matchId Takes down its notification. */
  async clear(matchId) {
    const shown = this.isOn ? await this.#registration?.getNotifications({ tag: matchId }) : [];
    for (const notification of shown ?? []) notification.close();
  }

  async #renew() {
    const hadPlayer = Boolean(this.#token);
    this.#token = this.#shell.game.player.token();
    this.#registration = await this.#window.navigator.serviceWorker?.getRegistration();
    if (!(await this.#registration?.pushManager?.getSubscription())) return;
    // Whoever plays here after an erasure hasn't asked.
    if (this.#token) await this.#subscribe();
    else if (hadPlayer) await this.#unsubscribe();
    this.#shell.redraw();
  }

  /** @returns {Promise<string | null>} What went wrong. */
  async #subscribe() {
    if (!this.#key || !this.#registration) await this.prepare();
    const manager = this.#registration?.pushManager;
    if (!manager) return WHY_NOT.browser;
    if (!this.#key) return "The server can’t be reached. Try again in a moment.";
    const subscribe = () => manager.subscribe({ userVisibleOnly: true, applicationServerKey: this.#key });
    const subscription = await subscribe().catch(async (error) => {
      // One made for another key: the server has lost its database since.
      if (error.name !== "InvalidStateError") throw error;
      await (await manager.getSubscription())?.unsubscribe();
      return subscribe();
    });
    const { endpoint, keys } = subscription.toJSON();
    const stored = await this.#shell.game.request("PUT", "/players/me/push", { endpoint, keys });
    this.isOn = stored.ok;
    if (stored.ok) return null;
    if (stored.retryAfterMs === undefined) await subscription.unsubscribe();
    return stored.code === "invalid_request" ? WHY_NOT.browser : stored.message;
  }

  async #unsubscribe() {
    const { game } = this.#shell;
    await (await this.#registration?.pushManager.getSubscription())?.unsubscribe();
    this.isOn = false;
    // If this is lost, the push service tells the server at its next message.
    if (game.player.token()) await game.request("DELETE", "/players/me/push");
    return null;
  }
}
