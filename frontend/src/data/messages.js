/** @import { Failure, Notice, Save } from "./types.js" */

const MESSAGES = {
  offline: "No connection. Your saved matches are still here.",
  move_waiting: "Your move is waiting for the server. It will be sent by itself.",
  queued: "Your move is waiting for the server.",
  move_pending: "Your last move is still on its way.",
  move_refused: "A move that was waiting could not be played. The table shows the match as it stands.",
  stale_version: "The match had already moved on. The table shows it as it stands.",
  unreachable: "The server can't be reached. Try again when you have a connection.",
  no_match: "There is no match on the table.",
  restored: "The server had forgotten your match, so it was restored from your save.",
  restored_partly: "The server had lost the last moves of your match. Play goes on from a little earlier.",
  ranked_lost: "The server no longer knows this match, and a Ranked match can't be restored. Restart to play again.",
  match_lost: "The server no longer knows this match, and its save can't restore it. Restart to play again.",
  storage_blocked: "Browser storage is blocked. You can play, but closing or reloading the page loses your progress.",
  storage_full: "Browser storage is full, so your progress isn't being saved. Delete a saved match to make room.",
  storage_trimmed: "Browser storage was full. The reviews of your oldest finished matches now need a connection.",
  save_damaged: "A save was damaged and has been set aside. Export your saves to keep a copy of it.",
  save_newer: "A save comes from a newer version of the game and has been left as it is. Reload to update.",
  update_ready: "A new version of the game is ready.",
};

/** @typedef {keyof typeof MESSAGES} Code */

/**
 * @param {Code} code
 * @returns {Failure}
 */
export function failure(code) {
  return { ok: false, code, message: MESSAGES[code] };
}

/**
 * @template T
 * @param {T} value
 * @returns {{ok: true, value: T}}
 */
export function success(value) {
  return { ok: true, value };
}

/**
 * Why a match that the server has forgotten can't go on.
 * @param {Save} save
 * @returns {Code}
 */
export function lossOf({ match }) {
  return match.mode === "ranked" ? "ranked_lost" : "match_lost";
}

/** What the player should know: events until they are dismissed, and conditions while they last. */
export class Notices {
  /** @type {Set<Code>} */
  #events = new Set();
  /** @type {Set<string>} */
  #dismissed = new Set();

  /** @param {Code} code */
  add(code) {
    this.#events.add(code);
    this.#dismissed.delete(code);
  }

  /** @param {string} code */
  dismiss(code) {
    this.#dismissed.add(code);
  }

  /**
   * @param {Record<"connection" | "loss" | "damage" | "storage", Code | null>} conditions
   * @returns {Notice[]} The most pressing first.
   */
  list({ connection, loss, damage, storage }) {
    const codes = [connection, loss, damage, storage, ...this.#events].filter((code) => code !== null);
    return codes
      .map((code) => ({ code, message: MESSAGES[code], dismissible: code !== connection && code !== loss }))
      .filter(({ code, dismissible }) => !(dismissible && this.#dismissed.has(code)));
  }
}
