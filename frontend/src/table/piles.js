/** @import { Scene } from "./view.js" */
import { cardView } from "../view/cards.js";
import { iconButton } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { cardName } from "../words/cards.js";
import { counted } from "../words/labels.js";
import { drawObstacle } from "./obstacles.js";

const VISIBLE_DISCARDS = 3;
const TILTS = [0, -3, 2.5, -1.5, 3.5];

/** @param {Scene} scene */
export function pilesView(scene) {
  const { position, actions, selected } = scene;
  const { stock_count, discard_pile } = position;
  const upcard = discard_pile.at(-1);
  const move = actions?.moveSelected;
  const count = h("strong", null, stock_count);
  return h(
    "div.piles",
    { inert: !actions },
    pile(scene, "stock", `Stock, ${counted(stock_count, "card")}`, ["Stock ", count], stock(stock_count)),
    pile(scene, "upcard", `Upcard, ${upcard ? cardName(upcard) : "none"}`, ["Upcard"], discards(discard_pile)),
    move &&
      selected && [
        iconButton("back", "Move card left", () => move(-1), { class: "move-left" }),
        iconButton("forward", "Move card right", () => move(1), { class: "move-right" }),
      ],
  );
}

/**
 * @param {Scene} scene
 * @param {"stock" | "upcard"} source
 * @param {string} label
 * @param {import("../view/vdom.js").Children} caption
 * @param {import("../view/vdom.js").Children} cards
 */
function pile({ position, actions, pressed }, source, label, caption, cards) {
  const obstacle = drawObstacle(position);
  return h(
    "button.pile",
    {
      type: "button",
      class: pressed === source && "pressed",
      "data-pile": source,
      "data-home": Boolean(actions) && source === "stock" && (!obstacle || position.phase === "waiting"),
      "aria-label": label,
      "aria-disabled": Boolean(obstacle),
      title: obstacle,
      onclick: () => actions?.draw(source),
    },
    h("span.stack", { "data-origin": source }, cards),
    h("span.caption", null, caption),
  );
}

/** @param {number} count */
function stock(count) {
  const layers = Math.ceil(count / 10);
  return Array.from({ length: layers + 1 }, (_, layer) =>
    h("span.place", { style: { "--layer": layer } }, cardView(null)),
  );
}

/** @param {string[]} cards */
function discards(cards) {
  return cards.slice(-VISIBLE_DISCARDS).map((card, index, shown) => {
    const style = { "--tilt": `${TILTS[cards.indexOf(card) % TILTS.length]}deg` };
    // A card that comes back into view from deeper in the pile hasn't moved.
    const from = index === shown.length - 1 ? "fan" : null;
    return h("span.place", { key: card, "data-glide": card, "data-from": from, style }, cardView(card));
  });
}
