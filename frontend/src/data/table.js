import { failure, success } from "./messages.js";
import { isInPlay, slotOf } from "./saves.js";

/** @import { Choice, Match, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Save } from "./types.js" */

/**
 * Keeps which match against the computer this tab has on its table.
 * @param {Game} parts
 */
export function createTable({ platform, store, saves, reviews, copies, matches, sync, subscribe, changed }) {
  let shown = "";
  const current = () => saves.peek(shown);

  copies.onSettled(({ from, to }) => from.id === shown && to.id !== shown && show(to));
  // A match that was restarted, here or on another device, gives way to the new one.
  subscribe(() => {
    const match = current()?.match;
    if (match?.phase !== "abandoned") return;
    const next = [saves.peek(match.rematch_id ?? ""), saves.inSlot(slotOf(match))].find(
      (save) => save && isInPlay(save),
    );
    if (next) show(next.match);
  });

  async function load() {
    shown = platform.tabMatch.get() ?? (await store.load("current")) ?? "";
    const save = await saves.load(shown);
    if (save) await Promise.all([reviews.load(save.match), saves.lookUp(save.match)]);
    // With no live table, Home comes first, and lists the matches to carry on with.
    if (!save || !isInPlay(save)) await Promise.all([saves.loadUsual(), saves.loadMore(0)]);
  }

  /** @param {Choice} choice Resumes the live match of that kind, or else starts one. */
  const start = (choice) => resumeOrStart(choice, isInPlay);
  /** @param {Choice} choice Shows the latest match of that kind, finished or not, or else starts one. */
  const open = (choice) => resumeOrStart(choice, ({ match }) => match.phase !== "abandoned");

  /** @type {(choice: Choice, isWanted: (save: Save) => boolean) => Promise<Result<Match>>} */
  async function resumeOrStart(choice, isWanted) {
    await sync.caughtUp();
    const save = await saves.lookUp(choice);
    const result = save && isWanted(save) ? success(save.match) : await matches.start(choice);
    return result.ok ? resume(result.value.id) : result;
  }

  /** @type {(id: string) => Promise<Result<Match>>} Puts a match on the table, whichever device it was begun on. */
  async function resume(id) {
    const found = await matches.find(`/matches/${id}`);
    if (!found.ok) return found.code === "not_found" ? failure("no_match") : found;
    show(found.value);
    await reviews.load(found.value);
    matches.fetchReviews(found.value);
    return found;
  }

  /** @type {(slot: string) => Promise<Result<Match>>} Puts a slot's match on the table, and never starts one. */
  async function resumeSlot(slot) {
    // The server may have one that this browser's storage has lost.
    const save = (await saves.loadSlot(slot)) ?? (await sync.now().then(() => saves.loadSlot(slot)));
    return save ? resume(save.match.id) : failure("no_match");
  }

  /** @param {Match} match */
  function show({ id }) {
    shown = id;
    platform.tabMatch.set(id);
    store.set("current", id);
    changed();
  }

  return { current, load, start, open, resume, resumeSlot };
}
