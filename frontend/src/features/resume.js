/**
 * @import { Schemas } from "../model/types.js"
 * @import { Shell } from "./shell.js"
 */

/**
 * Goes to a live match, whichever device it was begun on.
 * @param {Pick<Shell, "game" | "router" | "report">} shell
 * @param {Pick<Schemas["PastMatch"], "id" | "opponent">} match
 */
export async function resume({ game, router, report }, { id, opponent }) {
  if (opponent === "friend") return router.go(`/friend/${id}`);
  const result = await game.table.resume(id);
  return result.ok ? router.home() : report(result.message);
}
