// Looking back: a hand's review, the match's result, and the check of its deals.

import { canCheckDeals, checkDeals } from "../deal-check.js";
import { game, state } from "../state.js";
import { analyseShownHands } from "./analysis.js";
import { closeAllPanels, openPanel, updatePanel } from "./panels.js";

/** @param {number} number */
export async function openReview(number) {
  openPanel({ name: "review", number });
  analyseShownHands();
  const result = await game.review(number);
  if (!result.ok) updatePanel("review", { message: result.message });
}

export function openResult() {
  closeAllPanels();
  openPanel({ name: "result" });
  analyseShownHands();
}

export async function openDealCheck() {
  const match = state.game.table?.match;
  if (!match) return;
  openPanel({ name: "check-deal" });
  if (!canCheckDeals()) {
    updatePanel("check-deal", { message: "This check needs HTTPS: over plain HTTP, browsers withhold SHA-256." });
    return;
  }
  const results = await Promise.all(match.hands.map((hand) => game.review(hand.number)));
  const failure = results.find((result) => !result.ok);
  const reviews = results.flatMap((result) => (result.ok ? [result.value] : []));
  updatePanel("check-deal", failure ? { message: failure.message } : { report: await checkDeals(match, reviews) });
}
