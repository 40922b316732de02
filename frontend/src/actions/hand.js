// Selecting and arranging cards. None of it plays a move, so it works in every phase.

import { playEffect } from "../sound/index.js";
import { game, positionAtTable, state, update } from "../state.js";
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
  const position = positionAtTable(state);
  const after = position ? deadwoodAfter(position, selected) : null;
  if (after !== null) announce(`Leaves deadwood ${after}.`);
}

/** @param {string} card */
export function focusCard(card) {
  if (card !== state.tabStop) update({ tabStop: card });
}

export function sort() {
  const position = positionAtTable(state);
  if (!position) return;
  const arrangement = nextSort(position, currentArrangement());
  arrange(arrangement);
  playEffect("sort");
  announce(SORT_NAMES[arrangement.sort]);
}

/**
 * @param {string} card
 * @param {number} index
 */
export function moveCardTo(card, index) {
  const position = positionAtTable(state);
  const order = currentOrder();
  if (!position || !order[index] || order[index] === card) return;
  arrange(withCardAt(position, currentArrangement(), card, index));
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
  const position = positionAtTable(state);
  return position ? arranged(position, currentArrangement()) : [];
}

function currentArrangement() {
  return state.replay?.arrangement ?? readArrangement(state.game.table?.arrangement);
}

/** @param {import("../table/arrangement.js").Arrangement} arrangement */
function arrange(arrangement) {
  if (state.replay) update({ replay: { ...state.replay, arrangement } });
  else game.arrange(arrangement);
}
