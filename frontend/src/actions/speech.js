// What the live region says.

import { playEffect } from "../sound/index.js";
import { positionAtTable, state, update } from "../state.js";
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
  const position = positionAtTable(state);
  if (position) announce(tellLayout(position));
}

export function readTable() {
  const position = positionAtTable(state);
  if (!position || !state.game.table) return;
  const opponent = opponentName(state.game.opponents, state.game.table.match.opponent);
  announce(
    `Hand ${position.hand_number}.`,
    state.replay ? "" : tellScore(position, opponent),
    tellLatest(position, opponent),
    tellUpcard(position),
    `The stock has ${position.stock_count} cards.`,
    tellNextStep(position, opponent),
  );
}
