// The opponent's cards. Face down they are told apart by place alone, so the document gives nothing away.

/** @import { Scene } from "./scene.js" */
import { openDraw } from "../model/position.js";
import { cardNames } from "../model/words/cards.js";
import { Card } from "../ui/cards.jsx";
import { classes } from "../ui/controls.jsx";

const HAND_SIZE = 10;

/** @param {{scene: Scene}} props */
export function Fan({ scene: { position, opponent, opponentCards, ending } }) {
  // The cards have left it for the middle of the table.
  if (ending?.review) return <div class="fan" />;
  /** @type {(string | null)[]} */
  const cards = opponentCards ?? Array(HAND_SIZE).fill(null);
  const latest = openDraw(position, "opponent");
  const draw = opponentCards ? null : latest;
  const held = opponentCards ? cardNames(opponentCards) : `${cards.length + (draw ? 1 : 0)} cards`;
  const middle = (cards.length - 1) / 2;
  const places = cards.map((card, index) =>
    place(card, index, {
      "data-from": card && card !== latest?.card ? "fan" : "stock",
      style: { "--offset": index - middle, "--drop": card && card === latest?.card ? 0.42 : 0.2 },
    }),
  );
  if (draw) places.push(place(draw.card, cards.length, { "data-from": "stock", "data-drawn": true }));
  return (
    <div class={classes("fan", opponentCards && "face-up")} role="img" aria-label={`${opponent} holds ${held}`}>
      {places}
      <span class="nameplate">{opponent}</span>
    </div>
  );
}

/**
 * @param {string | null} card
 * @param {number} index
 * @param {object} props
 */
function place(card, index, props) {
  const id = card ?? `fan-${index}`;
  return (
    <span key={id} class="place" data-glide={id} {...props}>
      <Card card={card} />
    </span>
  );
}
