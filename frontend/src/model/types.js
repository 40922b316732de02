// The shapes that every layer shares. The API's come from its OpenAPI document. Nothing here runs.

/**
 * @typedef {import("openapi").components["schemas"]} Schemas
 * @typedef {Schemas["Match"]} Match
 * @typedef {Schemas["Review"]} Review
 * @typedef {Schemas["Move"]} Move
 * @typedef {Schemas["Layout"]} Layout
 * @typedef {Schemas["KnockOption"]} KnockOption
 * @typedef {Schemas["HandSummary"]} HandSummary
 * @typedef {Schemas["Opponent"]} Opponent
 * @typedef {Schemas["Leaderboard"]} Leaderboard
 * @typedef {Schemas["Analysis"]} Analysis
 * @typedef {Schemas["Decision"]} Decision
 * @typedef {Schemas["MoveOption"]} MoveOption
 * @typedef {Schemas["Statistics"]} Statistics
 */

/**
 * What a command resolves to; commands never reject.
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

/**
 * Any match whose finished hands can be looked at: the one at the table, a past one, or a friend's.
 * @typedef {object} MatchRecord
 * @property {string} path Its place in the API, such as "/matches/ID".
 * @property {string} title
 * @property {string} opponent The name.
 * @property {Pick<Match, "id" | "hands" | "score" | "commitment" | "seed"> & {first_seat?: string}} match
 *   Without a `first_seat`, it is the player's.
 * @property {(hand: number) => Onward | null} [onward] What follows a hand, if the match is waiting there.
 */

/** @typedef {{label: string, act: () => unknown, key?: string, isWaiting?: boolean, note?: string}} Onward */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} verb
 * @property {() => unknown} onConfirm
 * @property {Onward} [better] What the player more likely wants.
 */

/**
 * @typedef {object} Declaration
 * @property {Pick<Match, "cards" | "discard_pile">} position
 * @property {KnockOption[]} options
 * @property {number} chosen
 * @property {(option: KnockOption) => void} declare
 */

/**
 * What keys do, by name: "Escape", "ArrowLeft", "?", or a small letter.
 * @typedef {Record<string, ((event: KeyboardEvent) => unknown) | false | undefined>} Keys
 */

export {};
