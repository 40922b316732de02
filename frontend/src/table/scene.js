// What the table is given, and what it calls back. Nothing here runs.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Arrangement } from "../model/arrangement.js"
 * @import { Position } from "../model/position.js"
 * @import { Review } from "../model/types.js"
 */

/**
 * @typedef {object} Scene
 * @property {string} deal Differs from one deal to the next. Cards glide from scene to scene within a deal.
 * @property {boolean} [isDealing] A new deal's cards come out of the stock.
 * @property {Position} position
 * @property {string} opponent The name.
 * @property {string[]} [opponentCards] To show them face up.
 * @property {string[]} [laidOff] The player's cards that were laid off, once the hand is scored.
 * @property {Arrangement} [arrangement] Melds first, if there is none.
 * @property {string | null} [selected]
 * @property {string[]} [picked] Cards that rise as the selected one does.
 * @property {string[]} [pointed] Cards to point out.
 * @property {Record<string, string>} [notes] A figure or a short word to write on cards.
 * @property {string | null} [pressed] The pile or control to point out: "stock", "upcard", "discard" or "knock".
 * @property {boolean} [isBusy] A move is on its way to the server.
 * @property {string} said What just happened.
 * @property {ComponentChildren} [badge] Beside it.
 * @property {string} prompt What to do next.
 * @property {Ending | null} [ending]
 * @property {TableActions} [actions] Without them the table is only to be watched.
 */

/** @typedef {"call" | "reveal" | "layoff" | "score" | "match"} Beat */

/**
 * A moment of a hand's end, as it is played out on the felt.
 * @typedef {object} Ending
 * @property {{title: string, line: string, mood: "call" | "won" | "lost" | "level", isGreat?: boolean}} banner
 * @property {Review} [review] With it, both hands lie face up.
 * @property {number} laidOff How many of the defender's layoffs have been made.
 */

/**
 * @typedef {object} TableActions
 * @property {(source: "stock" | "upcard", seen?: string) => void} draw `seen` was the upcard when the press began.
 * @property {(card: string) => void} select
 * @property {(card?: string) => void} discard
 * @property {() => void} knock
 * @property {() => void} sort
 * @property {(order: string[], moved: string) => void} reorder
 * @property {boolean} [offersMoveButtons] For those who can't drag.
 * @property {boolean} [discardsOnSecondTap] A double tap on a card is then two presses.
 */

export {};
