import { isForgotten, isTemporary, matchPath } from "./api.js";
import { failure, lossOf, success } from "./messages.js";
import { needsTranscript, rebuild } from "./restore.js";
import { hasEnded, isSameMatch } from "./saves.js";
import { SharedTasks } from "./tasks.js";

/** @import { Choice, Match, Result, Review, Save } from "./types.js" */
/** @import { Api, Reply } from "./api.js" */
/** @import { Code } from "./messages.js" */
/** @import { Player } from "./player.js" */
/** @import { Records } from "./records.js" */
/** @import { Saves } from "./saves.js" */

/** Keeps each save in step with its match on the server. */
export class Matches {
  #parts;
  #tasks = new SharedTasks();

  /** @param {{api: Api, player: Player, records: Records, saves: Saves, notify: (code: Code) => void}} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * Starts a new match in a slot.
   * @param {string} slot
   * @param {Choice} choice
   * @returns {Promise<Result<Match>>}
   */
  start(slot, { opponent, mode, number }) {
    const { player, saves } = this.#parts;
    return this.#tasks.run(`start ${slot}`, async () => {
      const replacedId = saves.get(slot)?.match.id;
      const reply = await player.request("POST", "/matches", {
        opponent,
        mode,
        ...(mode === "numbered" && { number }),
      });
      if (!reply.ok) return reply;
      const ofOtherTab = saves.get(slot);
      if (ofOtherTab && ofOtherTab.match.id !== replacedId) return success(ofOtherTab.match);
      this.fetchDetails(saves.begin(slot, reply.value, reply.token));
      return success(reply.value);
    });
  }

  /**
   * Saves a match that the server sent, unless a later reply has overtaken it.
   * @param {Save} save
   * @param {Match} sent
   * @param {(latest: Save) => Partial<Save>} [alsoChange]
   */
  accept(save, sent, alsoChange) {
    const { records, saves } = this.#parts;
    const accepted = saves.update(save, (latest) => {
      // A hint leaves the version as it is, so this reply, or the server's backup, may be from before one.
      const match = { ...sent, assisted: sent.assisted || latest.match.assisted };
      const change = { lost: false, ...alsoChange?.(latest) };
      const isNews = match.version > latest.match.version || (hasEnded(match) && !hasEnded(latest.match));
      if (isNews) return { ...change, match: records.countWin(match), seenAt: Date.now(), playedAt: Date.now() };
      if (match.version < latest.match.version || hasEnded(latest.match)) return change;
      return { ...change, match, seenAt: Date.now() };
    });
    if (accepted) this.fetchDetails(accepted);
  }

  /**
   * Catches up with the server, or restores the match where the server has fallen behind.
   * @param {Save} save
   * @returns {Promise<Reply>}
   */
  async refresh(save) {
    const { api, notify } = this.#parts;
    const reply = await api("GET", matchPath(save.match), { token: save.token });
    if (!reply.ok) return isForgotten(reply) ? this.restore(save) : reply;
    if (reply.value.version >= save.match.version) {
      this.accept(save, reply.value);
    } else if (save.transcript) {
      return this.restore(save);
    } else if (this.#replace(save, reply.value, save.token)) {
      notify("restored_partly");
    }
    return reply;
  }

  /**
   * Brings back a match that the server has forgotten, or marks its save as lost.
   * @param {Save} forgotten
   * @returns {Promise<Reply>}
   */
  restore(forgotten) {
    const { api, player, saves, notify } = this.#parts;
    return this.#tasks.run(`restore ${forgotten.match.id}`, async () => {
      const save = saves.latest(forgotten);
      if (!save) return success(null);
      const reply = save.transcript && (await rebuild(api, player, save));
      if (reply?.ok) {
        const isWhole = reply.value.version >= save.match.version;
        // A finished match keeps its own time and records.
        const match = isWhole && hasEnded(save.match) ? { ...save.match, id: reply.value.id } : reply.value;
        if (this.#replace(save, match, reply.token)) notify(isWhole ? "restored" : "restored_partly");
      }
      if (reply && (reply.ok || isTemporary(reply))) return reply;
      if (!hasEnded(save.match)) saves.update(save, () => ({ lost: true, outbox: null }));
      return failure(lossOf(save));
    });
  }

  /**
   * Asks the server about a saved match, restoring it first if need be.
   * @param {Save} save
   * @param {string} method
   * @param {string} rest The path below the match's own.
   * @param {unknown} [body]
   * @returns {Promise<Reply>}
   */
  async ask(save, method, rest, body) {
    const { api, saves } = this.#parts;
    const reply = await api(method, matchPath(save.match, rest), { token: save.token, body });
    if (!isForgotten(reply)) return reply;
    // The 404 may be about the hand rather than the match.
    const refreshed = await this.refresh(save);
    if (!refreshed.ok) return refreshed;
    const restored = saves.get(save.slot);
    if (!restored || restored.match.id === save.match.id) return reply;
    return api(method, matchPath(restored.match, rest), { token: restored.token, body });
  }

  /** @param {Save} save */
  async hint(save) {
    const { saves } = this.#parts;
    if (save.outbox) return failure("move_pending");
    const { version } = save.match;
    const reply = await this.#tasks.run(`hint ${save.match.id} ${version}`, () =>
      this.ask(save, "POST", "/hint", { version }),
    );
    if (!reply.ok && reply.code === "stale_version") {
      await this.refresh(save);
      return failure("stale_version");
    }
    const hinted = saves.get(save.slot);
    if (reply.ok && hinted && isSameMatch(hinted.match, save.match)) {
      saves.put({ ...hinted, match: { ...hinted.match, assisted: true } });
    }
    return reply;
  }

  /**
   * @param {Save} save
   * @param {number} number
   * @returns {Promise<Result<Review>>}
   */
  async review(save, number) {
    if (save.reviews[number]) return success(save.reviews[number]);
    return this.#tasks.run(`review ${save.match.id} ${number}`, async () => {
      const reply = await this.ask(save, "GET", `/hands/${number}/review`);
      if (!reply.ok) return reply;
      this.#parts.saves.update(save, ({ reviews }) => ({ reviews: { ...reviews, [number]: reply.value } }));
      return reply;
    });
  }

  /**
   * Fetches what a save lacks for use offline and for a restore. Whatever fails is tried after the next move.
   * @param {Save} save
   */
  async fetchDetails(save) {
    if (needsTranscript(save)) await this.#tasks.run(`transcript ${save.match.id}`, () => this.#fetchTranscript(save));
    for (const { number } of save.match.hands) {
      const latest = this.#parts.saves.latest(save);
      if (!latest || !(await this.review(latest, number)).ok) return;
    }
  }

  /** @param {Save} save */
  async #fetchTranscript(save) {
    const { api, saves } = this.#parts;
    const reply = await api("GET", matchPath(save.match, "/transcript"), { token: save.token });
    if (!reply.ok || reply.value.version < save.match.version) return;
    saves.update(save, ({ movesSince }) => ({
      transcript: reply.value,
      movesSince: movesSince.filter((move) => move.version >= reply.value.version),
    }));
  }

  /**
   * Puts the server's match in the place of the saved one, even if it is an earlier state of it.
   * @param {Save} save
   * @param {Match} match
   * @param {string} token
   */
  #replace(save, match, token) {
    const replaced = this.#parts.saves.update(save, ({ reviews, movesSince, outbox }) => ({
      match,
      token,
      seenAt: Date.now(),
      lost: false,
      outbox: outbox?.version === match.version ? outbox : null,
      reviews: Object.fromEntries(Object.entries(reviews).filter(([number]) => Number(number) <= match.hands.length)),
      movesSince: movesSince.filter((move) => move.version < match.version),
    }));
    if (replaced) this.fetchDetails(replaced);
    return replaced;
  }
}
