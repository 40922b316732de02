// Writes and reads the file that carries saves to another device.

import { FORMAT, faultIn, SAVE_FILE, upgraded } from "./formats.js";
import { success } from "./messages.js";

/** @import { Failure, Result } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { Identity } from "./player.js" */
/** @import { Bests, Kept, Save } from "./types.js" */

/** @typedef {{player: Identity, bests: Bests, saves: Save[]}} Contents */

const KIND = "gin-rummy-saves";
const LARGEST_MB = 400;
const LONGEST_SYNC_MS = 2000;

/** @param {Game} game */
export async function exportSaves({ store, saves, reviews, player, records, sync }) {
  // A restore may give the matches to a new player, and a file without that token would make copies of them.
  await Promise.race([sync.now(), new Promise((giveUp) => setTimeout(giveUp, LONGEST_SYNC_MS))]);
  await Promise.all([saves.loadMore(Infinity), store.reload()]);
  const withReviews = async (/** @type {Kept} */ save) => ({ ...save, reviews: await reviews.load(save) });
  const whole = await Promise.all(saves.held().map(withReviews));
  return writeSaveFile({
    player: player.identity(),
    bests: records.bests(),
    saves: whole,
    setAside: Object.fromEntries(store.held("damaged:").map((key) => [key, store.peek(key).text])),
  });
}

/** @type {(game: Game, file: Blob) => Promise<Result<{message: string}>>} */
export async function importSaves({ saves, player, records, sync }, file) {
  const read = await readSaveFile(file);
  if (!read.ok) return read;
  await player.adopt(read.value.player);
  await records.merge(read.value.bests);
  let added = 0;
  for (const save of read.value.saves) added += Number(await saves.add(save));
  sync.now();
  const present = read.value.saves.length - added;
  const known = present > 0 ? [`${present} ${present === 1 ? "was" : "were"} already here.`] : [];
  const imported = `Imported ${added} saved ${added === 1 ? "match" : "matches"}.`;
  return success({ message: [imported, ...known, ...read.value.faults.slice(0, 3)].join(" ") });
}

/** @param {Contents & {setAside: Record<string, string>}} contents */
export function writeSaveFile(contents) {
  const note = "Keep this file private: whoever has it can play as you.";
  const now = new Date().toISOString();
  const json = JSON.stringify({ kind: KIND, format: FORMAT, note, exportedAt: now, ...contents });
  // Plain ASCII survives whatever encoding an editor saves it in.
  const text = json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return { filename: `${KIND}-${now.slice(0, 10)}.json`, text: `${text}\n` };
}

/**
 * @param {Blob} file
 * @returns {Promise<Result<Contents & {faults: string[]}>>} The sound saves, and a sentence for each of the others.
 */
export async function readSaveFile(file) {
  if (file.size > LARGEST_MB * 1e6)
    return refuse(`That file is larger than ${LARGEST_MB} MB, so it isn't a save file.`);
  const text = await textOf(file);
  if (text === undefined) return refuse("That file couldn't be read. It may have been moved.");
  let contents;
  try {
    contents = JSON.parse(text);
    // Nesting that is too deep to store again fails here, before anything has changed.
    JSON.stringify(contents);
  } catch {
    return refuse(whyNotJson(text));
  }
  const cause = whyNotSaves(contents);
  if (cause) return refuse(cause);

  /** @type {Save[]} */
  const saves = [];
  const faults = [];
  const tokens = new Set(contents.player.tokens);
  for (const [index, save] of contents.saves.entries()) {
    const { value, token, faultAt } = upgraded("save", contents.format, save);
    if (faultAt !== null) faults.push(`Save ${index + 1} in that file is damaged${faultAt && ` at ${faultAt}`}.`);
    else saves.push(value);
    if (faultAt === null && token) tokens.add(token);
  }
  if (saves.length === 0 && faults.length > 0) return refuse(faults[0]);
  return success({ player: { ...contents.player, tokens: [...tokens] }, bests: contents.bests, saves, faults });
}

/** @type {(file: Blob) => Promise<string | undefined>} Unlike `Blob.text`, this knows byte-order marks and UTF-16. */
function textOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.toString().trim());
    reader.readAsText(file);
  });
}

/** @param {string} text */
function whyNotJson(text) {
  if (text === "") return "That file is empty.";
  if (text.startsWith("PK")) return "That is a zip archive or a document. Choose the .json file that Export made.";
  if (text.replaceAll("\0", "").includes(KIND) && text.includes("\0"))
    return "That file was saved as UTF-16 with no byte-order mark. Save it as UTF-8, or export it again.";
  if (text.startsWith("{\\rtf")) return "That file was saved as rich text. Save it as plain text, or export it again.";
  if (text.includes(KIND)) return "That save file is cut short or was changed: it isn't valid JSON. Export it again.";
  return "That isn't a save file: it isn't JSON. Choose the .json file that Export made.";
}

/** @param {any} contents */
function whyNotSaves(contents) {
  if (contents?.seed && contents.hands) return "That is the transcript of one match, not a save file.";
  if (contents?.kind !== KIND) return "That JSON file isn't a Gin Rummy save file. Choose the one that Export made.";
  if (contents.format > FORMAT) return "That file comes from a newer version of the game. Reload to update this one.";
  const damaged = faultIn(SAVE_FILE, contents)?.split(".")[0];
  return damaged && `That save file is damaged: "${damaged}" is missing or wrong.`;
}

/**
 * @param {string} message
 * @returns {Failure}
 */
function refuse(message) {
  return { ok: false, code: "bad_save_file", message };
}
