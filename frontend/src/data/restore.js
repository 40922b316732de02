import { isForgotten, isTemporary, matchPath } from "./api.js";

/** @import { Command, Match, Save } from "./types.js" */
/** @import { Api, Reply } from "./api.js" */
/** @import { Player } from "./player.js" */

/**
 * @param {Api} api
 * @param {{match: Match, token: string}} save
 * @param {Command} command
 */
export function sendCommand(api, { match, token }, { action, ...body }) {
  return api("POST", matchPath(match, `/${action}`), { token, body });
}

/**
 * The saved moves that follow on from the transcript without a gap. Play on another device leaves one.
 * @param {Save} save
 */
function movesToReplay({ transcript, movesSince }) {
  const moves = [];
  for (const move of movesSince) {
    if (transcript && move.version === transcript.version + moves.length) moves.push(move);
  }
  return moves;
}

/**
 * Whether to fetch the transcript: once a hand, and whenever the save couldn't rebuild its match.
 * @param {Save} save
 */
export function needsTranscript(save) {
  const { match, transcript } = save;
  if (match.mode === "ranked" || match.phase === "abandoned") return false;
  if (!transcript) return true;
  const moves = movesToReplay(save);
  return transcript.version + moves.length < match.version || moves.some((move) => move.action === "next-hand");
}

/**
 * Builds a saved match again on the server, under a new id. The save isn't touched, so this can be tried again.
 * @param {Api} api
 * @param {Player} player
 * @param {Save} save
 * @returns {Promise<Reply & {token: string}>}
 */
export async function rebuild(api, player, save) {
  // A hint is no move, so only the match knows of one taken since the transcript was fetched.
  const assisted = save.match.assisted || save.transcript?.assisted;
  let rebuilt = await player.request("POST", "/matches/import", { ...save.transcript, assisted });
  const { token } = rebuilt;
  for (const move of movesToReplay(save)) {
    if (!rebuilt.ok) break;
    const reply = await sendCommand(api, { match: rebuilt.value, token }, move);
    // A later release's opponent may answer differently. Play then goes on from the last move that still fits.
    if (!reply.ok && !isTemporary(reply) && !isForgotten(reply)) break;
    rebuilt = { ...reply, token };
  }
  return rebuilt;
}
