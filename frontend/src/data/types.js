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
 * @typedef {object} Save
 * @property {string} slot Its name among the saves.
 * @property {Match} match As last confirmed. `records` also allows for the bests kept in this browser.
 * @property {number} seenAt `Date.now()` when `match.elapsed_ms` was read.
 * @property {number} playedAt `Date.now()` when the match last changed.
 * @property {unknown} arrangement Whatever `arrange` was last given; null in a new match.
 * @property {Command | null} outbox The move that the server has yet to confirm.
 * @property {boolean} lost The server has forgotten the match and it can't be restored.
 * @property {Record<number, Review>} reviews By hand number.
 * @property {string} token Of the player who owns the match.
 * @property {Transcript | null} transcript
 * @property {Command[]} movesSince The confirmed moves that `transcript` lacks.
 */

/** @typedef {Record<string, {fastest_ms: number | null, fewest_hands: number | null}>} Bests By opponent. */

/** @typedef {{code: string, message: string, dismissible: boolean}} Notice */

/**
 * @typedef {object} Snapshot Never changed in place: a part that is the same object is unchanged.
 * @property {Save | null} table The save being played in this tab.
 * @property {Save[]} saves Last played first.
 * @property {string | null} name The player's name on the Top 10s.
 * @property {Opponent[]} opponents Empty until the server has first answered.
 * @property {Bests} bests
 * @property {boolean} online False from a failed request until the server answers again.
 * @property {"available" | "needs_https" | "unsupported"} offlineUse Whether the app can be kept for use offline.
 * @property {Notice[]} notices
 */

export {};
