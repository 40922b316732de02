/**
 * @import { MatchRecord, Result, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { matchName } from "../../model/words/labels.js";
import { rivalName } from "../../model/words/study.js";
import { Findings } from "../findings.js";

/** @typedef {{sheet: Schemas["ScoreSheet"], record: MatchRecord}} Marked */

/**
 * A match with what the coach found in it, which grows as its hands are analysed.
 * @param {Pick<Shell, "game" | "redraw">} shell
 * @param {string} id
 * @param {MatchRecord} [record] If it is to hand already.
 * @returns {Findings<Marked>}
 */
export function markedMatch(shell, id, record) {
  const { game } = shell;
  /** @returns {Promise<Result<Marked>>} */
  const ask = async () => {
    const marks = await game.request("GET", `/players/me/history/${id}`);
    if (!marks.ok) return marks;
    const sheet = marks.value;
    if (record) return { ok: true, value: { sheet, record } };
    const { path } = sheet;
    const match = await game.matches.fetch(path);
    if (!match.ok) return match;
    const { opponents } = game.snapshot;
    const opponent = rivalName(opponents, sheet);
    const title = sheet.opponent === "friend" ? `Against ${opponent}` : matchName(opponents, sheet);
    return { ok: true, value: { sheet, record: { path, title, opponent, match: match.value } } };
  };
  return new Findings(shell, ask, ({ sheet }) => ({ pending: sheet.hands_played - sheet.hands_analysed, matchId: id }));
}
