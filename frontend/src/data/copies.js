// Keeps each save in step with its match on the server: takes in the server's copy, and uploads this browser's.
// The page never judges which of two lines of play is right. When they differ it uploads its own, and the server says.

import { isTemporary, pathOf } from "./api.js";
import { failure, success } from "./messages.js";
import { withSightings } from "./sightings.js";
import { continues, extended, hasEnded, hasTranscript, reaches, transcriptOf } from "./transcripts.js";

/** @import { Match, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Line, Reply, Save, SaveState } from "./types.js" */

/** @typedef {{from: Match, to: Match}} Settled A save's match before an upload, and the one that now has its moves. */

const QUOTA_PAUSE_MS = 3_600_000;

/** @param {Game} parts */
export function createCopies({ platform, tasks, saves, reviews, player, records, changed }) {
  /** @type {Set<(settled: Settled) => unknown>} */
  const listeners = new Set();
  let quotaPauseEnd = 0;

  /** Tells whether the server has lately refused an upload for lack of room. The saves stay ahead meanwhile. */
  const isOverQuota = () => platform.now() < quotaPauseEnd;

  /**
   * Runs a task on a save that no other task, in any tab, changes meanwhile.
   * @type {<T>(id: string, task: (save: Save | null) => Promise<T>) => Promise<T>}
   */
  const withSave = (id, task) => platform.lock(`match ${id}`, async () => task(await saves.load(id)));

  /**
   * Takes in a match from the feed, or from a request that changed nothing.
   * @type {(match: Match, options?: {isListed?: boolean}) => Promise<Result<unknown>>}
   */
  function takeIn(match, { isListed = false } = {}) {
    return withSave(match.id, async (save) => {
      if (save && match.version < save.match.version)
        // Only an unconfirmed save can be newer than the feed, unless the server has gone back.
        return success(save.state === "unconfirmed" || (await markAhead(match.id)));
      const isUnmarked = save?.match.assisted && !match.assisted;
      return advance(save, match, isUnmarked ? "unconfirmed" : "synced", { isListed });
    });
  }

  /**
   * Takes in the answer to a request that changed a match. Call it within `withSave`.
   * @param {Save | null} save
   * @param {Reply<Match> & {ok: true}} reply
   * @param {{line?: Line, isUndo?: boolean}} [options] `line` is that of a match just dealt.
   * @returns {Promise<Result<Save | null>>}
   */
  async function accept(save, { value: match, isLocal, line: played }, { line, isUndo } = {}) {
    if (save && match.version < save.match.version) return success(save);
    if (isLocal) return success(await write(match, "ahead", played ?? save?.line ?? null));
    return advance(save, match, save?.match.version === match.version ? save.state : "unconfirmed", { line, isUndo });
  }

  /**
   * Moves a save on to the server's match if that has all its moves, and else marks it for upload.
   * @param {Save | null} save
   * @param {Match} match
   * @param {SaveState} state
   * @param {{line?: Line, isUndo?: boolean, isListed?: boolean}} options
   * @returns {Promise<Result<Save | null>>}
   */
  async function advance(save, match, state, { line, isUndo, isListed }) {
    if (save?.state === "ahead") return success(save);
    const isWanted = !hasEnded(match) || Boolean(save && (save.line || save.match.version !== match.version));
    const found = await lineOf(match, save && reaches(save, match) ? save.line : line, isWanted);
    if (!found.ok) return found;
    const isOtherLine = save?.line && found.value && !continues(found.value, save.line);
    const isRevived = save && hasEnded(save.match) && !hasEnded(match) && match.version === save.match.version;
    if (save && hasTranscript(save) && ((isOtherLine && !isUndo) || isRevived))
      return success(await markAhead(match.id));
    return success(await write(match, state === "lost" ? "synced" : state, found.value, { isListed }));
  }

  /**
   * Finds a match's line, from what is known of it or else from the server. It is stored with the match, so that no
   * dropped connection can leave a save that can't be played on.
   * @param {Match} match
   * @param {Line | null | undefined} known It has all the moves of the earlier hands.
   * @param {boolean} isWanted False for a finished match that was played elsewhere, and can be restored from there.
   * @returns {Promise<Result<Line | null>>}
   */
  async function lineOf(match, known, isWanted) {
    const start = known ?? (match.hand_number === 1 ? { seed: null, hands: [] } : null);
    const line = start && extended(start, match);
    if (line?.seed || !isWanted || !match.allows.includes("upload")) return success(line);
    const fetched = await player.request("GET", `/matches/${match.id}/transcript`);
    if (fetched.ok && fetched.value.hands.length >= match.hand_number) return success(extended(fetched.value, match));
    // Otherwise the server has lost data since it gave the match, and the next try finds out how much.
    return !fetched.ok && fetched.code !== "not_found" ? fetched : failure("server_fault", 0);
  }

  /**
   * @type {(match: Match, state: SaveState, line: Line | null, options?: {isListed?: boolean, isSettled?: boolean}) =>
   *   Promise<Save | null>}
   */
  function write(sent, state, line, { isListed, isSettled } = {}) {
    const now = platform.now();
    const known = saves.peek(sent.id)?.match;
    // A hint's mark stays until an upload has told the server, which may put it on a fork.
    const marked = { ...sent, assisted: sent.assisted || Boolean(!isSettled && known?.assisted) };
    // A win keeps what it was first found to have earned.
    const match = known?.records && sent.records ? { ...marked, records: known.records } : records.countWin(marked);
    const lastPlayed = Math.min(now, Date.parse(match.started_at) + (hasEnded(match) ? match.elapsed_ms : 0));
    return saves.write(match.id, (old) => ({
      ...{ arrangement: null, news: null, dismissed: null, playedAt: isListed ? lastPlayed : now },
      ...old,
      ...(old && old.match.version !== match.version && { news: null, playedAt: now }),
      ...{ match, state, line, seenAt: now, sightings: withSightings(old?.sightings, match) },
    }));
  }

  /** @param {string} id */
  function markAhead(id) {
    return saves.update(id, () => ({ state: "ahead" }));
  }

  /**
   * Settles a save that is ahead: uploads it, or else takes the server's match. Play may go on here meanwhile.
   * @type {(id: string) => Promise<Result<unknown>>} It fails only if it should be tried again.
   */
  function settle(id) {
    return tasks.run(`settle ${id}`, async () => {
      const sent = await saves.load(id);
      if (sent?.state !== "ahead") return success(null);
      const uploaded = hasTranscript(sent) ? await upload(sent) : failure("lost");
      if (isTemporary(uploaded)) return uploaded;
      // The match that has the save's moves now. If they were forked off, its own id names other moves.
      const holder = uploaded.ok ? uploaded.value : null;
      const own = holder?.id === id ? uploaded : await player.request("GET", pathOf(sent.match));
      if (isTemporary(own)) return own;
      if (holder && holder.id !== id) {
        const moved = await withSave(holder.id, (save) => replace(save, sent, holder, "unconfirmed", "two_lines"));
        if (!moved.ok) return moved;
      }
      const news = !uploaded.ok && uploaded.code === "invalid_transcript" ? "refused_by_server" : null;
      return withSave(id, async (save) => {
        if (!save || !isSame(save, sent)) return success(null);
        // The feed tells of every upload, and not of a mere fetch.
        const state = own === uploaded ? "unconfirmed" : "synced";
        const taken = own.ok ? await replace(save, sent, own.value, state, news) : await giveUp(save, holder, news);
        const to = holder ?? (own.ok && own.value);
        if (taken.ok && to) for (const listener of listeners) await listener({ from: sent.match, to });
        return taken;
      });
    });
  }

  /** @param {Save} save */
  async function upload(save) {
    const transcript = transcriptOf(save, await reviews.load(save.match), platform.now());
    const reply = await player.request("PUT", `/matches/${save.match.id}/transcript`, transcript);
    if (reply.ok || reply.code !== "quota_reached") return reply;
    quotaPauseEnd = platform.now() + QUOTA_PAUSE_MS;
    changed();
    return failure("quota_reached", QUOTA_PAUSE_MS);
  }

  /**
   * Stores the server's match in the place of `save`, even if it is an earlier state.
   * @type {(save: Save | null, sent: Save, match: Match, state: SaveState, news: Save["news"]) => Promise<Result<unknown>>}
   */
  async function replace(save, sent, match, state, news) {
    const isOwn = match.id === sent.match.id;
    if (!isOwn && save && (save.state === "ahead" || save.match.version > match.version)) return success(null);
    const isSamePlay = reaches(sent, match) && sent.line && continues(extended(sent.line, match), sent.line);
    const found = await lineOf(match, isSamePlay ? sent.line : null, !hasEnded(match) || sent.line !== null);
    if (!found.ok) return found;
    const reviewed = isSamePlay ? await reviews.load(sent.match) : {};
    if (isOwn) await reviews.drop(sent.match);
    if (Object.keys(reviewed).length > 0) await reviews.keep(match, reviewed);
    await write(match, state, found.value, { isSettled: true });
    const isSetBack = !hasTranscript(sent) && match.version < sent.match.version;
    const told = news ?? (isSetBack ? "set_back" : null);
    return success(await saves.update(match.id, (own) => ({ news: told ?? own.news, arrangement: sent.arrangement })));
  }

  /** @type {(save: Save, holder: Match | null, news: Save["news"]) => Promise<Result<unknown>>} */
  async function giveUp({ match }, holder, news) {
    return success(
      await (holder ? saves.write(match.id, () => null) : saves.update(match.id, () => ({ state: "lost", news }))),
    );
  }

  /** @param {(settled: Settled) => unknown} listener */
  const onSettled = (listener) => void listeners.add(listener);

  return { withSave, takeIn, accept, markAhead, settle, onSettled, isOverQuota };
}

/** @type {(a: Save, b: Save) => boolean} */
function isSame(a, b) {
  return a.state === b.state && a.match.version === b.match.version && a.match.assisted === b.match.assisted;
}
