// A player's results against one opponent, and the points lost in each match.

/** @import { Statistics } from "../../model/types.js" */
import { dayName } from "../../model/words/labels.js";
import { DataTable, Figure } from "../../ui/figures.jsx";
import { Trend } from "../../ui/progress.jsx";

const WHAT_COUNTS =
  "Every mode counts. A match that you restarted or left unfinished is neither won nor lost, and ends no streak. Its finished hands do count.";

/** @param {{own: Statistics, opponent: string}} props */
export function Results({ own, opponent }) {
  if (own.hands_played === 0)
    return <p class="empty">Finish a hand against {opponent}, and your figures begin here.</p>;
  const outOf = (/** @type {number} */ part, /** @type {number} */ whole) => [part, <small> of {whole}</small>];
  const endings = [
    ["Gin", own.gins, own.gins_against],
    ["Undercut", own.undercuts, own.undercuts_against],
  ];
  const streaks = [
    ["Now", own.current_streak],
    ["Longest", own.best_streak],
  ];
  return (
    <>
      <div class="figures">
        <Figure value={outOf(own.matches_won, own.matches_played)} label="Matches won" />
        <Figure value={outOf(own.hands_won, own.hands_played)} label="Hands won" />
      </div>
      <p class="note">{WHAT_COUNTS}</p>
      <div class="boards tallies">
        <DataTable caption="Endings" columns={["Hands won by", "You", opponent]} rows={endings} />
        <DataTable caption="Streaks" columns={["Wins in a row", "Matches"]} rows={streaks} />
      </div>
      <ByMatch history={own.history} />
    </>
  );
}

/** @param {{history: Statistics["history"]}} props */
function ByMatch({ history }) {
  if (history.length === 0) return null;
  const runs = history.map(({ started_at, hands, points_lost, assisted }) => ({
    when: dayName(started_at),
    hands,
    points: points_lost,
    isAssisted: assisted,
  }));
  const key = runs.some((run) => run.isAssisted) && <small> A ring is a match with help.</small>;
  return <Trend title={["Points lost a hand, match by match", key]} runs={runs} />;
}
