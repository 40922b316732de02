// Writes and reads the file that carries saves to another device.

import * as v from "valibot";
import { FORMAT, faultIn, SCHEMAS } from "./formats.js";
import { success } from "./messages.js";
import { upgraded } from "./old-saves.js";

/** @import { Failure, Result } from "../model/types.js" */
/** @import { Carried } from "./merging.js" */
/** @import { Identity } from "./player.js" */
/** @import { Bests } from "./types.js" */

/** @typedef {{player: Identity, bests: Bests, saves: Carried[]}} Contents */

const KIND = "gin-rummy-saves";
const LARGEST_MB = 400;
const FILE = v.object({
  format: v.picklist([1, 2, FORMAT]),
  player: SCHEMAS.player,
  bests: SCHEMAS.bests,
  saves: v.array(v.any()),
});
const CARRIED = v.object({ save: SCHEMAS.match, reviews: SCHEMAS.reviews, requests: SCHEMAS.outbox });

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

  /** @type {Carried[]} */
  const saves = [];
  const faults = [];
  const tokens = new Set(contents.player.tokens);
  for (const [index, save] of contents.saves.entries()) {
    const { carried, token, faultAt } = contents.format < FORMAT ? upgraded(save) : checked(save);
    if (carried) saves.push(carried);
    else faults.push(`Save ${index + 1} in that file is damaged${faultAt && ` at ${faultAt}`}.`);
    if (token) tokens.add(token);
  }
  if (saves.length === 0 && faults.length > 0) return refuse(faults[0]);
  return success({ player: { ...contents.player, tokens: [...tokens] }, bests: contents.bests, saves, faults });
}

/** @type {(carried: any) => ReturnType<typeof upgraded>} */
function checked(carried) {
  const faultAt = faultIn(CARRIED, carried);
  if (faultAt !== null) return { faultAt };
  // A file must not be able to make the page send just any request.
  const { id, path } = carried.save.match;
  const isOwn = (/** @type {any} */ request) =>
    request.matchId
      ? request.matchId === id
      : request.method === "PUT" && request.path.split("?")[0] === `${path}/transcript`;
  return { carried: { ...carried, requests: carried.requests.filter(isOwn) } };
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
  const damaged = faultIn(FILE, contents)?.split(".")[0];
  return damaged && `That save file is damaged: "${damaged}" is missing or wrong.`;
}

/**
 * @param {string} message
 * @returns {Failure}
 */
function refuse(message) {
  return { ok: false, code: "bad_save_file", message };
}
