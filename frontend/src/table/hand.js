// The player's cards. Each button is only as wide as the part of its card that shows, so targets never overlap.

/**
 * @import { Bracket, Place } from "./geometry.js"
 * @import { Scene } from "./view.js"
 */
import { watchHandBox } from "../input/hand-box.js";
import { cardView } from "../view/cards.js";
import { iconView } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { cardName, meldKind } from "../words/cards.js";
import { arranged, grouped } from "./arrangement.js";
import { layOutHand } from "./geometry.js";
import { openDraw } from "./position.js";

/** @param {Scene} scene */
export function handView(scene) {
  const { position, handBox, actions } = scene;
  const props = { "data-hand": true, role: "group", "aria-label": "Your hand", inert: !actions, onmount: watchHandBox };
  if (!handBox.width) return h("div.hand", props);

  const order = arranged(position, scene.arrangement);
  const { cardWidth, lift, places, brackets } = layOutHand(grouped(order, position.melds), handBox);
  const tabStop = order.find((card) => card === scene.tabStop) ?? order[0];
  return h(
    "div.hand",
    { ...props, style: { "--card": `${cardWidth}px` } },
    places.map((place) => handCard(scene, place, { lift, isTabStop: place.card === tabStop })),
    brackets.map(bracket),
  );
}

/**
 * @param {Scene} scene
 * @param {Place} place
 * @param {{lift: number, isTabStop: boolean}} options
 */
function handCard({ position, selected, actions }, place, { lift, isTabStop }) {
  const { card } = place;
  const meld = position.melds.find((cards) => cards.includes(card));
  const isLocked = card === position.locked_card;
  const isDrawn = card === openDraw(position, "you")?.card;
  const notes = [meld && `in a ${meldKind(meld)}`, isDrawn && "just drawn", isLocked && "can’t be returned"];
  const mark = isDrawn && h("span.mark", { class: !isLocked && "new" }, isLocked && iconView("lock"));
  return h(
    "button.hand-card",
    {
      key: card,
      type: "button",
      tabindex: isTabStop ? 0 : -1,
      style: boxStyle({ ...place, y: card === selected ? place.y - lift : place.y }),
      "data-row": place.y,
      "data-card": card,
      "data-home": Boolean(actions) && isTabStop && position.phase === "discard",
      "aria-label": [cardName(card), ...notes].filter(Boolean).join(", "),
      "aria-pressed": card === selected,
      onclick: () => actions?.select(card),
      onfocus: () => actions?.focusCard(card),
    },
    h("span.place", { "data-glide": card, "data-from": "stock" }, cardView(card, {}, mark)),
  );
}

/** @param {Bracket} mark */
function bracket(mark) {
  return h("span.bracket", { "aria-hidden": true, style: boxStyle(mark) }, meldKind(mark.meld));
}

/** @param {Place | Bracket} box */
function boxStyle({ x, y, width }) {
  return { transform: `translate(${x}px, ${y}px)`, width: `${width}px` };
}
