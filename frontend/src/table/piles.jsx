/**
 * @import { ComponentChildren } from "preact"
 * @import { Scene } from "./scene.js"
 */
import { drawObstacle } from "../model/obstacles.js";
import { cardName } from "../model/words/cards.js";
import { counted } from "../model/words/labels.js";
import { Card } from "../ui/cards.jsx";
import { classes, IconButton } from "../ui/controls.jsx";

const VISIBLE_DISCARDS = 3;
const TILTS = [0, -3, 2.5, -1.5, 3.5];

/**
 * @param {object} props
 * @param {Scene} props.scene
 * @param {(source: "stock" | "upcard", isKey: boolean) => void} props.draw
 * @param {(step: number) => void} [props.move] Moves the selected card along the hand.
 */
export function Piles({ scene: { position, actions, pressed, ending, picked }, draw, move }) {
  const { stock_count, discard_pile } = position;
  const upcard = discard_pile.at(-1);
  const obstacle = drawObstacle(position);
  /** @type {(source: "stock" | "upcard", label: string, caption: ComponentChildren, cards: ComponentChildren) => ComponentChildren} */
  const pile = (source, label, caption, cards) => (
    <button
      type="button"
      class={classes("pile", pressed === source && "pressed")}
      data-pile={source}
      data-home={Boolean(actions) && !picked && source === "stock" && (!obstacle || position.phase === "waiting")}
      aria-label={label}
      aria-disabled={Boolean(obstacle)}
      title={obstacle ?? undefined}
      onClick={({ detail }) => draw(source, detail === 0)}
    >
      <span class="stack" data-origin={source}>
        {cards}
      </span>
      <span class="caption">{caption}</span>
    </button>
  );
  return (
    <div class={classes("piles", ending?.review && "cleared")} inert={!actions}>
      {pile(
        "stock",
        `Stock, ${counted(stock_count, "card")}`,
        ["Stock ", <strong>{stock_count}</strong>],
        stock(stock_count),
      )}
      {pile("upcard", `Upcard, ${upcard ? cardName(upcard) : "none"}`, "Upcard", discards(discard_pile))}
      {move && <IconButton icon="back" label="Move card left" class="move-left" act={() => move(-1)} data-repeats />}
      {move && (
        <IconButton icon="forward" label="Move card right" class="move-right" act={() => move(1)} data-repeats />
      )}
    </div>
  );
}

/** @param {number} count */
function stock(count) {
  return Array.from({ length: Math.ceil(count / 10) + 1 }, (_, layer) => (
    <span class="place" style={{ "--layer": layer }}>
      <Card card={null} />
    </span>
  ));
}

/** @param {string[]} cards */
function discards(cards) {
  return cards.slice(-VISIBLE_DISCARDS).map((card, index, shown) => {
    const style = { "--tilt": `${TILTS[cards.indexOf(card) % TILTS.length]}deg` };
    // A card that comes back into view from deeper in the pile hasn't moved.
    const from = index === shown.length - 1 ? "fan" : undefined;
    return (
      <span key={card} class="place" data-glide={card} data-from={from} style={style}>
        <Card card={card} />
      </span>
    );
  });
}
