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
      shell.game.records.refreshBests();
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
      () => game.records.leaderboard(opponent),
      (result) => {
        if (result.ok) setBoards((known) => ({ ...known, [opponent]: result.value.board }));
        panels.report("records", result.ok ? (result.value.fresh ? null : AS_LAST_SEEN) : result.message);
      },
    );
    return () => query.stop();
  }, [opponent, online]);
  const [playerId, setPlayerId] = useState("");
  const hasWon = Object.values(bests).some((record) => record.fewest_hands !== null);
  useEffect(() => {
    if (hasWon && online) game.request("GET", "/players/me").then((me) => me.ok && setPlayerId(me.value.id));
  }, [hasWon, online]);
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
        <TopTen record="Fastest win" entries={board?.fastest} playerId={playerId} />
        <TopTen record="Fewest hands" entries={board?.fewest_hands} playerId={playerId} />
      </div>
    </Panel>
  );
}

/** @param {{record: string, entries?: Leaderboard["fastest"], playerId?: string}} props */
function TopTen({ record, entries, playerId }) {
  const own = entries?.findIndex((entry) => playerId && entry.player_id === playerId);
  const rows = (entries ?? []).map(({ rank, name, elapsed_ms, hands }, index) => [
    rank,
    [<bdi>{name ?? "Anonymous"}</bdi>, index === own && [" ", <span class="yours">You</span>]],
    clockTime(elapsed_ms),
    hands,
  ]);
  return (
    <div>
      <DataTable caption={`Top 10: ${record}`} columns={["No.", "Name", "Time", "Hands"]} rows={rows} own={own} />
      {rows.length === 0 && <p class="empty">{entries ? "No one yet. A Ranked win goes first." : "…"}</p>}
    </div>
  );
}
