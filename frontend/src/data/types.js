// The shapes that only the data layer makes. Nothing here runs.

/** @import { Action, Failure, Match, Schemas } from "../model/types.js" */

/**
 * How a save stands with the server. docs/saves.md draws the ways from one to another.
 * - synced: the feed has shown that the server has it.
 * - unconfirmed: a reply of the server's made it, and the feed has yet to show that.
 * - ahead: it may hold play that the server lacks, and waits to be uploaded.
 * - lost: the server doesn't have it, and can't be given it.
 * @typedef {"synced" | "unconfirmed" | "ahead" | "lost"} SaveState
 */

/**
 * @typedef {object} Save This browser's copy of a match, of any kind.
 * @property {Match} match Its `records` also allow for the bests kept in this browser.
 * @property {SaveState} state
 * @property {Line | null} line Null if some of its hands were played elsewhere, and haven't been fetched.
 * @property {import("./sightings.js").Sightings} [sightings] Absent if this browser saw none of its hands in play.
 * @property {number} seenAt This device's time when `match.elapsed_ms` was read.
 * @property {number} playedAt This device's time when the match last changed.
 * @property {unknown} arrangement Whatever `arrange` was last given; null in a new match.
 * @property {import("./messages.js").Code | null} news What happened to it unasked. The next move clears it.
 * @property {string | null} dismissed The `callOf` a notice about it that the player has closed.
 */

/** @typedef {{seed: string | null, hands: Schemas["TranscriptMove"][][]}} Line Both seats' moves in every hand. */

/** @typedef {Action & {version: number} & Partial<Preset>} Command An action on the version that the player saw. */
/** @typedef {{id: string, seed: string}} Preset Chosen here for a new match, so that it is one wherever it is dealt. */

/**
 * A request in the outbox: a command for a match, or any other that is safe to repeat.
 * @typedef {{id: string, matchId: string, command: Command}} MoveRequest
 * @typedef {{id: string, method: "POST" | "PUT", path: string, body?: unknown}} PlainRequest
 * @typedef {MoveRequest | PlainRequest} QueuedRequest
 */

/**
 * One from this device has `isLocal`, and the `line` of the match that it changed.
 * @template [T=any]
 * @typedef {({ok: true, value: T, line?: Line} | Failure) & {isLocal?: boolean}} Reply
 */

/**
 * @typedef {object} RequestOptions
 * @property {boolean} [patient] It is meant to take long.
 * @property {boolean} [mayBeCut] A proxy may end it early, so its failure doesn't show that the server is away.
 * @property {number} [timeoutMs]
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} OfflinePlay
 * @property {"impossible" | "not_built" | "absent" | "checking" | "downloading" | "ready" | Setback} state
 * @property {number} bytes The size of the download.
 * @property {number} progress From 0 to 1, while downloading.
 * @typedef {"cut" | "cleared" | "no_room" | "failed" | "outdated" | "altered"} Setback
 *
 * @typedef {{method: string, path: string, body: unknown, transcript?: Schemas["Upload"], bests: Bests}} DeviceRequest
 */

/** @typedef {Record<string, {fastest_ms: number | null, fewest_hands: number | null}>} Bests By opponent. */

export {};
