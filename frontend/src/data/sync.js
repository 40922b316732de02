import { hasEnded } from "./lines.js";

/** @import { Game } from "./index.js" */

const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 8000;

/** Knows how the server is answering, and keeps trying it, after pauses that grow, while a move waits or after a request has failed. */
export class Sync {
  online = true;
  #game;
  #slowRequests = 0;
  #needsRefresh = false;
  #delayMs = FIRST_DELAY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  get isSlow() {
    return this.#slowRequests > 0;
  }

  /** @type {(reached: boolean) => void} Whether the server answered a request. */
  noteContact = (reached) => {
    const { device, notices, changed } = this.#game;
    this.#needsRefresh ||= !reached;
    if (reached === this.online) return;
    this.online = reached;
    if (!reached) device.warmUp();
    else if (device.mayOffer("reconnected")) notices.add("offline_offer");
    changed();
  };

  /** @type {(step: 1 | -1) => void} */
  noteSlow = (step) => {
    this.#slowRequests += step;
    this.#game.device.warmUp();
    this.#game.changed();
  };

  /** Sends what is waiting and catches up with the server. It runs by itself whenever that may help. */
  async now() {
    const { store, table } = this.#game;
    await store.reload(["player", `save:${table.slot}`]);
    this.#needsRefresh = true;
    await this.#attempt();
  }

  /** Sets or clears the timer. Called after every change, it also sees to a move left by a tab that has closed. */
  plan() {
    if (!this.#needsRefresh && this.#game.outbox.isEmpty) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#delayMs = FIRST_DELAY_MS;
    } else {
      this.#timer ??= setTimeout(() => {
        this.#delayMs = Math.min(this.#delayMs * 2, LONGEST_DELAY_MS);
        this.#attempt();
      }, this.#delayMs);
    }
  }

  async #attempt() {
    await this.#game.outbox.flush();
    if (this.#needsRefresh) {
      this.#needsRefresh = false;
      await this.#refresh();
    }
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.plan();
  }

  /** Fetches whatever may have changed on the server. */
  async #refresh() {
    const { api, store, saves, player, records, matches, table } = this.#game;
    const [opponents] = await Promise.all([api("GET", "/opponents"), saves.loadUsual()]);
    if (opponents.ok) await store.set("opponents", opponents.value);
    if (!opponents.ok || !(await player.unite()).ok) {
      this.#needsRefresh = true;
      return;
    }
    // Only the server can tell whether a Ranked match lives, so those off the table are asked after too.
    const due = saves
      .held()
      .filter(({ slot, match }) => slot === table.slot || (match.mode === "ranked" && !hasEnded(match)));
    await Promise.all([records.refreshBests(), ...due.map((save) => matches.refresh(save))]);
  }
}
