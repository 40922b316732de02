import { hasEnded } from "./lines.js";

/** @import { Game } from "./index.js" */

const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 8000;

/**
 * Keeps trying the server, after pauses that grow, while a move waits or after a request has failed.
 * @param {Game} parts
 */
export function createSync({ api, store, saves, player, records, matches, outbox, table, subscribe }) {
  let delayMs = FIRST_DELAY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** Sends what is waiting and catches up with the server. It runs by itself whenever that may help. */
  async function now() {
    await Promise.all([store.load("player"), table.reload()]);
    api.isBehind = true;
    await attempt();
  }

  /** Sets or clears the timer. Run after every change, it also sees to a move left by a tab that has closed. */
  function plan() {
    if (api.isBehind || !outbox.isEmpty()) {
      timer ??= setTimeout(() => attempt(Math.min(delayMs * 2, LONGEST_DELAY_MS)), delayMs);
    } else {
      stopTimer();
      delayMs = FIRST_DELAY_MS;
    }
  }

  function stopTimer() {
    clearTimeout(timer);
    timer = undefined;
  }

  async function attempt(nextDelayMs = delayMs) {
    delayMs = nextDelayMs;
    await outbox.flush();
    if (api.isBehind) await refresh();
    stopTimer();
    plan();
  }

  /** Fetches whatever may have changed on the server. */
  async function refresh() {
    api.isBehind = false;
    const [opponents] = await Promise.all([api.request("GET", "/opponents"), saves.loadUsual()]);
    if (opponents.ok) await store.set("opponents", opponents.value);
    if (!opponents.ok || !(await player.unite()).ok) {
      api.isBehind = true;
      return;
    }
    // Only the server can tell whether a Ranked match lives, so those off the table are asked after too.
    const due = saves
      .held()
      .filter((save) => save === table.current() || (save.match.mode === "ranked" && !hasEnded(save.match)));
    await Promise.all([records.refreshBests(), ...due.map(matches.refresh)]);
  }

  subscribe(plan);
  return { now };
}
