import { lossOf, MESSAGES } from "./messages.js";
import { stateOf } from "./saves.js";

/** @import { Match } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Code } from "./messages.js" */
/** @import { OfflinePlay } from "./types.js" */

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

/**
 * What the player should know: events until they are dismissed, and conditions while they last.
 * @param {Pick<Game, "platform" | "device" | "api" | "store" | "saves" | "sources" | "outbox" | "table" | "changed">} parts
 */
export function createNotices({ platform, device, api, store, saves, sources, outbox, table, changed }) {
  /** @type {{code: Code, about?: Match}[]} */
  let events = [];
  const dismissed = new Set();

  /** @type {(code: Code, about?: Match) => void} One about a match shows only while that is on the table. */
  function add(code, about) {
    events.push({ code, about });
    changed();
  }

  /** The most pressing first. */
  function list() {
    const id = table.current()?.match.id;
    const happened = events.filter(({ about }) => !about || about.id === id).map(({ code }) => code);
    const lasting = [...ofConnection(), ...ofSaves()]
      .filter((code) => code !== null)
      .filter((code) => STANDING.includes(code) || !dismissed.has(code));
    return [...new Set([...lasting, ...happened])].map((code) => ({
      code,
      message: MESSAGES[code],
      dismissible: !STANDING.includes(code),
      action: ACTIONS[code],
    }));
  }

  /** @param {string} code */
  function dismiss(code) {
    const seen = (/** @type {object} */ record) => record && { ...record, seen: true };
    if (code === "save_damaged") for (const key of store.held("damaged:")) store.update(key, seen);
    else dismissed.add(code);
    events = events.filter((event) => event.code !== code);
    changed();
  }

  /** @param {string} code Does what the `action` of that notice says. */
  async function act(code) {
    const save = table.current();
    if (code === "update_ready") platform.applyUpdate();
    if (code === "ranked_waiting" && save) table.start({ opponent: save.match.opponent, mode: "practice" });
    if (code.startsWith("offline_")) await download();
    if (code === "restart_waiting" && save) await saves.update(save, () => ({ outbox: null }));
  }

  /** Begun from a notice, it has no Settings to show in. */
  async function download() {
    dismiss("offline_offer");
    add("offline_coming");
    await device.download();
    dismiss("offline_coming");
    if (device.isReady) add("offline_ready");
  }

  /** @returns {(Code | null)[]} */
  function ofConnection() {
    const save = table.current();
    if (device.isStarting) return ["device_starting"];
    const isLiveRanked = save?.match.mode === "ranked" && stateOf(save) === "playing";
    const alternative = !api.online && device.isReady && isLiveRanked ? "ranked_waiting" : null;
    if (save && outbox.isWaiting(save))
      return [save.outbox?.action === "restart" ? "restart_waiting" : "move_waiting", alternative];
    if (!api.online) return [save && sources.canPlayHere(save) ? "on_device" : (alternative ?? "offline")];
    return api.slowRequests.size > 0 ? ["slow"] : [];
  }

  /** @returns {(Code | null)[]} */
  function ofSaves() {
    const save = table.current();
    return [
      SETBACKS[device.status.state] ?? null,
      save && stateOf(save) === "forgotten" ? lossOf(save) : null,
      store.held("damaged:").some((key) => !store.peek(key).seen) ? "save_damaged" : null,
      store.problem(),
    ];
  }

  return { add, list, dismiss, act };
}
