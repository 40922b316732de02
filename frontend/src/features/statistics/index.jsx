/**
 * @import { Statistics } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { useState } from "preact/hooks";
import { percent } from "../../model/words/coach.js";
import { dayName, opponentName } from "../../model/words/labels.js";
import { Chart, ChartFigure } from "../../ui/chart.jsx";
import { RivalPicker } from "../../ui/controls.jsx";
import { DataTable, Figure } from "../../ui/figures.jsx";
import { Panel } from "../../ui/panel.jsx";
import { Query } from "../query.js";

const MOST_DOTS = 40;
const TICK_PERCENT = 20;

/** @param {Shell} shell */
export function create(shell) {
  const { game, panels } = shell;
  return {
    open() {
      const results = new Query(
        () => game.stats(),
        (result) => panels.report("statistics", result.ok ? null : result.message),
      );
      const view = () => <StatisticsPanel shell={shell} results={results} />;
      panels.open({ name: "statistics", view, onClose: () => results.stop() });
    },
  };
}

/** @param {{shell: Shell, results: Query<Record<string, Statistics>>}} props */
function StatisticsPanel({ shell, results }) {
  const { table, opponents } = shell.game.snapshot;
  const [opponent, choose] = useState(/** @type {string} */ (table?.match.opponent ?? "learner"));
  const own = results.value?.[opponent];
  return (
    <Panel title="Statistics" size="wide" isReading>
      <RivalPicker opponents={opponents} chosen={opponent} choose={choose} />
      {own ? (
        <Results own={own} opponent={opponentName(opponents, opponent)} />
      ) : (
        !results.failure && <p class="empty">Adding up…</p>
      )}
    </Panel>
  );
}

/** @param {{own: Statistics, opponent: string}} props */
function Results({ own, opponent }) {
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
      <div class="figures three">
        <Figure value={outOf(own.matches_won, own.matches_played)} label="Matches won" />
        <Figure value={outOf(own.hands_won, own.hands_played)} label="Hands won" />
        <Figure value={percent(own.accuracy)} label="Accuracy" />
      </div>
      {own.history.length > 0 && <History history={own.history} />}
      <div class="boards tallies">
        <DataTable caption="Endings" columns={["Hands won by", "You", opponent]} rows={endings} />
        <DataTable caption="Streaks" columns={["Wins in a row", "Matches"]} rows={streaks} />
      </div>
      <p class="note">Every mode counts. Accuracy is a model’s estimate, over the hands that the coach has graded.</p>
    </>
  );
}

/** @param {Pick<Statistics, "history">} props */
function History({ history }) {
  const values = history.map((match) => match.accuracy);
  const low = Math.min(100 - TICK_PERCENT, Math.floor(Math.min(...values) / TICK_PERCENT) * TICK_PERCENT);
  const dotted = history.length <= MOST_DOTS ? history : [];
  const marks = dotted.map((match, index) => ({ index, kind: match.assisted ? "dot assisted" : "dot" }));
  const days = history.map((match) => dayName(match.started_at));
  const rows = history.map(({ hands, accuracy, assisted }, index) => [
    `${days[index]}${assisted ? ", with help" : ""}`,
    hands,
    percent(accuracy),
  ]);
  return (
    <ChartFigure
      title={[
        "Accuracy, match by match",
        dotted.some((match) => match.assisted) && <small> A ring is a match with help.</small>,
      ]}
      ends={days.length > 1 ? [days[0], "Latest"] : days}
      table={<DataTable caption="Each match, oldest first" columns={["Match", "Hands", "Accuracy"]} rows={rows} />}
    >
      <Chart values={values} ticks={[low, (low + 100) / 2, 100]} base={low} label={percent} marks={marks} />
    </ChartFigure>
  );
}
