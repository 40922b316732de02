import { isForgotten, isTemporary, matchPath } from "./api.js";
import { continues, hasEnded, withHintsOf } from "./lines.js";
import { failure, lossOf, success } from "./messages.js";
import { isUnsent } from "./saves.js";

/** @import { Analysis, Choice, Match, Result, Review, Schemas } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Kept, Reply, RequestOptions, Transcript } from "./types.js" */

/**
 * Keeps each save in step with its match on the server.
 * @param {Game} parts
 */
export function createMatches({ platform, tasks, saves, reviews, player, records, sources, notify }) {
  /** @type {(slot: string, choice: Choice) => Promise<Result<Match>>} */
  function start(slot, choice) {
    return tasks.run(`start ${slot}`, async () => {
      const replacedId = saves.peek(slot)?.match.id;
      const reply = await sources.start(choice);
      if (!reply.ok) return reply;
      const ofOtherTab = await saves.load(slot);
      if (ofOtherTab && ofOtherTab.match.id !== replacedId) return success(ofOtherTab.match);
      fetchDetails(await saves.begin(slot, reply.value, reply.transcript));
      return success(reply.value);
    });
  }

  /**
   * Saves a source's answer, unless a later one has overtaken it.
   * @param {Kept} save
   * @param {{value: Match, transcript?: Transcript}} reply
   * @param {(latest: Kept) => Partial<Kept>} [alsoChange]
   */
  async function accept(save, { value: sent, transcript }, alsoChange) {
    const counted = hasEnded(save.match) ? sent : records.countWin(withHintsOf(sent, save.match));
    const now = Date.now();
    const accepted = await saves.update(save, (latest) => {
      const change = { lost: false, ...alsoChange?.(latest) };
      const match = { ...withHintsOf(counted, latest.match), id: latest.match.id };
      if (match.version < latest.match.version || hasEnded(latest.match) || (isUnsent(latest) && !transcript))
        return change;
      if (match.version === latest.match.version && !hasEnded(match)) return { ...change, match, seenAt: now };
      const played = transcript && { transcript, base: latest.base ?? latest.match.version };
      return { ...change, ...played, match, seenAt: now, playedAt: now };
    });
    if (accepted) fetchDetails(accepted);
    return success(accepted?.match ?? sent);
  }

  /** @param {Kept} save Catches up, unless it has moves to send, which are the outbox's business. */
  async function refresh(save) {
    if (hasEnded(save.match)) await fetchDetails(save);
    else if (!save.outbox && !isUnsent(save)) await catchUp(save);
  }

  /** @type {(save: Kept) => Promise<Reply>} Brings the save up to the server's match, or that up to the save. */
  async function catchUp(save) {
    if (!isUnsent(save)) {
      const reply = await player.request("GET", matchPath(save.match));
      if (!reply.ok && !isForgotten(reply)) return reply;
      if (reply.ok && reply.value.version >= save.match.version) return accept(save, reply);
    }
    const name = `send ${save.slot}`;
    return tasks.run(name, () => platform.lock(name, () => reconcile(save)));
  }

  /** @type {(save: Kept, method: string, rest: string, body?: unknown, options?: RequestOptions) => Promise<Reply>} */
  async function ask(save, ...request) {
    const reply = await sources.ask(save, ...request);
    if (!isForgotten(reply)) return reply;
    const caughtUp = await catchUp(save);
    return caughtUp.ok ? sources.ask(saves.latest(save) ?? save, ...request) : caughtUp;
  }

  /** @type {(save: Kept) => Promise<Result<Schemas["Hint"]>>} Fails with `stale_version` if it has moved on elsewhere. */
  async function hint(save) {
    if (save.outbox) return failure("move_pending");
    const { id, version } = save.match;
    const reply = await tasks.run(`hint ${id} ${version}`, () => ask(save, "POST", "/hint", { version }));
    if (!reply.ok && reply.code === "stale_version") return catchUp(save).then(() => failure("stale_version"));
    if (!reply.ok) return reply;
    await saves.update(save, ({ match, base }) => ({
      match: { ...match, assisted: true },
      base: reply.transcript && !match.assisted ? (base ?? match.version) : base,
    }));
    return success(reply.value);
  }

  /** @type {(save: Kept, number: number) => Promise<Result<Review>>} */
  function review(save, number) {
    return tasks.run(`review ${save.match.id} ${number}`, async () => {
      const kept = reviews.attach(save).reviews[number] ?? (await reviews.load(save))[number];
      if (kept) return success(kept);
      const reply = await ask(save, "GET", `/hands/${number}/review`);
      if (!reply.ok) return reply;
      const fetched = { [number]: reply.value };
      if (saves.latest(save)) await Promise.all([reviews.keep(save, fetched), saves.update(save, () => ({}), fetched)]);
      return success(reply.value);
    });
  }

  /** @type {(save: Kept, number: number) => Promise<Result<Analysis>>} */
  function analysis(save, number) {
    return ask(save, "GET", `/hands/${number}/analysis`, undefined, { patient: true });
  }

  /** @param {Kept} save Gets what it lacks for use offline and for a restore. Whatever fails is tried after the next move. */
  async function fetchDetails(save) {
    const { match } = save;
    if (match.mode !== "ranked" && save.transcript?.version !== match.version) {
      const path = matchPath(match, "/transcript");
      const reply = await tasks.run(path, () => player.request("GET", path));
      if (reply.ok) await saves.update(save, (latest) => (isUnsent(latest) ? {} : { transcript: reply.value }));
    }
    for (const { number } of match.hands) {
      const latest = saves.latest(save);
      if (!latest || latest.retired || !(await review(latest, number)).ok) return;
    }
  }

  /** @type {(stale: Kept, refusedVersion?: number) => Promise<Reply>} For a server that lacks some of the save's moves. */
  async function reconcile(stale, refusedVersion) {
    await saves.load(stale.slot);
    const save = saves.latest(stale);
    // The match may belong to another of this browser's tokens.
    const united = await player.unite();
    if (!save || !united.ok) return united;
    const reply = await player.request("GET", matchPath(save.match));
    if (!reply.ok) return isForgotten(reply) ? send(save, null) : reply;

    const theirs = /** @type {Match} */ (reply.value);
    const known = save.base ?? save.match.version;
    if (!isUnsent(save) && theirs.version >= known) return accept(save, reply);
    const isOvertaken =
      theirs.version > save.match.version && !hasEnded(save.match) && continues({ match: theirs }, save.match);
    if (!save.transcript || (isOvertaken && theirs.version !== known)) return replace(save, theirs);
    const isOneLine = theirs.version <= known || continues(save, theirs);
    if (!isOneLine || theirs.version === refusedVersion) return split(save, theirs);
    const sent = await send(save, theirs.version);
    return !sent.ok && sent.code === "stale_version" ? reconcile(save, theirs.version) : sent;
  }

  /** @type {(save: Kept, theirs: Match) => Promise<Reply>} Both sides have played on, and each line becomes a match. */
  async function split(save, theirs) {
    // The new id is saved first, so that a reply that is lost can't lead to a third match.
    const ours = await saves.update(save, ({ match }) => ({ match: { ...match, id: newId() }, base: 0 }));
    if (!ours) return success(null);
    await reviews.drop(save);
    if (!save.retired) fetchDetails(await saves.begin(`${save.slot}/${theirs.id}`, theirs));
    notify("two_lines", ours.match);
    return send(ours, null);
  }

  /** @type {(save: Kept, version: number | null, mayRename?: boolean) => Promise<Reply>} Under its own id. */
  async function send(save, version, mayRename = true) {
    const path = matchPath(save.match, version === null ? "/transcript" : `/transcript?version=${version}`);
    const reply = save.transcript ? await player.request("PUT", path, save.transcript) : failure(lossOf(save));
    if (reply.ok) return replace(save, reply.value);
    if (isTemporary(reply) || (reply.code === "stale_version" && version !== null)) return reply;
    // Another tab or device has just restored it, and the next attempt will find it there.
    if (reply.code === "stale_version") return { ...reply, retryAfterMs: 0 };
    if (reply.code === "not_found" && mayRename) {
      // The id is that of a player whom this browser can't sign for.
      const renamed = await saves.update(save, ({ match }) => ({ match: { ...match, id: newId() } }));
      if (renamed) return send(renamed, null, false);
    }
    if (isUnsent(save)) notify("refused_by_server", save.match);
    await (save.retired ? saves.remove(save.slot) : saves.update(save, () => ({ lost: true, outbox: null })));
    return failure(lossOf(save));
  }

  /** @type {(save: Kept, theirs: Match) => Promise<Reply>} Takes the server's match, even if it is an earlier state. */
  async function replace(save, theirs) {
    if (save.retired) return saves.remove(save.slot).then(() => success(theirs));
    const isWhole = save.transcript !== null && continues({ match: theirs }, save.match);
    const isSame = isWhole && theirs.moves.length === save.match.moves.length;
    if (!isWhole) await reviews.drop(save);
    const replaced = await saves.update(save, ({ match, outbox, base }) => {
      // Play has gone on here meanwhile.
      if (match.version !== save.match.version) return { base: base === null ? null : theirs.version };
      const { id, version } = theirs;
      return {
        // A finished match keeps its own time and records.
        match: isSame && hasEnded(match) ? { ...match, id, version } : withHintsOf(theirs, match),
        outbox: isSame && outbox ? { ...outbox, version } : null,
        seenAt: Date.now(),
        lost: false,
        base: null,
      };
    });
    if (!isUnsent(save) || !isWhole) notify(isWhole ? "restored" : "restored_partly", theirs);
    if (replaced) fetchDetails(replaced);
    return success(theirs);
  }

  return { start, accept, refresh, catchUp, hint, review, analysis, fetchDetails };
}

function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
