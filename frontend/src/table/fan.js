// The opponent's cards. Face down they are told apart by place alone, so the document gives nothing away.

/** @import { Scene } from "./view.js" */
import { cardView } from "../view/cards.js";
import { h } from "../view/vdom.js";
import { cardNames } from "../words/cards.js";
import { openDraw } from "./position.js";

const HAND_SIZE = 10;

/** @param {Scene} scene */
export function fanView({ position, opponent, opponentCards }) {
  const cards = opponentCards ?? Array(HAND_SIZE).fill(null);
  const latest = openDraw(position, "opponent");
  const draw = opponentCards ? null : latest;
  const label = `${opponent} holds ${opponentCards ? cardNames(cards) : `${cards.length + (draw ? 1 : 0)} cards`}`;
  const middle = (cards.length - 1) / 2;
  return h(
    "div.fan",
    { role: "img", "aria-label": label, class: opponentCards && "face-up" },
    cards.map((card, index) =>
      place(card, index, {
        "data-from": card && card !== latest?.card ? "fan" : "stock",
        style: { "--offset": index - middle, "--drop": card && card === latest?.card ? 0.42 : 0.2 },
      }),
    ),
    draw && place(draw.card, cards.length, { "data-from": "stock", "data-drawn": true }),
    h("span.nameplate", null, opponent),
  );
}

/**
 * @param {string | null} card
 * @param {number} index
 * @param {import("../view/vdom.js").Props} props
 */
function place(card, index, props) {
  const id = card ?? `fan-${index}`;
  return h("span.place", { key: id, "data-glide": id, ...props }, cardView(card));
}
