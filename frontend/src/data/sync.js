// The one loop that keeps this browser in step: send what waits, read the feed, and pause after a failure.
// One tab runs it: the one that was last opened, shown or played in. The others see its work in the shared storage.

import { success } from "./messages.js";

/** @import { Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 2500;
/** The leading tab says so before each long poll, so one that has been silent for longer is gone. */
const TAKE_OVER_MS = 45_000;
const LONGEST_IDLE_MS = 25_000;
/** How long a press waits to hear of the player's other devices. */
const CATCH_UP_MS = 1500;

/** @param {Game} parts */
export function createSync({ platform, api, store, player, outbox, feed, subscribe }) {
  /** The latest claim to run the loop that this tab knows of, and whether it is its own. */
  let leader = { claim: 0, isHere: false };
  let round = new AbortController();
  /** @type {(() => boolean) | null} While the loop waits for news, it tells whether there is other work. */
  let isNeeded = null;
  let isCaughtUp = false;
  /** @type {(() => void)[]} */
  const waiting = [];
  let hasOpponents = false;
  let hasRecalled = false;

  subscribe(() => isNeeded?.() && round.abort());

  async function run() {
    for (let failures = 0; ; ) {
      round = new AbortController();
      const { signal } = round;
      // Tabs whose storage fails share nothing, so each keeps itself in step.
      if (!leader.isHere && !store.problem()) {
        await pause(TAKE_OVER_MS, signal);
        if (!signal.aborted) lead();
        continue;
      }
      if (leader.isHere) platform.announceLead(leader.claim);
      const isSent = await outbox.flush();
      const heard = await listen(isSent && isCaughtUp && api.online, signal);
      if (signal.aborted) continue;
      isCaughtUp = heard.ok;
      for (const resume of waiting.splice(0)) resume();
      failures = isSent && heard.ok ? 0 : failures + 1;
      const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS);
      if (failures > 0) await pause(Math.max(pauseMs, (!heard.ok && heard.retryAfterMs) || 0), signal);
    }
  }

  /** @type {(mayWait: boolean, signal: AbortSignal) => Promise<Result<unknown>>} */
  async function listen(mayWait, signal) {
    const recalling = hasRecalled && (mayWait || player.token()) ? null : player.recall();
    if (!hasOpponents) {
      const opponents = await api.request("GET", "/opponents");
      if (!opponents.ok) return opponents;
      await store.set("opponents", opponents.value);
      hasOpponents = true;
    }
    const recalled = await recalling;
    if (recalled?.ok === false) return recalled;
    hasRecalled = true;
    const token = player.token();
    if (mayWait) isNeeded = () => outbox.hasWork() || !api.online || player.token() !== token;
    const isIdle = mayWait && !isNeeded?.();
    // A visitor who has yet to play has no matches to hear of.
    const heard = await (token ? feed.listen(isIdle, signal) : pause(isIdle ? LONGEST_IDLE_MS : 0, signal));
    isNeeded = null;
    return heard ?? success(null);
  }

  /** Makes this tab the one that runs the loop. */
  function lead() {
    if (leader.isHere) return;
    leader = { claim: Math.max(platform.now(), leader.claim + 1) + Math.random(), isHere: true };
    wake();
  }

  /** @param {number | null} claim Another tab's, or null when the leading tab has closed. */
  function onOtherLead(claim) {
    if (claim === null) return lead();
    if (claim < leader.claim && leader.isHere) return platform.announceLead(leader.claim);
    leader = { claim, isHere: false };
    round.abort();
  }

  /** Asks the server afresh. After sleep, or when the network is back, a request under way may be on a dead line. */
  function wake() {
    isCaughtUp = false;
    round.abort();
  }

  /** @returns {Promise<void>} Catches up with the server, and resolves when that has been done or has failed. */
  function now() {
    lead();
    wake();
    return new Promise((resume) => waiting.push(resume));
  }

  /** Resolves once this browser has heard of the player's other devices, or can't just now. */
  async function caughtUp() {
    lead();
    if (isCaughtUp || !api.online) return;
    const soon = new AbortController();
    waiting.push(() => soon.abort());
    await pause(CATCH_UP_MS, soon.signal);
  }

  /** @type {(ms: number, signal: AbortSignal) => Promise<undefined>} */
  function pause(ms, signal) {
    return new Promise((resume) => {
      const timer = platform.setTimeout(() => resume(undefined), signal.aborted ? 0 : ms);
      signal.addEventListener("abort", () => resume(void platform.clearTimeout(timer)));
    });
  }

  return { run, lead, onOtherLead, now, caughtUp, isLeading: () => leader.isHere };
}
