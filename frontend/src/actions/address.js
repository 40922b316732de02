// The address bar follows the match at the table, and the table follows Back, Forward and links.

/** @import { State } from "../state.js" */
import { addressOf, NUMBER_ADVICE, readNumber } from "../match-number.js";
import { game, state, update } from "../state.js";
import { leaveDemo } from "./demo.js";
import { openMatch, resume } from "./matches.js";
import { report } from "./panels.js";

export function followAddress() {
  if (state.demo) leaveDemo();
  const query = new URLSearchParams(location.search);
  const save = state.game.saves.find(({ slot }) => slot === history.state?.slot);
  if (save) {
    resume(save);
  } else if (query.has("match")) {
    const number = readNumber(query.get("match") ?? "");
    const opponent = query.get("opponent")?.toLowerCase() ?? state.draft.opponent;
    if (number) openMatch("link", () => game.open({ opponent, mode: "numbered", number }));
    else update({ warning: `That link names no match. ${NUMBER_ADVICE}` });
  }
}

/** @param {State} current */
export function writeAddress({ game: { table }, opening }) {
  const slot = table?.slot;
  if (opening || slot === history.state?.slot) return;
  const address = table ? addressOf(table.match) : "/";
  if (slot && history.state?.slot) history.pushState({ slot }, "", address);
  else history.replaceState({ slot }, "", address);
}

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    report("Link copied. Whoever opens it gets the same deals.");
  } catch {
    report(`Copy this link to share the match: ${link}`);
  }
}
