/** @import { Shell } from "./shell.js" */
import { inSentence } from "../model/words/names.js";

const LONGEST_NAME = 40;
/** The server takes a name of only these for none. The last are the Hangul fillers and the empty Braille cell. */
const SHOWS_NOTHING = /^(?:\p{Cf}|\p{Zs}|\p{Mn}|\u115f|\u1160|\u3164|\uffa0|\u2800)+$/u;

/**
 * @param {Pick<Shell, "game" | "report">} shell
 * @param {string} typed
 */
export async function rename({ game, report }, typed) {
  report((await tryName(game, typed)) ?? `The Top 10s now show you as ${inSentence(game.snapshot.name, "Anonymous")}.`);
}

/**
 * @param {Shell["game"]} game
 * @param {string} typed
 * @returns {Promise<string | null>} Why the player couldn't be given that name.
 */
export async function tryName(game, typed) {
  const name = typed.trim();
  const { length } = [...name];
  if (length === 0) return "Type a name first.";
  if (SHOWS_NOTHING.test(name)) return "That name would show as a blank. Type one with a letter or a figure in it.";
  if (length > LONGEST_NAME) return `A name can have up to ${LONGEST_NAME} characters. That one has ${length}.`;
  const result = await game.player.rename(name);
  if (result.ok) return null;
  const isPassing = result.retryAfterMs !== undefined;
  return isPassing ? result.message : "That name can’t be used. Try one in plain letters and figures.";
}
