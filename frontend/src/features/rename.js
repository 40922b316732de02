/** @import { Shell } from "./shell.js" */

const LONGEST_NAME = 40;

/**
 * @param {Pick<Shell, "game" | "report">} shell
 * @param {string} typed
 */
export async function rename({ game, report }, typed) {
  report((await tryName(game, typed)) ?? `The Top 10s now show you as ${game.snapshot.name}.`);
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
  if (length > LONGEST_NAME) return `A name can have up to ${LONGEST_NAME} characters. That one has ${length}.`;
  const result = await game.player.rename(name);
  if (result.ok) return null;
  const isPassing = result.retryAfterMs !== undefined;
  return isPassing ? result.message : "That name can’t be used. Try one in plain letters and figures.";
}
