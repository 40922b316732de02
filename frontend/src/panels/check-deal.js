/** @import { PanelNamed } from "../state.js" */
import { cardChip } from "../view/cards.js";
import { iconView } from "../view/controls.js";
import { h } from "../view/vdom.js";

/** @typedef {NonNullable<PanelNamed<"check-deal">["report"]>} Report */

const PART_NAMES = { you: "Your cards", opponent: "Their cards", upcard: "Upcard", stock: "Drawn from the stock" };

/**
 * @param {PanelNamed<"check-deal">} panel
 * @returns {import("./frame.js").Content}
 */
export function checkDealPanel({ report }) {
  return {
    title: "Check the deal",
    isReading: true,
    body: [
      report &&
        verdict(report.ok, "No card was moved after the match began.", "This match does not agree with its seal."),
      h(
        "p",
        null,
        "Every shuffle in a match follows from one piece of text, its seed. Before the first card, the server sealed the seed by showing its SHA-256 fingerprint. Your own browser can now redo the rest.",
      ),
      report && workings(report),
      h(
        "p.note",
        null,
        "This shows that the deals were fixed from the start. It doesn’t show how the seed was picked.",
      ),
    ],
  };
}

/**
 * @param {boolean} ok
 * @param {string} good
 * @param {string} bad
 */
function verdict(ok, good, bad) {
  return h("p.honour", { class: !ok && "failed" }, iconView(ok ? "check" : "warning"), ok ? good : bad);
}

/** @param {Report} report */
function workings({ seed, commitment, hands }) {
  const { top } = hands[0];
  const entry = (/** @type {string} */ term, /** @type {string} */ text) => [
    h("dt", null, term),
    h("dd", null, h("code", null, text)),
  ];
  return [
    h("h3", null, "The seed fits its seal"),
    h(
      "dl",
      null,
      entry("The seal", commitment.promised),
      entry("The seed", seed),
      entry("Its SHA-256, worked out here", commitment.computed),
    ),
    !commitment.ok && h("p", null, "These two fingerprints should be the same, and are not."),
    h("h3", null, "The seed gives the cards that were dealt"),
    h(
      "p",
      null,
      "Each card gets the fingerprint of “seed:hand:card”, and the lowest goes on top. Ten go to you, ten to your opponent, one is turned up, and the rest are the stock. Hand 1 began with ",
      cardChip(top.card),
      ":",
    ),
    h("dl", null, entry("The text", top.text), entry("Its SHA-256", top.hash)),
    h("div", null, hands.map(handCheck)),
  ];
}

/** @param {Report["hands"][number]} hand */
function handCheck({ number, ok, parts }) {
  const chips = (/** @type {string[]} */ cards) => cards.map((card) => [cardChip(card), " "]);
  const part = (/** @type {Report["hands"][number]["parts"][number]} */ { name, expected, actual, ok: agrees }) => [
    h("dt", null, PART_NAMES[name]),
    h("dd", null, chips(expected), !agrees && ["but the cards dealt were ", chips(actual)]),
  ];
  return h(
    "details",
    null,
    h("summary", null, iconView(ok ? "check" : "warning"), `Hand ${number} ${ok ? "agrees" : "does not agree"}`),
    h("dl", null, parts.map(part)),
  );
}
