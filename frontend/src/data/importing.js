// Takes in a save file: as this player's own, or as copies of somebody else's matches.

import { isTemporary } from "./api.js";
import { addSave, isLater } from "./merging.js";
import { success } from "./messages.js";
import { randomHex } from "./random.js";
import { hasTranscript } from "./transcripts.js";

/** @import { Match, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Carried } from "./merging.js" */
/** @import { Contents } from "./save-file.js" */

/** @typedef {{added: number, present: number, uncopied: number}} Imported How many of the file's matches. */

/**
 * Finds out whose a file is, from the server if that can be asked.
 * @param {Game} game
 * @param {Contents} contents
 * @returns {Promise<{name: string | null, isYou: boolean, hasPlayedYou: boolean, isSignedOut: boolean}>}
 */
export async function ownerOf({ player }, { player: { name, tokens } }) {
  const isYou = tokens.some((token) => player.identity().tokens.includes(token));
  const [token] = isYou ? [] : tokens;
  const told = token ? await player.request("POST", "/players/me/merge-preview", { token }) : null;
  if (!told?.ok) return { name, isYou, hasPlayedYou: false, isSignedOut: told?.code === "cannot_merge" };
  const { value } = told;
  return { name: value.name, isYou: value.is_you, hasPlayedYou: value.has_played_you, isSignedOut: false };
}

/**
 * Makes the file's player and this one the same, and adds its matches and bests.
 * @type {(game: Game, contents: Contents) => Promise<Result<Imported>>}
 */
export async function importAsOwn(game, { player, bests, saves }) {
  // Counted first, as after the merge the feed brings the same matches.
  const isNew = await Promise.all(saves.map(async ({ save }) => isLater(save, await game.saves.load(save.match.id))));
  const added = isNew.filter(Boolean).length;
  const token = player.tokens.find((token) => !game.player.identity().tokens.includes(token));
  const merged = token && (await game.player.request("POST", "/players/me/merge", { token }));
  // A server that is away, or has lost that player, joins the two at the feed's next reset.
  if (merged && !merged.ok && merged.code !== "not_found" && !isTemporary(merged)) return merged;
  await game.player.adopt(player);
  await game.records.merge(bests);
  for (const carried of saves) await addSave(game, carried);
  await game.feed.startAfresh();
  game.sync.now();
  return success({ added, present: saves.length - added, uncopied: 0 });
}

/**
 * Adds copies of the file's matches, in which what was played before counts for nothing. Its player is left alone.
 * @type {(game: Game, contents: Contents) => Promise<Result<Imported>>}
 */
export async function importCopies(game, { saves }) {
  await game.sync.caughtUp();
  await game.saves.loadMore(Infinity);
  // A copy has a new id and new times, so it is known by its deals and by how far it has come.
  const origin = (/** @type {Match} */ { commitment, opponent, hands, moves }) =>
    JSON.stringify([commitment, opponent, hands, moves]);
  const own = new Set(game.saves.held().map(({ match }) => origin(match)));
  const absent = saves.filter(({ save }) => !own.has(origin(save.match)));
  const copies = absent.filter(({ save }) => hasTranscript(save)).map(copyOf);
  for (const copy of copies) await addSave(game, copy);
  game.sync.now();
  const [added, present] = [copies.length, saves.length - absent.length];
  return success({ added, present, uncopied: absent.length - added });
}

/** @type {(carried: Carried) => Carried} */
function copyOf({ save, reviews }) {
  const id = randomHex();
  const marks = { imported: true, imported_hands: save.match.hands.length, fork_of: null, records: null };
  const match = { ...save.match, ...marks, id, path: `/matches/${id}` };
  return { save: { ...save, match, state: "ahead", sightings: undefined, news: null }, reviews, requests: [] };
}
