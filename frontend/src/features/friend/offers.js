// Asking a friend for a match, and taking up theirs. Each press leads to the match's screen.

/**
 * @import { Match, Result } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */

/** @type {(shell: Pick<Shell, "panels" | "router">, place: string) => void} */
export function goTo({ panels, router }, place) {
  panels.closeAll();
  router.go(`/friend/${place}`);
}

/** @type {(shell: Shell, friendId: string) => Promise<void>} If the friend has asked too, the match begins. */
export async function offer(shell, friendId) {
  follow(shell, await shell.game.matches.offer(friendId));
}

/** @type {(shell: Shell, match: Match) => Promise<void>} */
export async function accept(shell, match) {
  follow(shell, await shell.game.matches.command(match, "accept"));
}

/** @type {(shell: Shell, result: Result<Match>) => void} */
function follow(shell, result) {
  if (result.ok) goTo(shell, result.value.id);
  else shell.report(result.message);
}
