// Fetches the coach's analyses for the panel that shows them. They are large, so they are kept only in memory.

import { isSameMatch } from "../data/index.js";
import { game, state, update } from "../state.js";
import { updatePanel } from "./panels.js";

const RETRY_MS = 3000;

let isAsking = false;
/** @type {number | undefined} */
let timer;

/** Asks for one hand after another, and again after a pause while the server is out of reach or busy. */
export async function analyseShownHands() {
  const number = wantedHands().find((hand) => !state.analyses[hand]?.ok);
  const asked = state.game.table?.match;
  if (isAsking || !number || !asked) return;
  clearTimeout(timer);
  isAsking = true;
  const result = await game.analysis(number);
  isAsking = false;

  const match = state.game.table?.match;
  const isCurrent = match && isSameMatch(match, asked) && match.hands.length >= number;
  if (isCurrent) update({ analyses: { ...state.analyses, [number]: result } });
  if (result.ok && state.game.table?.reviews[number]) updatePanel("review", { message: undefined });
  if (result.ok || !isCurrent || !wantedHands().includes(number)) analyseShownHands();
  else if (result.retryAfterMs !== undefined)
    timer = setTimeout(analyseShownHands, Math.max(result.retryAfterMs, RETRY_MS));
}

/** Those of the top panel come first. */
function wantedHands() {
  const played = state.game.table?.match.hands.map((hand) => hand.number) ?? [];
  return state.panels.toReversed().flatMap((panel) => {
    if (panel.name === "review") return [panel.number];
    return panel.name === "result" ? played : [];
  });
}
