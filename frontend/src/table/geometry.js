// Where each card of the hand lies, in pixels from the corner of the hand's box.

/** @import { Group } from "../model/arrangement.js" */

/** @typedef {{width: number, height: number, rem: number}} Box */
/** @typedef {{card: string, x: number, y: number, width: number}} Place `width` is what the next card leaves uncovered. */
/**
 * The mark under a meld's cards. Of a meld in several pieces, all but the longest are its `isRemainder`.
 * @typedef {{meld: string[], x: number, y: number, width: number, count: number, isRemainder?: boolean}} Bracket
 */
/** @typedef {{card: string, group: Group, standsApart: boolean}} Entry `standsApart` from the card before it. */

export const MIN_TARGET = 44;
const FULL_HAND = 11;
const ASPECT = 1.4;
const SMALLEST_IN_ONE_ROW = 68;
const BRACKET_REMS = 1.25;
const LARGEST_REMS = 8;

// As fractions of a card's width.
const LIFT = 0.2;
const MELD_GAP = 0.16;
const TIGHT_STEP = 0.5;
const LOOSE_STEP = 0.72;

/**
 * @param {Group[]} groups
 * @param {Box} box
 * @param {boolean} [mayRegroup] The groups' order is free, so it may change to keep melds whole on two rows.
 */
export function layOutHand(groups, box, mayRegroup = false) {
  const fitsOneRow = box.width >= rowWidth(FULL_HAND, SMALLEST_IN_ONE_ROW);
  const rowCount = fitsOneRow && widestCard(box, 1) >= widestCard(box, 2) ? 1 : 2;
  const cardWidth = widestCard(box, rowCount);
  const lift = Math.round(cardWidth * LIFT);
  const rowHeight = lift + cardWidth * ASPECT + BRACKET_REMS * box.rem;
  const orders = (mayRegroup ? regroupings(groups) : [groups]).map(entriesOf);
  const rows = rowCount === 1 ? [orders[0]] : splitInTwo(orders, cardWidth, box.width);
  const step = Math.min(...rows.map((row) => stepFor(row, cardWidth, box.width)));
  const top = box.height - rowCount * rowHeight + lift;

  const places = rows.map((row, index) => placeRow(row, step, cardWidth, box.width, top + index * rowHeight));
  const brackets = rows.flatMap((row, index) => bracketsFor(row, places[index], cardWidth * ASPECT));
  const longestFirst = brackets.toSorted((a, b) => b.count - a.count);
  for (const bracket of brackets)
    bracket.isRemainder = longestFirst.find(({ meld }) => meld === bracket.meld) !== bracket;
  return { cardWidth, lift, places: places.flat(), brackets };
}

/**
 * @param {number} count
 * @param {number} cardWidth
 */
function rowWidth(count, cardWidth) {
  return (count - 1) * MIN_TARGET + cardWidth;
}

/**
 * Sized for eleven cards, so that a draw doesn't change it.
 * @param {Box} box
 * @param {number} rowCount
 */
function widestCard({ width, height, rem }, rowCount) {
  const longestRow = Math.ceil(FULL_HAND / rowCount);
  const byHeight = (height / rowCount - BRACKET_REMS * rem) / (ASPECT + LIFT);
  const byWidth = Math.min(width - rowWidth(longestRow, 0), width / (1 + longestRow * TIGHT_STEP + MELD_GAP));
  return Math.max(MIN_TARGET, Math.floor(Math.min(byHeight, byWidth, LARGEST_REMS * rem)));
}

/**
 * @param {Group[]} groups
 * @returns {Entry[]}
 */
function entriesOf(groups) {
  const isWholeMeld = (/** @type {Group} */ group) => group.cards.length === group.meld?.length;
  return groups.flatMap((group, index) => {
    const startsApart = index > 0 && (isWholeMeld(group) || isWholeMeld(groups[index - 1]));
    return group.cards.map((card, place) => ({ card, group, standsApart: startsApart && place === 0 }));
  });
}

/**
 * The groups as they are, and then with each meld moved to the end, so that loose cards come between the rows.
 * @param {Group[]} groups
 */
function regroupings(groups) {
  const melds = groups.filter((group) => group.meld).reverse();
  return [groups, ...melds.map((moved) => [...groups.filter((group) => group !== moved), moved])];
}

/**
 * Splits the first order that allows it between melds, as evenly as possible. Only if none does is a meld cut.
 * @param {Entry[][]} orders
 * @param {number} cardWidth
 * @param {number} width
 */
function splitInTwo(orders, cardWidth, width) {
  const { length } = orders[0];
  const half = Math.ceil(length / 2);
  const fits = (/** @type {number} */ at) =>
    at > 0 && at < length && rowWidth(Math.max(at, length - at), cardWidth) <= width;
  const cuts = [half, half - 1, half + 1, half - 2, half + 2].filter(fits);
  const splits = orders.flatMap((entries) => cuts.map((at) => ({ entries, at })));
  const whole = splits.find(
    ({ entries, at }) => !entries[at].group.meld || entries[at].group !== entries[at - 1].group,
  );
  const { entries, at } = whole ?? { entries: orders[0], at: half };
  return [entries.slice(0, at), entries.slice(at)];
}

/** @param {Entry[]} row */
function gapCount(row) {
  return row.slice(1).filter((entry) => entry.standsApart).length;
}

/**
 * The distance from one card to the next: overlapping more, within limits, to leave whole gaps between melds.
 * @param {Entry[]} row
 * @param {number} cardWidth
 * @param {number} width
 */
function stepFor(row, cardWidth, width) {
  const gaps = gapCount(row);
  const withWholeGaps = (width - cardWidth - gaps * cardWidth * (1 + MELD_GAP)) / (row.length - 1 - gaps);
  const withNoGaps = (width - cardWidth) / (row.length - 1);
  const wanted = Math.min(Math.max(withWholeGaps, cardWidth * TIGHT_STEP), cardWidth * LOOSE_STEP, withNoGaps);
  return Math.max(MIN_TARGET, Math.floor(wanted));
}

/**
 * @param {Entry[]} row
 * @param {number} step
 * @param {number} cardWidth
 * @param {number} width
 * @param {number} y
 * @returns {Place[]}
 */
function placeRow(row, step, cardWidth, width, y) {
  const gaps = gapCount(row);
  const spare = width - cardWidth - (row.length - 1) * step;
  const gap = gaps && Math.floor(Math.max(0, Math.min(spare / gaps, cardWidth * (1 + MELD_GAP) - step)));
  let x = Math.floor((spare - gaps * gap) / 2);
  return row.map(({ card }, index) => {
    const next = row[index + 1];
    const advance = next ? step + (next.standsApart ? gap : 0) : cardWidth;
    const place = { card, x, y: Math.round(y), width: Math.min(advance, cardWidth) };
    x += advance;
    return place;
  });
}

/**
 * @param {Entry[]} row
 * @param {Place[]} places
 * @param {number} cardHeight
 * @returns {Bracket[]}
 */
function bracketsFor(row, places, cardHeight) {
  return [...new Set(row.map((entry) => entry.group))].flatMap(({ meld, cards }) => {
    if (!meld) return [];
    const own = places.filter((place) => cards.includes(place.card));
    const [first, last] = [own[0], own[own.length - 1]];
    return { meld, x: first.x, y: first.y + cardHeight, width: last.x + last.width - first.x, count: own.length };
  });
}
