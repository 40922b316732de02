import { matchPath } from "./api.js";
import { failure, success } from "./messages.js";
import { slotOf, stateOf } from "./saves.js";

/** @import { Choice, Failure, Match, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Kept } from "./types.js" */

/**
 * Which save this tab is playing, and what the player can do with it.
 * @param {Game} parts
 */
export function createTable({ platform, store, saves, reviews, player, matches, outbox, changed }) {
  let shown = "";
  const current = () => saves.peek(shown);
  const reload = () => saves.load(shown);

  async function load() {
    shown = platform.tabSlot.get() ?? (await store.load("current")) ?? "";
    const save = await reload();
    // With no table, the lobby comes first, and says which matches Play would carry on with.
    await (save ? reviews.load(save) : saves.loadUsual());
  }

  /** @param {Choice} choice Resumes the unfinished match of that kind, or else starts one. */
  const start = (choice) => resumeOrStart(choice, (save) => stateOf(save) === "playing");
  /** @param {Choice} choice Shows the saved match of that kind, finished or not, or else starts one. */
  const open = (choice) => resumeOrStart(choice, () => true);

  /** @type {(choice: Choice, isWanted: (save: Kept) => boolean) => Promise<Result<Match>>} */
  async function resumeOrStart(choice, isWanted) {
    const save = await saves.lookUp(choice);
    if (save && isWanted(save)) return resume(save.slot);
    const result = await matches.start(slotOf(choice), choice);
    if (result.ok) show(slotOf(choice));
    return result;
  }

  /** @type {(slot: string) => Promise<Result<Match>>} */
  async function resume(slot) {
    const save = saves.peek(slot) ?? (await saves.load(slot));
    if (!save) return failure("no_match");
    show(slot);
    await reviews.load(save);
    matches.refresh(save);
    return success(save.match);
  }

  /** @param {string} id Seats the player at a match of theirs, which may have been begun on another device. */
  async function adopt(id) {
    const reply = await player.request("GET", matchPath({ id }));
    if (!reply.ok) return reply;
    const [match, usual] = [reply.value, slotOf(reply.value)];
    const others = await saves.ofKind(match);
    const isTaken = others.some((save) => save.slot === usual && stateOf(save) === "playing");
    const own = others.find((save) => save.match.id === id && !save.retired);
    return resume((own ?? (await saves.begin(isTaken ? `${usual}/${id}` : usual, match))).slot);
  }

  /** @param {string} slot */
  function show(slot) {
    shown = slot;
    platform.tabSlot.set(slot);
    store.set("current", slot);
    changed();
  }

  /** @type {<A extends unknown[], T>(command: (save: Kept, ...rest: A) => Promise<T>) => (...rest: A) => Promise<T | Failure>} */
  function onTable(command) {
    return async (...rest) => {
      const save = current();
      return save ? command(save, ...rest) : failure("no_match");
    };
  }

  const play = onTable(outbox.play);
  const arrange = onTable((save, /** @type {unknown} */ arrangement) => saves.update(save, () => ({ arrangement })));
  const hint = onTable(matches.hint);
  const review = onTable(matches.review);
  const analysis = onTable(matches.analysis);
  return { current, load, reload, start, open, resume, adopt, play, arrange, hint, review, analysis };
}
