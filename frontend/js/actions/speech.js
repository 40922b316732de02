// What the live region says.

import { playEffect } from "../sound/index.js";
import { state, update } from "../state.js";
import { spoken } from "../words/cards.js";
import { opponentName } from "../words/labels.js";
import { tellLatest, tellLayout, tellNextStep, tellScore, tellUpcard } from "../words/narration.js";

/** @param {string[]} sentences */
export function announce(...sentences) {
  const text = spoken(sentences.filter(Boolean).join(" "));
  update({ announcement: { count: state.announcement.count + 1, text } });
}

/** @param {string} reason Why what the player tried can't be done. */
export function refuse(reason) {
  update({ remark: reason });
  announce(reason);
  playEffect("refuse");
}

export function readHand() {
  if (state.game.table) announce(tellLayout(state.game.table.match));
}

export function readTable() {
  if (!state.game.table) return;
  const { match } = state.game.table;
  const opponent = opponentName(state.game.opponents, match.opponent);
  announce(
    `Hand ${match.hand_number}.`,
    tellScore(match, opponent),
    tellLatest(match, opponent),
    tellUpcard(match),
    `The stock has ${match.stock_count} cards.`,
    tellNextStep(match, opponent),
  );
}
