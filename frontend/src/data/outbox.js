// The outbox: every request that must reach the server, in order. Each is stored before it is sent, and is sent until
// it is answered. All are safe to repeat: a move carries its match's version, and a restart its new match's id.

import { isTemporary } from "./api.js";
import { isOutOfStep, newPreset } from "./matches.js";
import { failure, success } from "./messages.js";
import { randomHex } from "./random.js";
import { elapsedMs, isInPlay } from "./saves.js";

/** @import { Action, Match, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Command, MoveRequest, PlainRequest, Preset, QueuedRequest, Reply, Save } from "./types.js" */

/** @param {Game} parts */
export function createOutbox({ platform, tasks, api, store, saves, player, sources, copies, matches, changed }) {
  /** @type {Map<string, number>} For each request or upload that didn't get through, when it may be tried again. */
  const retryAt = new Map();

  /** @type {() => QueuedRequest[]} */
  const all = () => store.peek("outbox") ?? [];
  /** @type {(id: string) => MoveRequest[]} */
  const ofMatch = (id) => all().flatMap((request) => ("matchId" in request && request.matchId === id ? request : []));
  /** @type {(change: (requests: QueuedRequest[]) => QueuedRequest[]) => Promise<unknown>} */
  const edit = (change) => store.update("outbox", (requests) => nullIfEmpty(change(requests ?? [])));
  const remove = (/** @type {string} */ id) => edit((requests) => requests.filter((request) => request.id !== id));

  /** @type {(save: Save) => Command | null} The player's last command in a match, until it has been played. */
  const pendingIn = ({ match }) =>
    ofMatch(match.id).findLast(({ command }) => command.version === match.version)?.command ?? null;
  const isHeldUp = (/** @type {Save} */ save) =>
    pendingIn(save) !== null && ofMatch(save.match.id).some(({ id }) => retryAt.has(id));
  const toUpload = () => (copies.isOverQuota() ? [] : saves.held().filter(({ state }) => state === "ahead"));
  /** Tells whether there is work that no press is seeing to. */
  const hasWork = () => all().some(({ id }) => retryAt.has(id)) || toUpload().length > 0;

  // The moves that wait go with their position, which may now have another version, or be in a fork.
  copies.onSettled(({ from, to }) => {
    const isSamePosition = JSON.stringify([from.hands, from.moves]) === JSON.stringify([to.hands, to.moves]);
    return moveOver(from, {
      id: to.id,
      version: isSamePosition && from.phase === to.phase ? to.version : from.version,
    });
  });

  /**
   * Plays a move. It fails with `queued` if it has to wait for the server, and with `move_pending` while another does.
   * @type {(save: Save, action: Action) => Promise<Result<unknown>>}
   */
  async function play(save, action) {
    const isRestart = action.action === "restart";
    if (save.state === "lost") return failure("lost");
    const { id: matchId, version } = save.match;
    const request = { id: randomHex(), matchId, command: { ...action, version, ...(isRestart && newPreset()) } };
    const isInTheWay = (/** @type {QueuedRequest} */ other) =>
      "matchId" in other &&
      other.matchId === matchId &&
      (other.command.action === "restart" || (!isRestart && other.command.version === version));
    await edit((requests) => (requests.some(isInTheWay) ? requests : [...requests, request]));
    const queue = ofMatch(matchId);
    if (!queue.some(({ id }) => id === request.id)) return failure("move_pending");
    for (const { id } of queue) {
      const result = await send(id);
      if (isTemporary(result)) return failure("queued");
      if (id === request.id) return result;
    }
    return success(null);
  }

  /** @param {Omit<PlainRequest, "id">} request Sends it when it can, and tells nobody what came of it. */
  async function post(request) {
    const id = randomHex();
    await edit((requests) => [...requests, { ...request, id }]);
    retryAt.set(id, 0);
    changed();
  }

  /** @param {Save} save Takes back a restart that waits. A move before it stays. */
  async function cancelRestart({ match }) {
    for (const { id, command } of ofMatch(match.id)) if (command.action === "restart") await remove(id);
  }

  /** Sends all that waits, and then uploads the saves that are ahead. Tells whether nothing is left. */
  async function flush() {
    const isDue = (/** @type {string} */ id) => platform.now() >= (retryAt.get(id) ?? 0);
    /** @type {Set<string | null>} The matches whose next request didn't get through. Null stands for the others. */
    const blocked = new Set();
    for (const request of (await store.load("outbox")) ?? []) {
      const matchId = "matchId" in request ? request.matchId : null;
      const isPressed = tasks.has(`send ${request.id}`) && !retryAt.has(request.id);
      if (isPressed) continue;
      const result = !blocked.has(matchId) && isDue(request.id) ? await send(request.id) : failure("queued", 0);
      if (isTemporary(result)) blocked.add(matchId);
      else if (!result.ok && matchId) await saves.update(matchId, ({ news }) => ({ news: news ?? "move_refused" }));
    }
    for (const { match } of toUpload()) {
      if (!api.online || blocked.has(null) || !isDue("uploads")) return false;
      const settled = await copies.settle(match.id);
      if (!settled.ok) {
        retryAt.set("uploads", platform.now() + (settled.retryAfterMs ?? 0));
        blocked.add(match.id);
      }
    }
    return blocked.size === 0;
  }

  /** @type {(id: string) => Promise<Result<unknown>>} Sends a request, and takes it out unless it must be sent again. */
  function send(id) {
    return tasks.run(`send ${id}`, async () => {
      const request = all().find((each) => each.id === id);
      if (!request) return success(null);
      const result = await ("matchId" in request
        ? deliver(id)
        : player.request(request.method, request.path, request.body));
      if (!result.ok && result.retryAfterMs !== undefined && !blocksRestart(request, result.code)) {
        retryAt.set(id, platform.now() + result.retryAfterMs);
        changed();
        return result;
      }
      retryAt.delete(id);
      await remove(id);
      return result.ok ? result : { ...result, retryAfterMs: undefined };
    });
  }

  /** @type {(request: QueuedRequest, code: string) => boolean} A move that crashes the server must not bar a restart. */
  function blocksRestart(request, code) {
    return code === "internal_error" && "matchId" in request && ofMatch(request.matchId).at(-1)?.id !== request.id;
  }

  /** @type {(id: string) => Promise<Result<unknown>>} A server that is out of step is brought into step, once. */
  async function deliver(id) {
    const find = () => /** @type {MoveRequest | undefined} */ (all().find((request) => request.id === id));
    for (let hasSettled = false; ; hasSettled = true) {
      const matchId = find()?.matchId ?? "";
      const result = await copies.withSave(matchId, async (save) => {
        // Another tab may have had it answered meanwhile.
        await store.load("outbox");
        const request = find();
        return request && save ? attempt(save, request.command) : success(null);
      });
      const [save, isRestart] = [saves.peek(matchId), find()?.command.action === "restart"];
      if (save?.state === "lost" && isRestart) return startInstead(save);
      if (!isOutOfStep(result)) return result;
      if (hasSettled) return save?.state === "ahead" ? failure("queued", 0) : failure("stale_version");
      await copies.markAhead(matchId);
      const settled = await copies.settle(matchId);
      if (!settled.ok) return settled;
    }
  }

  /** @param {Save} save It was to be restarted, and so needs no restoring. */
  async function startInstead({ match }) {
    const started = await matches.start(match);
    if (started.ok) await saves.update(match.id, () => ({ match: { ...match, phase: "abandoned" } }));
    return started;
  }

  /** @type {(save: Save, command: Command) => Promise<Reply<unknown>>} */
  async function attempt(save, { action, ...body }) {
    if (save.state === "lost") return failure("lost");
    if (save.state === "ahead" && !sources.canPlayHere(save)) return failure("stale_version");
    const reply = await sources.ask(save, "POST", `/${action}`, body);
    if (!reply.ok) return reply;
    if (action === "restart") return restarted(save, reply, /** @type {Preset} */ (body));
    const taken = await copies.accept(save, reply, { isUndo: action === "undo" });
    if (!taken.ok || !taken.value) return taken;
    if (taken.value.state === "ahead" && !reply.isLocal) return failure("stale_version");
    await moveOver({ id: save.match.id, version: body.version }, taken.value.match, "restart");
    matches.fetchReviews(taken.value.match);
    return taken;
  }

  /** @type {(save: Save, reply: Reply<Match> & {ok: true}, command: Preset) => Promise<Result<unknown>>} */
  async function restarted(save, reply, preset) {
    const dealt = await matches.acceptDeal(reply, preset);
    if (!dealt.ok || !isInPlay(save)) return dealt;
    /** @type {Match} */
    const value = {
      ...save.match,
      phase: "abandoned",
      rematch_id: dealt.value.id,
      version: save.match.version + 1,
      elapsed_ms: elapsedMs(save, platform.now()),
    };
    await copies.accept(save, { ok: true, value, isLocal: reply.isLocal });
    return dealt;
  }

  /**
   * Points the commands that were meant for one version of a match at another.
   * @type {(from: Pick<Match, "id" | "version">, to: Pick<Match, "id" | "version">, only?: string) => Promise<unknown>}
   */
  async function moveOver(from, to, only) {
    /** @type {(request: QueuedRequest) => request is MoveRequest} */
    const isMeant = (request) =>
      "matchId" in request &&
      request.matchId === from.id &&
      request.command.version === from.version &&
      (!only || request.command.action === only);
    if (!all().some(isMeant)) return;
    return edit((requests) =>
      requests.map((request) =>
        isMeant(request)
          ? { ...request, matchId: to.id, command: { ...request.command, version: to.version } }
          : request,
      ),
    );
  }

  /** @param {QueuedRequest[]} requests Adds those from a save file, or from an earlier format, that it lacks. */
  function adopt(requests) {
    return edit((own) => [...own, ...requests.filter(({ id }) => !own.some((request) => request.id === id))]);
  }

  return { all, pendingIn, isHeldUp, hasWork, play, post, cancelRestart, adopt, flush };
}

/** @type {<T>(list: T[]) => T[] | null} */
function nullIfEmpty(list) {
  return list.length > 0 ? list : null;
}
