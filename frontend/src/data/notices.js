import { lossOf, MESSAGES } from "./messages.js";
import { stateOf } from "./saves.js";

/** @import { Game } from "./index.js" */
/** @import { Code } from "./messages.js" */
/** @import { Match, Notice, OfflinePlay } from "./types.js" */

/** @type {Partial<Record<Code, string>>} */
const ACTIONS = {
  restart_waiting: "Cancel",
  update_ready: "Update",
  ranked_waiting: "Play Practice",
  offline_offer: "Download",
  offline_cut: "Download",
  offline_cleared: "Download",
};
/** @type {Partial<Record<OfflinePlay["state"], Code>>} */
const SETBACKS = {
  cut: "offline_cut",
  cleared: "offline_cleared",
  no_room: "offline_no_room",
  failed: "offline_failed",
};
/** These last as long as their cause. */
const STANDING = ["device_starting", "offline", "slow", "move_waiting", "restart_waiting", "ranked_lost", "match_lost"];

/** What the player should know: events until they are dismissed, and conditions while they last. */
export class Notices {
  /** @type {{code: Code, about?: Match}[]} */
  #events = [];
  /** @type {Set<string>} */
  #dismissed = new Set();
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @type {(code: Code, about?: Match) => void} One about a match shows only while that is on the table. */
  add = (code, about) => {
    this.#events.push({ code, about });
    this.#game.changed();
  };

  /** @returns {Notice[]} The most pressing first. */
  list() {
    const id = this.#game.table.save?.match.id;
    const events = this.#events.filter(({ about }) => !about || about.id === id).map(({ code }) => code);
    const lasting = [...this.#ofConnection(), ...this.#ofSaves()]
      .filter((code) => code !== null)
      .filter((code) => STANDING.includes(code) || !this.#dismissed.has(code));
    return [...new Set([...lasting, ...events])].map((code) => ({
      code,
      message: MESSAGES[code],
      dismissible: !STANDING.includes(code),
      action: ACTIONS[code],
    }));
  }

  /** @param {string} code */
  dismiss(code) {
    const { store, changed } = this.#game;
    const seen = (/** @type {object} */ record) => record && { ...record, seen: true };
    if (code === "save_damaged") for (const key of store.held("damaged:")) store.update(key, seen);
    else this.#dismissed.add(code);
    this.#events = this.#events.filter((event) => event.code !== code);
    changed();
  }

  /** @param {string} code Does what the `action` of that notice says. */
  async act(code) {
    const { platform, saves, table } = this.#game;
    const { save } = table;
    if (code === "update_ready") platform.applyUpdate();
    if (code === "ranked_waiting" && save) table.start({ opponent: save.match.opponent, mode: "practice" });
    if (code.startsWith("offline_")) await this.#download();
    if (code === "restart_waiting" && save) await saves.update(save, () => ({ outbox: null }));
  }

  /** Begun from a notice, it has no Settings to show in. */
  async #download() {
    const { device } = this.#game;
    this.dismiss("offline_offer");
    this.add("offline_coming");
    await device.download();
    this.dismiss("offline_coming");
    if (device.isReady) this.add("offline_ready");
  }

  /** @returns {(Code | null)[]} */
  #ofConnection() {
    const { device, outbox, sources, sync } = this.#game;
    const { save } = this.#game.table;
    if (device.isStarting) return ["device_starting"];
    const isLiveRanked = save?.match.mode === "ranked" && stateOf(save) === "playing";
    const alternative = !sync.online && device.isReady && isLiveRanked ? "ranked_waiting" : null;
    if (save && outbox.isWaiting(save))
      return [save.outbox?.action === "restart" ? "restart_waiting" : "move_waiting", alternative];
    if (!sync.online) return [save && sources.canPlayHere(save) ? "on_device" : (alternative ?? "offline")];
    return sync.isSlow ? ["slow"] : [];
  }

  /** @returns {(Code | null)[]} */
  #ofSaves() {
    const { device, store, table } = this.#game;
    return [
      SETBACKS[device.status.state] ?? null,
      table.save && stateOf(table.save) === "forgotten" ? lossOf(table.save) : null,
      store.held("damaged:").some((key) => !store.peek(key).seen) ? "save_damaged" : null,
      store.problem,
    ];
  }
}
