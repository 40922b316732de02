import { MESSAGES } from "./messages.js";
import { callOf, isInPlay, isOnlyNews } from "./saves.js";

/** @import { Game } from "./index.js" */
/** @import { Code } from "./messages.js" */
/** @import { Save } from "./types.js" */

/** The states of offline play that have a notice, `offline_STATE`. */
const SETBACKS = ["cut", "cleared", "no_room", "failed", "outdated", "altered"];
/** These can't be dismissed. */
const STANDING = ["sign_in", "device_starting", "offline", "slow", "move_waiting", "restart_waiting", "lost"];
/** A message that tells of one of these failures is true only while the server can't be reached. */
const OF_NO_CONNECTION = [MESSAGES.unreachable, MESSAGES.ranked_unreachable];

/**
 * Works out what the player should know. A notice about the connection or a match is derived from their state, and
 * so goes with its cause.
 * @param {Game} parts
 */
export function createNotices({ platform, device, api, store, saves, sources, copies, outbox, table, changed }) {
  /** @type {Set<Code>} What has happened to this browser, until it is dismissed. */
  const events = new Set();
  const dismissed = new Set();
  /** @type {Record<string, {label: string, act: (save: Save | null) => unknown} | undefined>} */
  const actions = {
    update_ready: { label: "Update", act: platform.applyUpdate },
    sign_in: { label: "Sign in", act: () => location.reload() },
    restart_waiting: { label: "Cancel", act: (save) => save && outbox.cancelRestart(save) },
    ranked_waiting: { label: "Play Practice", act: (save) => save && table.start({ ...save.match, mode: "practice" }) },
    offline_offer: { label: "Download", act: download },
    offline_cut: { label: "Download", act: download },
    offline_outdated: { label: "Update", act: platform.applyUpdate },
    offline_cleared: { label: "Download", act: download },
  };

  /** @param {Code} code */
  function add(code) {
    events.add(code);
    changed();
  }

  /** @param {Save | null} save Lists the notices for a screen that shows this match, the most pressing first. */
  function list(save) {
    const lasting = [...ofConnection(save), ...ofSaves(save)]
      .filter((code) => code !== null)
      .filter((code) => !dismissed.has(code));
    return [...new Set([...lasting, ...events])].map((code) => {
      const action = actions[code];
      return {
        code,
        message: MESSAGES[code],
        action: action && { label: action.label, act: () => action.act(save) },
        dismiss: STANDING.includes(code) ? undefined : () => dismiss(code, save),
      };
    });
  }

  /** @type {(code: Code, save?: Save | null) => void} */
  function dismiss(code, save) {
    const seen = (/** @type {object} */ record) => record && { ...record, seen: true };
    if (code === "save_damaged") for (const key of store.held("damaged:")) store.update(key, seen);
    else if (code === "others_lost") for (const lost of unseenLosses(save)) dismissCall(lost);
    else if (save && code === save.news) saves.update(save.match.id, () => ({ news: null }));
    else if (!events.delete(code)) dismissed.add(code);
    changed();
  }

  /** @param {Save} save Closes the notice of what it calls the player for, in every tab. */
  function dismissCall(save) {
    const call = callOf(save);
    if (call === save.dismissed) return;
    saves.update(save.match.id, () => ({ dismissed: call }));
    // These are over once they are seen, on the player's other devices too.
    const isOver = isOnlyNews(save.match) && save.state !== "lost";
    if (isOver) outbox.post({ method: "POST", path: `${save.match.path}/seen` });
  }

  /** @param {string | null | undefined} message Tells whether a failure's message is still true. */
  function holds(message) {
    return Boolean(message) && !(api.online && OF_NO_CONNECTION.includes(message ?? ""));
  }

  /** Begun from a notice, it has no Settings to show in. */
  async function download() {
    dismiss("offline_offer");
    add("offline_coming");
    await device.download();
    dismiss("offline_coming");
    if (device.isReady) add("offline_ready");
  }

  /** @type {(save: Save | null) => (Code | null)[]} */
  function ofConnection(save) {
    if (api.needsSignIn) return ["sign_in"];
    if (device.isStarting) return ["device_starting"];
    const isLiveRanked = save?.match.mode === "ranked" && isInPlay(save);
    const alternative = !api.online && device.isReady && isLiveRanked ? "ranked_waiting" : null;
    if (save && outbox.isHeldUp(save))
      return [outbox.pendingIn(save)?.action === "restart" ? "restart_waiting" : "move_waiting", alternative];
    if (!api.online) return [save && sources.canPlayHere(save) ? "on_device" : (alternative ?? "offline")];
    return api.slowRequests.size > 0 ? ["slow"] : [];
  }

  /** @type {(save: Save | null) => (Code | null)[]} */
  function ofSaves(save) {
    const { state } = device.status;
    return [
      SETBACKS.includes(state) ? /** @type {Code} */ (`offline_${state}`) : null,
      save?.news ?? (save && callOf(save) === "lost" ? "lost" : null),
      unseenLosses(save).length > 0 ? "others_lost" : null,
      store.held("damaged:").some((key) => !store.peek(key).seen) ? "save_damaged" : null,
      copies.isOverQuota() ? "quota_reached" : null,
      store.problem(),
    ];
  }

  /** @param {Save | null | undefined} shown */
  function unseenLosses(shown) {
    const isUnseen = (/** @type {Save} */ save) => callOf(save) === "lost" && save.dismissed !== "lost";
    return saves.held().filter((save) => isUnseen(save) && save.match.id !== shown?.match.id);
  }

  return { add, list, dismiss, dismissCall, holds };
}
