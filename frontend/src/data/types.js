// The shapes that the data layer shares with the rest of the page. Nothing here runs.

/**
 * @typedef {import("openapi").components["schemas"]} Schemas
 * @typedef {Schemas["Match"]} Match
 * @typedef {Schemas["Review"]} Review
 * @typedef {Schemas["Move"]} Move
 * @typedef {Schemas["Layout"]} Layout
 * @typedef {Schemas["Opponent"]} Opponent
 * @typedef {Schemas["Leaderboard"]} Leaderboard
 * @typedef {Schemas["Transcript"]} Transcript
 * @typedef {Schemas["Analysis"]} Analysis
 * @typedef {Schemas["Decision"]} Decision
 * @typedef {Schemas["MoveOption"]} MoveOption
 * @typedef {Schemas["Statistics"]} Statistics
 */

/**
 * What a command resolves to; commands never reject. `code` is the API's or one of `messages.js`.
 * @template T
 * @typedef {{ok: true, value: T} | Failure} Result
 */

/**
 * One with `retryAfterMs` decided nothing, and the request may be sent again.
 * @typedef {{ok: false, code: string, message: string, retryAfterMs?: number}} Failure
 */

/** @typedef {{opponent: string, mode: Match["mode"], number?: number | null}} Choice */

/**
 * @typedef {{action: "draw", source: "stock" | "upcard"}
 *   | {action: "discard", card: string}
 *   | {action: "knock", discard: string, melds: string[][]}
 *   | {action: "next-hand" | "undo" | "restart"}} Action
 */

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
 * @typedef {"cut" | "cleared" | "no_room" | "failed"} Setback
 *
 * @typedef {{method: string, path: string, body: unknown, transcript?: Transcript | null, bests: Bests}} DeviceRequest
 */

/** @typedef {Record<string, {fastest_ms: number | null, fewest_hands: number | null}>} Bests By opponent. */

/** @typedef {{code: string, message: string, dismissible: boolean, action?: string}} Notice */

/**
 * @typedef {object} Snapshot Never changed in place.
 * @property {Save | null} table The save being played in this tab.
 * @property {Save[]} saves The recent ones and those looked up, last played first.
 * @property {boolean} hasMoreSaves Whether `saves.loadMore` would find older ones.
 * @property {string | null} name The player's name on the Top 10s.
 * @property {Opponent[]} opponents Empty until the server has first answered.
 * @property {Bests} bests
 * @property {boolean} online False from a failed request until the server answers again.
 * @property {"available" | "needs_https" | "unsupported"} offlineUse Whether the app can be kept for use offline.
 * @property {OfflinePlay} offlinePlay
 * @property {Notice[]} notices
 */

export {};
