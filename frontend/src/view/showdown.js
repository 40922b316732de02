// The end of a hand: both layouts, the layoffs on their melds, and the sum that makes the points.

/**
 * @import { Layout, Review } from "../data/types.js"
 * @import { Child } from "./vdom.js"
 */
import { playEffect } from "../sound/index.js";
import { byRank } from "../table/arrangement.js";
import { glideFrom } from "../table/motion.js";
import { cardName, meldKind } from "../words/cards.js";
import { seatName } from "../words/narration.js";
import { cardView } from "./cards.js";
import { figure } from "./figures.js";
import { h } from "./vdom.js";

const LAYOFF_MS = 650;

/**
 * @param {Layout} layout
 * @param {Review["you"]["layoffs"]} [received] What the other side laid off on it.
 * @param {string[]} [given] What it laid off.
 */
export function layoutView({ melds, deadwood_cards, deadwood }, received = [], given = []) {
  const meld = (/** @type {string[]} */ cards, /** @type {number} */ index) => {
    const laidOff = received.filter(({ onto }) => onto === index).map(({ card }) => card);
    return group("meld", meldKind(cards), byRank([...cards, ...laidOff]), laidOff);
  };
  return h(
    "span.layout",
    null,
    melds.map(meld),
    given.length > 0 && group("laid-off", "laid off", given),
    deadwood_cards.length > 0 && group("loose", `deadwood ${deadwood}`, byRank(deadwood_cards)),
  );
}

/**
 * @param {"meld" | "laid-off" | "loose"} kind
 * @param {string} label
 * @param {string[]} cards
 * @param {string[]} [laidOff]
 */
function group(kind, label, cards, laidOff = []) {
  const names = cards.map((card) => cardName(card) + (laidOff.includes(card) ? " laid off" : ""));
  const place = (/** @type {string} */ card) =>
    h("span.place", { key: card, "data-shown": card, "data-layoff": laidOff.includes(card) }, cardView(card));
  return h(
    `span.group.${kind}`,
    null,
    h("span.card-row", { role: "img", "aria-label": names.join(", ") }, cards.map(place)),
    h("span.group-label", null, label),
  );
}

/**
 * @param {Review} review
 * @param {string} opponent
 */
export function showdownView(review, opponent) {
  /**
   * @param {"you" | "opponent"} seat
   * @param {"you" | "opponent"} other
   */
  const side = (seat, other) => {
    const role = seat === review.knocker && (review.outcome === "gin" ? " went gin" : " knocked");
    const given = review[seat].layoffs.map(({ card }) => card);
    return h(
      "div.side",
      null,
      h("h3", null, seatName(seat, opponent), role),
      layoutView(review[seat], review[other].layoffs, given),
    );
  };
  return h("div.showdown", { key: review.number, onmount: layOff }, side("opponent", "you"), side("you", "opponent"));
}

/**
 * Moves each layoff, in the order it was laid, from the defender's cards onto its meld.
 * @param {HTMLElement} showdown
 */
function layOff(showdown) {
  if (document.documentElement.hasAttribute("data-reduced-motion")) return;
  // The panel isn't laid out until it has been opened, later in this render.
  queueMicrotask(() => {
    const sources = /** @type {NodeListOf<HTMLElement>} */ (showdown.querySelectorAll(".laid-off .place"));
    for (const [index, source] of sources.entries()) {
      const place = showdown.querySelector(`[data-layoff][data-shown="${source.dataset.shown}"]`);
      const delay = LAYOFF_MS * (1 + index);
      if (!(place instanceof HTMLElement)) continue;
      glideFrom(place, source, { duration: LAYOFF_MS, delay }).onfinish = () =>
        place.isConnected && playEffect("layoff");
    }
  });
}

/**
 * @param {Review} review
 * @param {string} opponent
 * @returns {Child}
 */
export function sumView({ winner, outcome, points, you, opponent: theirs }, opponent) {
  if (!winner) return null;
  const mine = { count: you.deadwood, label: "Your deadwood" };
  const other = { count: theirs.deadwood, label: `${opponent}’s deadwood` };
  const [won, lost] = winner === "you" ? [mine, other] : [other, mine];
  const bonus = points - (lost.count - won.count);
  const sign = (/** @type {string} */ text) => h("span.sign", null, text);
  return h(
    "div.sum",
    null,
    figure(lost.count, lost.label),
    outcome !== "gin" && [sign("−"), figure(won.count, won.label)],
    bonus > 0 && [sign("+"), figure(bonus, outcome === "gin" ? "Gin bonus" : "Undercut bonus")],
    sign("="),
    figure(points, `Points to ${winner === "you" ? "you" : opponent}`),
  );
}
