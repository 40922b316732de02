/** @import { Failure } from "../model/types.js" */

export const MESSAGES = {
  offline: "No connection. Your saved matches are still here.",
  move_waiting: "Your move is waiting for the server. It will be sent by itself.",
  restart_waiting: "The match will restart when the server answers.",
  slow: "Waiting for the server…",
  queued: "Your move is waiting for the server.",
  move_pending: "Your last move is still on its way.",
  move_refused: "A move that was waiting could not be played. The table shows the match as it stands.",
  stale_version: "The match had already moved on. The table shows it as it stands.",
  unreachable: "The server can't be reached. Try again when you have a connection.",
  server_busy: "The server is busy just now. Try again in a moment.",
  server_fault: "The server is having trouble just now. Try again in a moment.",
  no_match: "There is no match on the table.",
  signed_out: "This device was signed out, or its player was erased, so it has been cleared.",
  set_back: "The server had lost the last moves of your match. Play goes on from a little earlier.",
  two_lines: "This match had also been played on elsewhere. Both games are kept, in My games.",
  refused_by_server: "The server found a fault in this match's saved moves, so it doesn't count.",
  lost: "The server has lost this match. A Ranked match in play, or one with a friend, can't be restored.",
  others_lost: "The server has lost some of your matches, which this device can't restore. My games marks them.",
  quota_reached: "Your space on the server is full, so new play stays on this device. The server's host can add more.",
  storage_blocked: "Browser storage is blocked. You can play, but closing or reloading the page loses your progress.",
  storage_full: "Browser storage is full, so your progress isn't being saved. Free some space on this device.",
  storage_trimmed: "Browser storage was full. The reviews of your oldest matches will be fetched again when needed.",
  save_damaged: "A save was damaged and has been set aside. Export, in Your player, keeps a copy of it.",
  save_newer: "A save comes from a newer version of the game and has been left as it is. Reload to update.",
  on_device: "No connection. You're playing on this device, and the match will go to the server by itself.",
  device_starting: "Getting ready to play on this device…",
  ranked_waiting: "A Ranked match needs the server, so it waits. Practice plays on this device.",
  ranked_unreachable: "A Ranked match needs a connection. Practice and Numbered play on this device.",
  offline_offer: "This game can play whole matches with no connection.",
  offline_coming: "Downloading for offline play. You can play on; Settings shows how far it is.",
  offline_ready: "Offline play is ready, for Practice and Numbered matches.",
  offline_cut: "The download for offline play was cut short. What has come is kept.",
  offline_cleared: "The browser has cleared the files for offline play. Your saves are still here.",
  offline_no_room: "There isn't enough room in the browser's storage for offline play.",
  offline_failed: "Offline play couldn't start in this browser.",
  offline_outdated: "The server has a newer version of the game. Update, and then download for offline play.",
  offline_altered: "The download for offline play was changed on the way, as by a sign-in page or a filter.",
  sign_in: "This site wants you to sign in again. Your matches are kept.",
  update_ready: "A new version of the game is ready.",
};

/** @typedef {keyof typeof MESSAGES} Code */

/** @type {(code: Code, retryAfterMs?: number) => Failure} */
export function failure(code, retryAfterMs) {
  return { ok: false, code, message: MESSAGES[code], retryAfterMs };
}

/** @type {<T>(value: T) => {ok: true, value: T}} */
export function success(value) {
  return { ok: true, value };
}
