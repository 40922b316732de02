// A player's two bests against one opponent, and both Top 10s. With no connection they show as last seen.

/**
 * @import { Game } from "../../data/index.js"
 * @import { Leaderboard } from "../../model/types.js"
 */
import { useEffect, useState } from "preact/hooks";
import { clockTime } from "../../model/words/labels.js";
import { DataTable, Figure } from "../../ui/figures.jsx";
import { Query } from "../query.js";

const AS_LAST_SEEN = "The server can’t be reached: these are the Top 10s as last seen.";

/** @param {{game: Game, opponent: string}} props */
export function Records({ game, opponent }) {
  const { bests, online } = game.snapshot;
  const [boards, setBoards] = useState(/** @type {Record<string, Leaderboard>} */ ({}));
  const [message, setMessage] = useState(/** @type {string | null} */ (null));
  useEffect(() => {
    const query = new Query(
      () => game.records.leaderboard(opponent),
      (result) => {
        if (result.ok) setBoards((known) => ({ ...known, [opponent]: result.value.board }));
        setMessage(result.ok ? (result.value.fresh ? null : AS_LAST_SEEN) : result.message);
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
    <>
      <div class="figures">
        <Figure value={fastest === null ? "–" : clockTime(fastest)} label="Your fastest win" />
        <Figure value={best?.fewest_hands ?? "–"} label="Your fewest hands" />
      </div>
      {message && (
        <p class="note" role="status">
          {message}
        </p>
      )}
      <div class="boards">
        <TopTen record="Fastest win" entries={board?.fastest} playerId={playerId} />
        <TopTen record="Fewest hands" entries={board?.fewest_hands} playerId={playerId} />
      </div>
    </>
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
