// What the player can ask of a match, other than the moves, which go through the outbox.

import { isTemporary, pathOf } from "./api.js";
import { failure, success } from "./messages.js";
import { randomHex } from "./random.js";
import { slotOf } from "./saves.js";
import { hasEnded } from "./transcripts.js";

/** @import { Analysis, Choice, Match, Result, Review, Schemas } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Preset, Reply, Save } from "./types.js" */

/** @returns {Preset} */
export function newPreset() {
  return { id: randomHex(), seed: randomHex() };
}

/** @param {Game} parts */
export function createMatches({ tasks, store, saves, reviews, player, sources, copies }) {
  /** @param {Choice} choice */
  const start = (choice) => begin(slotOf(choice), (preset) => sources.start(choice, preset));
  const invite = () => begin("invitation", ({ id }) => player.request("POST", "/friend-matches", { id }));
  /** @param {string} friend */
  const offer = (friend) =>
    begin(`offer/${friend}`, ({ id }) => player.request("POST", "/friend-matches", { id, friend }));

  /**
   * Starts a match. Until one is answered, every press in every tab asks for the same id, and so for one match.
   * @type {(name: string, send: (preset: Preset) => Promise<Reply<Match>>) => Promise<Result<Match>>}
   */
  function begin(name, send) {
    return tasks.run(`start ${name}`, async () => {
      const [key, fresh] = [`starting:${name}`, newPreset()];
      const last = await store.load(key);
      const arrived = last && (await saves.load(last.id));
      const isSpent = arrived && (hasEnded(arrived.match) || arrived.match.version > 1 || arrived.state === "lost");
      const preset = await store.update(key, (held) => (!held || (isSpent && held.id === last.id) ? fresh : held));
      const reply = await send(preset);
      const taken = reply.ok ? await acceptDeal(reply, preset) : reply;
      if (!isTemporary(taken)) await store.set(key, null);
      return taken;
    });
  }

  /** @type {(reply: Reply<Match> & {ok: true}, preset: Preset) => Promise<Result<Match>>} */
  function acceptDeal(reply, preset) {
    const match = reply.value;
    const isOurs = match.id === preset.id && match.hand_number === 1 && match.allows.includes("hint");
    const line = isOurs ? { seed: match.number ? `match-${match.number}` : preset.seed, hands: [] } : undefined;
    return copies.withSave(match.id, async (save) => {
      // The feed may have brought it already, and a deal made here is then no news.
      const taken = save && reply.isLocal ? success(save) : await copies.accept(save, reply, { line });
      return taken.ok ? success(taken.value?.match ?? match) : taken;
    });
  }

  /** @type {(reply: Result<Match>) => Promise<Result<Match>>} Stores a match that the server has just given. */
  async function keep(reply) {
    if (!reply.ok) return reply;
    const taken = await copies.withSave(reply.value.id, (save) => copies.accept(save, reply));
    return taken.ok ? reply : taken;
  }

  /** @type {(path: string) => Promise<Result<Match>>} Asks the server for a match as it stands. */
  const fetch = async (path) => keep(await player.request("GET", pathOf({ path })));

  /** @type {(path: string) => Promise<Result<Match>>} Gives a match from the cache, or else from the server. */
  async function find(path) {
    const id = path.slice(path.lastIndexOf("/") + 1);
    const save = saves.peek(id) ?? (await saves.load(id));
    return save ? success(save.match) : fetch(path);
  }

  /** @param {string} code */
  const accept = async (code) => keep(await player.request("POST", "/invites/accept", { code }));

  /**
   * Sends a command at once, and never through the outbox: a resignation sent tomorrow may no longer be meant.
   * @type {(match: Match, name: "accept" | "resign" | "claim" | "cancel" | "rematch") => Promise<Result<Match>>}
   */
  async function command({ id, version }, name) {
    return keep(await player.request("POST", `/friend-matches/${id}/${name}`, { version }));
  }

  /**
   * Asks something of a save's match. A server that is out of step with it is first brought into step.
   * @type {<T>(id: string, ask: (save: Save) => Promise<Reply<T>>) => Promise<Reply<T>>}
   */
  async function inStep(id, ask) {
    for (let hasSettled = false; ; hasSettled = true) {
      const save = saves.peek(id) ?? (await saves.load(id));
      if (!save) return failure("no_match");
      if (save.state === "lost") return failure("lost");
      const reply = save.state !== "ahead" || sources.canPlayHere(save) ? await ask(save) : failure("stale_version");
      if (hasSettled || !isOutOfStep(reply)) return reply;
      await copies.markAhead(id);
      const settled = await copies.settle(id);
      if (!settled.ok) return settled;
    }
  }

  /** @type {(match: Match) => Promise<Result<Schemas["Hint"]>>} Fails with `stale_version` if it has moved on elsewhere. */
  function hint({ id, version }) {
    return tasks.run(`hint ${id} ${version}`, async () => {
      const reply = await inStep(id, (save) => sources.ask(save, "POST", "/hint", { version }));
      if (!reply.ok) return isOutOfStep(reply) ? failure("stale_version") : reply;
      /** @type {(save: Save) => Partial<Save>} */
      const marked = ({ match, state }) => ({
        match: { ...match, assisted: true },
        state: reply.isLocal || state === "ahead" ? "ahead" : "unconfirmed",
      });
      await copies.withSave(id, async (save) => save?.match.assisted || saves.update(id, marked));
      return success(reply.value);
    });
  }

  /** @type {(match: Match, number: number) => Promise<Result<Review>>} */
  function review(match, number) {
    return tasks.run(`review ${match.id} ${number}`, async () => {
      const kept = reviews.peek(match)[number] ?? (await reviews.load(match))[number];
      if (kept) return success(kept);
      const reply = await inStep(match.id, (save) => sources.ask(save, "GET", `/hands/${number}/review`));
      const latest = saves.peek(match.id);
      if (reply.ok && latest) await reviews.keep(latest.match, { [number]: reply.value });
      return reply;
    });
  }

  /** @type {(match: Match, number: number) => Promise<Result<Analysis>>} */
  function analysis({ id }, number) {
    return inStep(id, (save) => sources.ask(save, "GET", `/hands/${number}/analysis`, undefined, { patient: true }));
  }

  /** @param {Match} match Fetches the reviews that it lacks, for use offline. */
  async function fetchReviews(match) {
    for (const { number } of match.hands) if (!(await review(match, number)).ok) return;
  }

  /** @type {(id: string, arrangement: unknown) => Promise<unknown>} */
  const arrange = (id, arrangement) => saves.update(id, () => ({ arrangement }));

  return {
    start,
    invite,
    offer,
    accept,
    acceptDeal,
    fetch,
    find,
    command,
    hint,
    review,
    analysis,
    fetchReviews,
    arrange,
  };
}

/** @param {Reply<unknown>} reply Tells whether the server's match is not the one that the request was meant for. */
export function isOutOfStep(reply) {
  return !reply.ok && !reply.isLocal && ["stale_version", "not_found", "hand_in_play"].includes(reply.code);
}
