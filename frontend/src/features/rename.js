/** @import { Shell } from "./shell.js" */

const LONGEST_NAME = 40;

/**
 * @param {Pick<Shell, "game" | "report">} shell
 * @param {string} typed
 */
export async function rename({ game, report }, typed) {
  const name = typed.trim();
  const { length } = [...name];
  if (length === 0) return report("Type a name first.");
  if (length > LONGEST_NAME) return report(`A name can have up to ${LONGEST_NAME} characters. That one has ${length}.`);
  const result = await game.rename(name);
  if (result.ok) return report(`The Top 10s now show you as ${game.snapshot.name}.`);
  const isPassing = result.retryAfterMs !== undefined;
  return report(isPassing ? result.message : "That name can’t be used. Try one in plain letters and figures.");
}
