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
  const own = saves.all().filter((save) => isSameMatch(save.match, match));
  // A hint leaves the version as it is, so either side may be the only one to know of it.
  const assisted = match.assisted || own.some((save) => save.match.assisted);
  const current = own.find((save) => save.match.version >= match.version);
  if (current) {
    if (assisted) saves.put({ ...current, match: { ...current.match, assisted } });
    return false;
  }

  const earlier = own.find((save) => save.match.id === match.id);
  const usualSlot = slotOf(match);
  const freeSlot = saves.get(usualSlot) ? `${usualSlot}/${match.id}` : usualSlot;
  saves.put({
    ...imported,
    match: { ...match, assisted },
    slot: earlier?.slot ?? freeSlot,
    outbox: imported.outbox ?? null,
    reviews: { ...earlier?.reviews, ...imported.reviews },
  });
  return true;
}
