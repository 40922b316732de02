// Export and Import.

/**
 * @import { Imported } from "../../data/importing.js"
 * @import { Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { exportSaves } from "../../data/exporting.js";
import { importAsOwn, importCopies, ownerOf } from "../../data/importing.js";
import { readSaveFile } from "../../data/save-file.js";
import { matchCount } from "../../model/words/labels.js";
import { inSentence } from "../../model/words/names.js";
import { tellMerge } from "../linking.js";

/** A browser may begin to read a download only after it has asked where to put it. */
const DOWNLOAD_MS = 60_000;
const FAULTS_TOLD = 3;

/** @param {Pick<Shell, "game" | "report">} shell */
export async function download({ game, report }) {
  report("Gathering your matches…");
  const { filename, text, count, withoutMoves } = await exportSaves(game);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  const isWhole = game.snapshot.online && withoutMoves === 0;
  const lacking = isWhole ? "" : " The server didn’t answer, so play on your other devices may be missing.";
  report(`Exported ${matchCount(count)} as ${filename}. Keep it private.${lacking}`);
}

/**
 * Imports a file. Unless it is the player's own, they are asked first.
 * @type {(shell: Pick<Shell, "game" | "ask" | "report">, file: Blob, onImported?: () => void) => Promise<void>}
 */
export async function upload({ game, ask, report }, file, onImported) {
  const read = await readSaveFile(file);
  if (!read.ok) return report(read.message);
  const contents = read.value;
  const by = (/** @type {typeof importCopies} */ way) => async () => {
    report(tellImport(await way(game, contents), contents.faults));
    onImported?.();
  };
  const owner = await ownerOf(game, contents);
  if (owner.isYou) return by(importAsOwn)();

  const title = owner.name ? `This file is ${inSentence(owner.name)}’s` : "This file is another browser’s";
  const copies = { label: "Copy the matches", act: by(importCopies) };
  const ofCopies = "Copies of its matches can be studied and played on, and what was played before counts for nothing.";
  if (owner.isSignedOut)
    return ask({ title, text: `Its key has been signed out. ${ofCopies}`, verb: copies.label, onConfirm: copies.act });
  const name = game.snapshot.name ?? owner.name;
  const called = name ? ` You would be called ${inSentence(name)}.` : "";
  const text = `${ofCopies} Or is that you? ${tellMerge(owner.hasPlayedYou)}${called}`;
  ask({ title, text, verb: "It’s me", onConfirm: by(importAsOwn), better: copies });
}

/** @type {(result: Result<Imported>, faults: string[]) => string} */
function tellImport(result, faults) {
  if (!result.ok) return result.message;
  const { added, present, uncopied } = result.value;
  return [
    `Imported ${matchCount(added)}.`,
    ...(present ? [`${present} ${present === 1 ? "was" : "were"} already here.`] : []),
    ...(uncopied
      ? [`${uncopied} can’t be copied: a match with a friend, or a live Ranked one, stays with its player.`]
      : []),
    ...faults.slice(0, FAULTS_TOLD),
  ].join(" ");
}
