// Brings the saves of formats 1 and 2 up to today's. Both kept one save for each slot, with its own outbox: format 1
// in localStorage, and format 2 in the database, with friend matches apart.
// A record is removed only once the database has what it became, and taking one twice changes nothing, so a move that
// is cut short loses nothing.

import { decode, faultIn, SCHEMAS } from "./formats.js";
import { newPreset } from "./matches.js";
import { addSave } from "./merging.js";
import { extended, hasEnded } from "./transcripts.js";

/** @import { Game } from "./index.js" */
/** @import { Carried } from "./merging.js" */
/** @import { QueuedRequest } from "./types.js" */

const LOCAL_PREFIX = "gin-rummy:data:";

/** @type {(game: Game, inDatabase: string[], inLocalStorage: string[]) => Promise<void>} */
export async function moveAll(game, inDatabase, inLocalStorage) {
  const { store, platform } = game;
  const storage = /** @type {Storage} */ (platform.oldStorage);
  const names = inLocalStorage.map((key) => key.slice(LOCAL_PREFIX.length));
  // The player first, and `current` before the saves, so that the one that it names can take it over.
  const isSave = (/** @type {string} */ name) => Number(name.startsWith("save:"));
  for (const name of names.sort((a, b) => isSave(a) - isSave(b))) {
    const text = storage.getItem(LOCAL_PREFIX + name) ?? undefined;
    const { value, fault } = decode(name, text);
    if (fault === "newer") continue;
    // Format 2 left a few records in localStorage, and noted what it had taken from them.
    const isTaken = text === (await store.load(`moved:${name}`));
    if (!isTaken && (fault || !(await take(game, name, value)))) await store.setAside(name, text);
    if (store.problem()) continue;
    storage.removeItem(LOCAL_PREFIX + name);
    await store.set(`moved:${name}`, null);
  }
  for (const key of inDatabase) {
    const value = await store.load(key);
    if (value === null) continue;
    if (!(await take(game, key, value))) await store.setAside(key, JSON.stringify({ format: 2, value }));
    if (!store.problem()) await store.set(key, null);
  }
  await game.saves.unloadOld([store.peek("current")]);
}

/** @type {(game: Game, key: string, value: any) => Promise<boolean>} Tells whether the record was sound. */
async function take(game, key, value) {
  const { store, records } = game;
  if (/^(save|friend):/.test(key)) {
    const { carried, token } = upgraded(value);
    if (!carried) return false;
    if (token) await keepTokens(game, { name: null, tokens: [token] });
    await addSave(game, carried);
    await store.update("current", (slot) => (slot === value.slot ? carried.save.match.id : slot));
  } else if (key === "player") await keepTokens(game, value);
  else if (key === "bests") await records.merge(value);
  else await store.update(key, (own) => own ?? value);
  return true;
}

/** @type {(game: Game, old: import("./player.js").Identity) => Promise<unknown>} They were this browser's own. */
function keepTokens({ store }, { name, tokens }) {
  return store.update("player", (own) => ({
    ...own,
    name: own?.name ?? name ?? null,
    tokens: [...new Set([...(own?.tokens ?? []), ...tokens])],
  }));
}

/**
 * Converts a save of either format. Format 1 named its owner's token in each.
 * @param {any} old
 * @returns {{carried?: Carried, token?: string, faultAt?: string}}
 */
export function upgraded(old) {
  if (!old?.match) return { faultAt: "match" };
  const { seenAt, playedAt = seenAt, arrangement = null, outbox, lost, transcript, base = null, token } = old;
  const [match, reviews] = [withNewFields(old.match), old.reviews ?? {}];
  const state = lost ? "lost" : base === null ? "synced" : "ahead";
  const save = { match, state, line: null, seenAt, playedAt, arrangement, news: null, dismissed: null };
  /** @type {QueuedRequest[]} */
  const requests = [];
  if (outbox) {
    const command = { ...outbox, ...(outbox.action === "restart" && newPreset()) };
    requests.push({ id: `${match.id} ${outbox.version}`, matchId: match.id, command });
  }
  const written = transcript && { seed: transcript.seed, hands: transcript.hands };
  const faultAt =
    faultIn(SCHEMAS.match, { ...save, line: written ?? null }) ??
    faultIn(SCHEMAS.reviews, reviews) ??
    faultIn(SCHEMAS.outbox, requests) ??
    faultIn(SCHEMAS.player, { tokens: token === undefined ? [] : [token] });
  if (faultAt !== null) return { faultAt };

  const line = written ? lineOf(transcript, match, reviews) : null;
  // These formats didn't note undone moves, so only `base` shows that the server's last moves were taken back. And a
  // transcript that lacks some hands still restores the others.
  if (written && (base > 0 || !line)) {
    const path = `${match.path}/transcript${base > 0 ? `?version=${base}` : ""}`;
    requests.unshift({ id: `${match.id} transcript ${transcript.version}`, method: "PUT", path, body: transcript });
  }
  return { carried: /** @type {Carried} */ ({ save: { ...save, line }, reviews, requests }), token };
}

/** @param {any} match Adds what the server has said of a match since. The feed soon brings its own word. */
function withNewFields(match) {
  const isFriend = !match.mode;
  const isOpen = !isFriend && match.mode !== "ranked";
  const allows = isFriend
    ? []
    : ["restart", ...(isOpen ? ["hint", "undo"] : []), ...(isOpen || match.seed ? ["upload"] : [])];
  return {
    ...{ opponent: "friend", mode: "friend", number: null, assisted: false, imported: false, records: null },
    ...{ first_seat: "you", turn: hasEnded(match) || match.phase === "hand_over" ? null : "you" },
    ...{ path: `/${isFriend ? "friend-matches" : "matches"}/${match.id}`, allows, undone: [] },
    ...{ needs_you: null, changes_at: null, fork_of: null, imported_hands: null },
    ...match,
  };
}

/**
 * Makes a line of a transcript that may be behind its match. Returns null if the reviews don't fill the gap.
 * @type {(transcript: any, match: any, reviews: any) => import("./types.js").Line | null}
 */
function lineOf({ seed, hands, version }, match, reviews) {
  const isWhole = (/** @type {number} */ index) => index + 1 < hands.length || match.version === version + 1;
  const known = Array.from({ length: match.hand_number }, (_, index) =>
    index + 1 === match.hand_number
      ? (hands[index] ?? [])
      : (reviews[index + 1]?.moves ?? (isWhole(index) && hands[index])),
  );
  return known.every(Boolean) ? extended({ seed, hands: known }, match) : null;
}
