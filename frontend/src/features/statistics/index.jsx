/**
 * @import { Schemas, Statistics } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import "./statistics.css";
import { useState } from "preact/hooks";
import { dayName, opponentName } from "../../model/words/labels.js";
import { kindName, lost } from "../../model/words/study.js";
import { RivalPicker } from "../../ui/controls.jsx";
import { DataTable, Figure } from "../../ui/figures.jsx";
import { Panel } from "../../ui/panel.jsx";
import { Bar, CatchingUp, Standing, Trend } from "../../ui/progress.jsx";
import { Findings, together } from "../findings.js";

/** @typedef {[Record<string, Statistics>, Schemas["Weaknesses"]]} Figures */

/** @param {Shell} shell */
export function create(shell) {
  const { game, panels } = shell;
  return {
    open() {
      /** @type {Findings<Figures>} */
      const results = new Findings(
        shell,
        () => together(game.request("GET", "/players/me/stats"), game.request("GET", "/players/me/weaknesses")),
        ([, { pending }]) => ({ pending }),
      );
      const view = () => <StatisticsPanel shell={shell} results={results} />;
      panels.open({ name: "statistics", view, onClose: () => results.stop() });
    },
  };
}

/** @param {{shell: Shell, results: Findings<Figures>}} props */
function StatisticsPanel({ shell, results: { value, failure, progress } }) {
  const { table, opponents } = shell.game.snapshot;
  const [opponent, choose] = useState(/** @type {string} */ (table?.match.opponent ?? "learner"));
  return (
    <Panel title="Statistics" size="wide" isReading>
      <RivalPicker opponents={opponents} chosen={opponent} choose={choose} />
      <CatchingUp {...progress} />
      {value ? (
        <Results
          own={value[0][opponent]}
          scale={value[1].points_lost_scale}
          opponent={opponentName(opponents, opponent)}
        />
      ) : (
        <p class="empty" role="status">
          {failure?.message ?? "Adding up…"}
        </p>
      )}
    </Panel>
  );
}

/** @param {{own: Statistics, scale: Record<string, number>, opponent: string}} props */
function Results({ own, scale, opponent }) {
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
      {own.points_lost !== null && (
        <Standing value={own.points_lost} scale={scale} over={`Against ${opponent}`} outdated={own.outdated} />
      )}
      <div class="figures">
        <Figure value={outOf(own.matches_won, own.matches_played)} label="Matches won" />
        <Figure value={outOf(own.hands_won, own.hands_played)} label="Hands won" />
      </div>
      <History history={own.history} scale={scale} />
      <Kinds kinds={Object.entries(own.points_lost_by_kind)} />
      <div class="boards tallies">
        <DataTable caption="Endings" columns={["Hands won by", "You", opponent]} rows={endings} />
        <DataTable caption="Streaks" columns={["Wins in a row", "Matches"]} rows={streaks} />
      </div>
      <p class="note">
        Every mode counts. Points lost is a model’s estimate of what your errors cost, over your last 500 hands.
      </p>
    </>
  );
}

/** @param {{history: Statistics["history"], scale: Record<string, number>}} props */
function History({ history, scale }) {
  const runs = history.flatMap(({ started_at, hands, points_lost: points, assisted }) =>
    points === null ? [] : { when: dayName(started_at), hands, points, isAssisted: assisted },
  );
  const key = runs.some((run) => run.isAssisted) && <small> A ring is a match with help.</small>;
  return runs.length > 0 ? (
    <Trend title={["Points lost a hand, match by match", key]} runs={runs} scale={scale} />
  ) : null;
}

/** @param {{kinds: [string, number][]}} props The costliest first. */
function Kinds({ kinds }) {
  if (kinds.length === 0) return null;
  const rows = kinds.map(([kind, points]) => [
    kindName(kind),
    <span>
      <Bar value={points} most={kinds[0][1]} />
      {lost(points)}
    </span>,
  ]);
  return (
    <div class="boards by-kind">
      <DataTable caption="Where the points go" columns={["Kind of error", "Points a hand"]} rows={rows} />
    </div>
  );
}
