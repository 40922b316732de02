/**
 * @import { Match, Schemas } from "../model/types.js"
 * @import { Shell } from "./shell.js"
 */
import { slotOf } from "../data/index.js";
import { addressOf } from "../model/match-number.js";

/**
 * Goes to a live match, whichever device it was begun on.
 * @param {Pick<Shell, "game" | "router" | "report">} shell
 * @param {Pick<Schemas["PastMatch"], "id" | "opponent">} match
 */
export async function resume({ game, router, report }, { id, opponent }) {
  if (opponent === "friend") return router.go(`/friend/${id}`);
  const result = await game.table.resume(id);
  return result.ok ? sitDown(router, result.value) : report(result.message);
}

/** @type {(router: Shell["router"], match: Match) => void} Shows the table, which has that match on it. */
export function sitDown(router, match) {
  router.seat(slotOf(match), addressOf(match));
}
