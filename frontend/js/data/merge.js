import { isSameMatch, slotOf } from "./saves.js";

/** @import { Save } from "./types.js" */
/** @import { Saves } from "./saves.js" */

/**
 * Adds the saves of a file to this browser's, and loses neither's.
 * @param {Saves} saves
 * @param {Save[]} imported
 * @returns {string} What was done, for the player.
 */
export function mergeSaves(saves, imported) {
  const added = imported.filter((save) => mergeSave(saves, save)).length;
  const present = imported.length - added;
  const summary = `Imported ${added} saved ${added === 1 ? "match" : "matches"}.`;
  return present > 0 ? `${summary} ${present} ${present === 1 ? "was" : "were"} already here.` : summary;
}

/**
 * @param {Saves} saves
 * @param {Save} imported
 * @returns {boolean} Whether it brought anything new.
 */
function mergeSave(saves, imported) {
  const { match } = imported;
  const own = saves.all();
  if (own.some((save) => isSameMatch(save.match, match) && save.match.version >= match.version)) return false;

  const earlier = own.find((save) => save.match.id === match.id);
  const usualSlot = slotOf(match);
  const freeSlot = saves.get(usualSlot) ? `${usualSlot}/${match.id}` : usualSlot;
  saves.put({
    ...imported,
    slot: earlier?.slot ?? freeSlot,
    outbox: imported.outbox ?? null,
    reviews: { ...earlier?.reviews, ...imported.reviews },
  });
  return true;
}
