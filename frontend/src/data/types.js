// The shapes that only the data layer makes. Nothing here runs.

/** @import { Action, Failure, Match, Review, Schemas } from "../model/types.js" */

/** @typedef {Schemas["Transcript"]} Transcript */
/** @typedef {Action & {version: number}} Command An action on the match version that the player saw. */

/**
 * @typedef {object} Kept A save as it is stored.
 * @property {string} slot Its name among the saves.
 * @property {Match} match As last confirmed. `records` also allows for the bests kept in this browser.
 * @property {number} seenAt `Date.now()` when `match.elapsed_ms` was read.
 * @property {number} playedAt `Date.now()` when the match last changed.
 * @property {unknown} arrangement Whatever `arrange` was last given; null in a new match.
 * @property {Command | null} outbox The move that has yet to be confirmed.
 * @property {boolean} lost The server doesn't have the match, and can't be given it.
 * @property {Transcript | null} transcript Null for Ranked.
 * @property {number | null} base The version that the server last had, if play has since gone on on this device.
 * @property {boolean} [retired] It was replaced or deleted, and is kept only until the server has it.
 *
 * @typedef {Kept & {reviews: Record<number, Review>}} Save The reviews are by hand, and loaded only for a table.
 */

/**
 * @typedef {{ok: true, value: any, transcript?: Transcript} | Failure} Reply This device's has the `transcript` after it.
 * @typedef {{patient?: boolean, timeoutMs?: number, signal?: AbortSignal}} RequestOptions
 *   `patient` is for one that is meant to take long.
 *
 * @typedef {object} OfflinePlay
 * @property {"impossible" | "not_built" | "absent" | "checking" | "downloading" | "ready" | Setback} state
 * @property {number} bytes The size of the download.
 * @property {number} progress From 0 to 1, while downloading.
 * @typedef {"cut" | "cleared" | "no_room" | "failed" | "outdated" | "altered"} Setback
 *
 * @typedef {{method: string, path: string, body: unknown, transcript?: Transcript | null, bests: Bests}} DeviceRequest
 */

/** @typedef {Record<string, {fastest_ms: number | null, fewest_hands: number | null}>} Bests By opponent. */

export {};
