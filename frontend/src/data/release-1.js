// Moves release 1's records out of localStorage. Each is removed only once the database has it, and taking one twice
// changes nothing, so this may be cut short, and may run again whenever a tab of that release writes.

import { decode } from "./formats.js";

/** @import { Game } from "./index.js" */

const PREFIX = "gin-rummy:data:";

/** @param {Storage} storage */
function keysIn(storage) {
  return Object.keys(storage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
}

/** @type {(storage: Storage, game: Game) => Promise<void>} */
export async function moveOut(storage, { store, player, records, saves }) {
  const textOf = (/** @type {string} */ key) => storage.getItem(PREFIX + key) ?? undefined;
  // A tab of release 1 may be open, and needs these to play on. What has been taken from them is noted instead.
  const inUse = ["player", "opponents", "current", `save:${decode("current", textOf("current")).value}`];
  const move = async (/** @type {string} */ key) => {
    const text = textOf(key);
    if (text !== (await store.load(`moved:${key}`))) {
      const { value, fault, token } = decode(key, text);
      if (fault === "newer") return;
      if (fault) await store.setAside(key, text);
      else if (key.startsWith("save:"))
        await player.adopt({ name: null, tokens: token ? [token] : [] }).then(() => saves.add(value));
      else if (key === "player") await player.adopt(value);
      else if (key === "bests") await records.merge(value);
      else await store.update(key, (own) => own ?? value);
    }
    if (store.problem()) return;
    const stays = inUse.includes(key) && !decode(key, text).fault;
    if (!stays && text === textOf(key)) storage.removeItem(PREFIX + key);
    await store.set(`moved:${key}`, stays ? text : null);
  };
  const keys = keysIn(storage).sort((a, b) => Number(b === "player") - Number(a === "player"));
  for (const key of keys) await move(key);
}

/** @param {Storage} storage */
export function erase(storage) {
  for (const key of keysIn(storage)) storage.removeItem(PREFIX + key);
}
