import { lossOf, MESSAGES } from "./messages.js";
import { stateOf } from "./saves.js";

/** @import { Match } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Code } from "./messages.js" */
/** @import { Kept } from "./types.js" */

/** The states of offline play that have a notice, `offline_STATE`. */
const SETBACKS = ["cut", "cleared", "no_room", "failed", "outdated", "altered"];
/** These last as long as their cause. */
const STANDING = ["device_starting", "offline", "slow", "move_waiting", "restart_waiting", "ranked_lost", "match_lost"];

/**
 * What the player should know: events until they are dismissed, and conditions while they last.
 * @param {Game} parts
 */
export function createNotices({ platform, device, api, store, saves, sources, outbox, table, changed }) {
  /** @type {{code: Code, about?: Match}[]} */
  let events = [];
  const dismissed = new Set();
  /** @type {Record<string, {label: string, act: (save: Kept | null) => unknown} | undefined>} */
  const actions = {
    update_ready: { label: "Update", act: platform.applyUpdate },
    restart_waiting: { label: "Cancel", act: (save) => save && saves.update(save, () => ({ outbox: null })) },
    ranked_waiting: { label: "Play Practice", act: (save) => save && table.start({ ...save.match, mode: "practice" }) },
    offline_offer: { label: "Download", act: download },
    offline_cut: { label: "Download", act: download },
    offline_outdated: { label: "Update", act: platform.applyUpdate },
    offline_cleared: { label: "Download", act: download },
  };

  /** @type {(code: Code, about?: Match) => void} One about a match shows only while that is on the table. */
  function add(code, about) {
    events.push({ code, about });
    changed();
  }

  /** The most pressing first. */
  function list() {
    const save = table.current();
    const happened = events.filter(({ about }) => !about || about.id === save?.match.id).map(({ code }) => code);
    const lasting = [...ofConnection(save), ...ofSaves(save)]
      .filter((code) => code !== null)
      .filter((code) => STANDING.includes(code) || !dismissed.has(code));
    return [...new Set([...lasting, ...happened])].map((code) => ({
      code,
      message: MESSAGES[code],
      dismissible: !STANDING.includes(code),
      action: actions[code]?.label,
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
    await actions[code]?.act(table.current());
  }

  /** Begun from a notice, it has no Settings to show in. */
  async function download() {
    dismiss("offline_offer");
    add("offline_coming");
    await device.download();
    dismiss("offline_coming");
    if (device.isReady) add("offline_ready");
  }

  /** @type {(save: Kept | null) => (Code | null)[]} */
  function ofConnection(save) {
    if (device.isStarting) return ["device_starting"];
    const isLiveRanked = save?.match.mode === "ranked" && stateOf(save) === "playing";
    const alternative = !api.online && device.isReady && isLiveRanked ? "ranked_waiting" : null;
    if (save && outbox.isWaiting(save))
      return [save.outbox?.action === "restart" ? "restart_waiting" : "move_waiting", alternative];
    if (!api.online) return [save && sources.canPlayHere(save) ? "on_device" : (alternative ?? "offline")];
    return api.slowRequests.size > 0 ? ["slow"] : [];
  }

  /** @type {(save: Kept | null) => (Code | null)[]} */
  function ofSaves(save) {
    const { state } = device.status;
    return [
      SETBACKS.includes(state) ? /** @type {Code} */ (`offline_${state}`) : null,
      save && stateOf(save) === "forgotten" ? lossOf(save) : null,
      store.held("damaged:").some((key) => !store.peek(key).seen) ? "save_damaged" : null,
      store.problem(),
    ];
  }

  return { add, list, dismiss, act };
}
