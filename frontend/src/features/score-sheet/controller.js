/**
 * @import { Failure, MatchRecord, Result, Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { matchName } from "../../model/words/labels.js";
import { rivalName } from "../../model/words/study.js";
import { Findings } from "../findings.js";
import { sheetOf } from "../saved-sheet.js";

/** @typedef {{sheet: Schemas["ScoreSheet"], record: MatchRecord}} Marked */

/**
 * A match with what the coach found in it, which grows as its hands are analysed. If the server can't give
 * it, this browser's save stands in.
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
    const save = marks.ok || record ? null : await game.saves.load(id);
    const sheet = marks.ok ? marks.value : save && sheetOf(save);
    if (!sheet) return /** @type {Failure} */ (marks);
    if (record) return { ok: true, value: { sheet, record } };
    const { path } = sheet;
    const match = save ? /** @type {const} */ ({ ok: true, value: save.match }) : await game.matches.fetch(path);
    if (!match.ok) return match;
    const { opponents } = game.snapshot;
    const opponent = rivalName(opponents, sheet);
    const title = sheet.opponent === "friend" ? `Against ${opponent}` : matchName(opponents, sheet);
    return { ok: true, value: { sheet, record: { path, title, opponent, match: match.value } } };
  };
  return new Findings(shell, ask, ({ sheet }) => ({ pending: sheet.hands_played - sheet.hands_analysed, matchId: id }));
}
