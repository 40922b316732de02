// Adds a save from elsewhere to the cache: from a file, or from an earlier format.

import { hasTranscript, transcriptOf } from "./transcripts.js";

/** @import { Review } from "../model/types.js" */
/** @import { Game } from "./index.js" */
/** @import { QueuedRequest, Save } from "./types.js" */

/** @typedef {{save: Save, reviews: Record<number, Review>, requests: QueuedRequest[]}} Carried A save with all its own. */

/** @type {(save: Save, own: Save | null) => boolean} Tells whether a save is further on than this browser's, if any. */
export function isLater(save, own) {
  return !own || save.match.version > own.match.version;
}

/**
 * Adds a save. Of two copies of one match the later is shown, and the other goes to the server if it has moves that
 * are yet to, so that neither's are lost. The feed's next reset finds out which saves the server lacks.
 * @type {(game: Game, carried: Carried) => Promise<void>}
 */
export function addSave({ platform, saves, reviews, copies, outbox }, { save, reviews: reviewed, requests }) {
  const { id } = save.match;
  return copies.withSave(id, async (own) => {
    const [shown, other] = !own || isLater(save, own) ? [save, own] : [own, save];
    const uploads = [];
    if (other?.state === "ahead" && hasTranscript(other) && JSON.stringify(other.line) !== JSON.stringify(shown.line)) {
      const body = transcriptOf(other, other === save ? reviewed : await reviews.load(other.match), platform.now());
      const method = /** @type {const} */ ("PUT");
      uploads.push({ id: `${id} copy ${other.match.version}`, method, path: `${other.match.path}/transcript`, body });
    }
    await outbox.adopt([...uploads, ...requests]);
    if (shown === save && Object.keys(reviewed).length > 0) await reviews.keep(save.match, reviewed);
    const assisted = shown.match.assisted || Boolean(other?.match.assisted);
    await saves.write(id, () => ({ ...shown, match: { ...shown.match, assisted } }));
  });
}
