// Gathers every match of the player's for the save file, those that were played on other devices too.

import { pathOf } from "./api.js";
import { writeSaveFile } from "./save-file.js";
import { hasEnded, wasDealt } from "./transcripts.js";

/** @import { Game } from "./index.js" */
/** @import { Carried } from "./merging.js" */
/** @import { Save } from "./types.js" */

/** @param {Game} game `withoutMoves` counts the finished matches whose moves the server couldn't be asked for. */
export async function exportSaves(game) {
  const { api, store, saves, reviews, player, records, outbox, sync } = game;
  if (api.online) await sync.now();
  await Promise.all([saves.loadMore(Infinity), store.reload()]);
  const lacksMoves = (/** @type {Save} */ { match, line, state }) =>
    !line && state !== "lost" && hasEnded(match) && wasDealt(match);
  for (const save of saves.held().filter(lacksMoves)) if (api.online) await fetchLine(game, save);

  /** @type {(save: Save) => Promise<Carried>} */
  const carry = async (save) => ({
    save,
    reviews: await reviews.load(save.match),
    requests: outbox
      .all()
      .filter(
        (request) =>
          request.id.startsWith(save.match.id) || ("matchId" in request && request.matchId === save.match.id),
      ),
  });
  const { name, tokens } = player.identity();
  const held = saves.held();
  const file = writeSaveFile({
    player: { name, tokens },
    bests: records.bests(),
    saves: await Promise.all(held.map(carry)),
    setAside: Object.fromEntries(store.held("damaged:").map((key) => [key, store.peek(key).text])),
  });
  return { ...file, count: held.length, withoutMoves: held.filter(lacksMoves).length };
}

/** @type {(game: Game, save: Save) => Promise<void>} It is kept, so that the next export needn't fetch it. */
async function fetchLine(game, save) {
  const { platform, player, saves } = game;
  const reply = await player.request("GET", `${pathOf(save.match)}/transcript`);
  if (!reply.ok && reply.code === "rate_limited") {
    await new Promise((resume) => platform.setTimeout(() => resume(null), reply.retryAfterMs ?? 0));
    return fetchLine(game, save);
  }
  if (!reply.ok) return;
  const { seed, hands } = reply.value;
  await saves.update(save.match.id, ({ match, line }) =>
    line || match.version !== save.match.version ? {} : { line: { seed, hands } },
  );
}
