// A match as the player's seat has it. The table plays any such match, whoever is in the other seat and however long
// they take. The one here is the save at the table, against the computer.

/**
 * @import { Arrangement } from "../../model/arrangement.js"
 * @import { Position } from "../../model/position.js"
 * @import { Action, Match, MatchRecord, Onward, Result, Review } from "../../model/types.js"
 * @import { Clock, MenuItem, Shell } from "../shell.js"
 */
import { elapsedMs, stateOf } from "../../data/index.js";
import { matchName, modeName, opponentName } from "../../model/words/labels.js";

/**
 * @typedef {object} Seat
 * @property {string} key The same for as long as it is the same match.
 * @property {string} path Its place in the API, such as "/matches/ID".
 * @property {string} title Such as "Match 7 against Careful".
 * @property {string} label Such as "Match 7".
 * @property {string} opponent The name.
 * @property {Position & Pick<Match, "version" | "commitment" | "seed"> & {turn?: string | null}} match
 *   Without a `turn`, a hand in play waits for the player.
 * @property {unknown} arrangement
 * @property {Action | null} pending The player's move that has yet to be confirmed.
 * @property {boolean} [isContested] It is Ranked or against a friend, and live.
 * @property {boolean} [isHeldUp] The pending move isn't getting through.
 * @property {string | null} [status] Takes the place of what to do next, such as "Waiting for Ann."
 * @property {Onward | null} [wayOn] Takes the place of Next hand or Result, or of a turn that can't be played.
 * @property {Record<number, Review>} [reviews] Those already to hand.
 * @property {Clock} [clock]
 */

/**
 * @typedef {object} Sitting
 * @property {() => Seat | null} seat
 * @property {(listener: () => void) => () => void} subscribe Returns what unsubscribes.
 * @property {(action: Action) => Promise<Result<unknown>>} play A failure's message is shown, unless it is "queued".
 * @property {(arrangement: Arrangement) => void} arrange
 * @property {(record: MatchRecord) => unknown} showResult
 * @property {() => MenuItem[]} [menu]
 * @property {Shell["notices"]} [notices] In place of the page's, which may be about another match.
 */

/**
 * @param {Pick<Shell, "game" | "open">} shell
 * @returns {Sitting}
 */
export function savedSitting({ game, open }) {
  return {
    seat() {
      const { table: save, opponents, notices } = game.snapshot;
      if (!save) return null;
      const { match } = save;
      const isStuck = ["forgotten", "abandoned"].includes(stateOf(save));
      return {
        key: `${save.slot} ${match.commitment} ${match.started_at}`,
        path: `/matches/${match.id}`,
        title: matchName(opponents, match),
        label: modeName(match),
        opponent: opponentName(opponents, match.opponent),
        match,
        arrangement: save.arrangement,
        pending: save.outbox,
        isContested: match.mode === "ranked" && stateOf(save) === "playing",
        isHeldUp: notices.some((notice) => notice.code === "move_waiting"),
        status: stateOf(save) === "forgotten" ? "This match can’t go on." : null,
        wayOn: isStuck ? { label: "Restart", act: () => open("lobby", { restart: save }) } : null,
        reviews: save.reviews,
        clock: { elapsedMs: () => elapsedMs(save), isRunning: stateOf(save) === "playing" },
      };
    },
    subscribe: (listener) => game.subscribe(listener),
    play: (action) => game.table.play(action),
    arrange: (arrangement) => game.table.arrange(arrangement),
    showResult: (record) => open("result", record),
  };
}
