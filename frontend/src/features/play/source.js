// What the table needs of a match, whoever is in the other seat and however long they take.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Arrangement } from "../../model/arrangement.js"
 * @import { Action, Match, MatchRecord, Onward, Result, Review } from "../../model/types.js"
 * @import { Clock, MenuItem, Shell } from "../shell.js"
 */
import { isContested, isInPlay } from "../../data/index.js";
import { failure } from "../../data/messages.js";
import { matchName, modeName, opponentName } from "../../model/words/labels.js";

/**
 * @typedef {object} Wording What differs between kinds of match.
 * @property {string} title Such as "Match 7 against Careful".
 * @property {string} opponent The name.
 * @property {string | null} [status] Takes the place of what to do next, such as "Waiting for Ann."
 * @property {Onward | null} [nextStep] Takes the place of Next hand or Result, or of a turn that can't be played.
 */

/**
 * @typedef {object} Standing
 * @property {string} key The same for as long as it is the same match.
 * @property {string} path Its place in the API, such as "/matches/ID".
 * @property {string} label Such as "Match 7".
 * @property {Match} match
 * @property {unknown} arrangement
 * @property {Action | null} pending The player's move that has yet to be confirmed.
 * @property {boolean} isContested It is live, and allows no help.
 * @property {boolean} isHeldUp The pending move isn't getting through.
 * @property {Record<number, Review>} reviews Those already to hand.
 * @property {Clock} clock
 *
 * @typedef {Wording & Standing} TableMatch
 */

/**
 * @typedef {object} MatchSource
 * @property {() => TableMatch | null} current
 * @property {(listener: () => void) => () => void} subscribe Returns what unsubscribes.
 * @property {(action: Action) => Promise<Result<unknown>>} play A failure's message is shown, unless it is "queued".
 * @property {(arrangement: Arrangement) => void} arrange
 * @property {(record: MatchRecord) => unknown} showResult
 * @property {() => MenuItem[]} [menu]
 * @property {Shell["notices"]} notices
 */

/**
 * Makes the source for a save.
 * @param {Pick<Shell, "game" | "notices">} shell
 * @param {() => Save | null} saveNow
 * @param {{word: (save: Save) => Wording} & Pick<MatchSource, "showResult" | "menu">} kind
 * @returns {MatchSource}
 */
export function sourceOf({ game, notices }, saveNow, { word, ...rest }) {
  return {
    current() {
      const save = saveNow();
      if (!save) return null;
      const { match, arrangement } = save;
      return {
        // A fork goes on at the same table.
        key: `${match.fork_of ?? match.id} ${match.commitment}`,
        path: match.path,
        label: modeName(match),
        match,
        arrangement,
        pending: game.outbox.pendingIn(save),
        isContested: isContested(match) && isInPlay(save),
        isHeldUp: game.outbox.isHeldUp(save),
        reviews: game.reviews.peek(match),
        clock: game.clockOf(save),
        ...word(save),
        ...(save.state === "lost" && !match.winner && { status: "This match can’t go on." }),
      };
    },
    subscribe: (listener) => game.subscribe(listener),
    async play(action) {
      const save = saveNow();
      return save ? game.play(save, action) : failure("no_match");
    },
    arrange: (arrangement) => game.matches.arrange(saveNow()?.match.id ?? "", arrangement),
    notices: () => notices(saveNow()),
    ...rest,
  };
}

/**
 * Makes the source for the match against the computer that this tab has on its table.
 * @param {Pick<Shell, "game" | "notices" | "open">} shell
 */
export function computerSource(shell) {
  const { game, open } = shell;
  return sourceOf(shell, () => game.snapshot.table, {
    word(save) {
      const [{ opponents }, { match }] = [game.snapshot, save];
      const isStuck = !isInPlay(save) && !match.winner;
      return {
        title: matchName(opponents, match),
        opponent: opponentName(opponents, match.opponent),
        nextStep: isStuck ? { label: "Restart", act: () => open("lobby", { restart: save }) } : null,
      };
    },
    showResult: (record) => open("result", record),
  });
}
