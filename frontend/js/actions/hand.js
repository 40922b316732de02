// Selecting and arranging cards. None of it plays a move, so it works in every phase.

import { playEffect } from "../sound/index.js";
import { game, state, update } from "../state.js";
import { arranged, nextSort, readArrangement, withCardAt } from "../table/arrangement.js";
import { deadwoodAfter } from "../table/position.js";
import { cardName } from "../words/cards.js";
import { announce } from "./speech.js";

const SORT_NAMES = { melds: "Melds first.", suit: "Sorted by suit.", rank: "Sorted by rank." };

/** @param {string} card */
export function select(card) {
  const selected = card === state.selected ? null : card;
  update({ selected, remark: null });
  playEffect("select");
  const after = state.game.table && deadwoodAfter(state.game.table.match, selected);
  if (after !== null) announce(`Leaves deadwood ${after}.`);
}

/** @param {string} card */
export function focusCard(card) {
  if (card !== state.tabStop) update({ tabStop: card });
}

export function sort() {
  const save = state.game.table;
  if (!save) return;
  const arrangement = nextSort(save.match, readArrangement(save.arrangement));
  game.arrange(arrangement);
  playEffect("sort");
  announce(SORT_NAMES[arrangement.sort]);
}

/**
 * @param {string} card
 * @param {number} index
 */
export function moveCardTo(card, index) {
  const save = state.game.table;
  const order = currentOrder();
  if (!save || !order[index] || order[index] === card) return;
  game.arrange(withCardAt(save.match, readArrangement(save.arrangement), card, index));
  announce(`${cardName(card)}, place ${index + 1} of ${order.length}.`);
}

/**
 * @param {string} card
 * @param {number} step
 */
export function moveCardBy(card, step) {
  moveCardTo(card, currentOrder().indexOf(card) + step);
}

/** @param {number} step */
export function moveSelected(step) {
  if (state.selected) moveCardBy(state.selected, step);
}

function currentOrder() {
  const save = state.game.table;
  return save ? arranged(save.match, readArrangement(save.arrangement)) : [];
}
