/**
 * @import { Leaderboard } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { useEffect, useState } from "preact/hooks";
import { clockTime } from "../../model/words/labels.js";
import { RivalPicker } from "../../ui/controls.jsx";
import { DataTable, Figure } from "../../ui/figures.jsx";
import { Panel } from "../../ui/panel.jsx";
import { Query } from "../query.js";

const AS_LAST_SEEN = "The server can’t be reached: these are the Top 10s as last seen.";

/** @param {Shell} shell */
export function create(shell) {
  return {
    open() {
      shell.game.refreshBests();
      shell.panels.open({ name: "records", view: () => <Records shell={shell} /> });
    },
  };
}

/** @param {{shell: Shell}} props */
function Records({ shell: { game, panels } }) {
  const { table, opponents, bests, online } = game.snapshot;
  const [opponent, choose] = useState(/** @type {string} */ (table?.match.opponent ?? "learner"));
  const [boards, setBoards] = useState(/** @type {Record<string, Leaderboard>} */ ({}));
  useEffect(() => {
    const query = new Query(
      () => game.leaderboard(opponent),
      (result) => {
        if (result.ok) setBoards((known) => ({ ...known, [opponent]: result.value.board }));
        panels.report("records", result.ok ? (result.value.fresh ? null : AS_LAST_SEEN) : result.message);
      },
    );
    return () => query.stop();
  }, [opponent, online]);
  const [best, board] = [bests[opponent], boards[opponent]];
  const fastest = best?.fastest_ms ?? null;
  return (
    <Panel title="Records" size="wide" isReading>
      <RivalPicker opponents={opponents} chosen={opponent} choose={choose} />
      <div class="figures">
        <Figure value={fastest === null ? "–" : clockTime(fastest)} label="Your fastest win" />
        <Figure value={best?.fewest_hands ?? "–"} label="Your fewest hands" />
      </div>
      <div class="boards">
        <TopTen record="Fastest win" entries={board?.fastest} />
        <TopTen record="Fewest hands" entries={board?.fewest_hands} />
      </div>
    </Panel>
  );
}

/** @param {{record: string, entries?: (Leaderboard["fastest"][number] & {is_you?: boolean})[]}} props */
function TopTen({ record, entries }) {
  const rows = (entries ?? []).map(({ rank, name, elapsed_ms, hands, is_you }) => [
    rank,
    [<bdi>{name ?? "Anonymous"}</bdi>, is_you && [" ", <span class="yours">You</span>]],
    clockTime(elapsed_ms),
    hands,
  ]);
  const own = entries?.findIndex((entry) => entry.is_you);
  return (
    <div>
      <DataTable caption={`Top 10: ${record}`} columns={["No.", "Name", "Time", "Hands"]} rows={rows} own={own} />
      {rows.length === 0 && <p class="empty">{entries ? "No one yet. A Ranked win goes first." : "…"}</p>}
    </div>
  );
}
