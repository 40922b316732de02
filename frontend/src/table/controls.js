// The row under the hand: Sort, the deadwood count, Discard and Knock.

/** @import { Scene } from "./view.js" */
import { button } from "../view/controls.js";
import { h } from "../view/vdom.js";
import { spoken } from "../words/cards.js";
import { discardObstacle, knockObstacle } from "./obstacles.js";
import { deadwoodAfter, declarations } from "./position.js";

/**
 * @param {Scene} scene
 * @param {import("../view/vdom.js").Child} buttons In place of Discard and Knock.
 */
export function controlsView(scene, buttons) {
  const { actions } = scene;
  return h(
    "div.controls",
    { inert: !actions && !buttons },
    (actions || !buttons) && button("Sort", actions?.sort, { class: "sort", icon: "sort" }),
    deadwoodView(scene),
    buttons || turnButtons(scene),
  );
}

/** @param {Scene} scene */
function deadwoodView({ position, selected }) {
  const after = deadwoodAfter(position, selected);
  return h(
    "p.deadwood",
    null,
    h("span.label", null, "Deadwood "),
    h("strong", { "data-deadwood": true }, position.deadwood),
    after !== null && [
      h("span.arrow", { "aria-hidden": true }, "→"),
      h("span.spoken", null, ", after this discard "),
      h("strong.after", null, after),
    ],
  );
}

/** @param {Scene} scene */
function turnButtons({ position, selected, pressed, actions }) {
  const isGin = declarations(position, selected)[0]?.deadwood === 0;
  /**
   * Not `disabled`: it keeps its focus, and says why when it is pressed.
   * @param {string} key
   * @param {string | null} obstacle
   */
  const props = (key, obstacle) => ({
    key,
    class: `${key}${pressed === key ? " pressed" : ""}`,
    "aria-disabled": Boolean(obstacle),
    title: obstacle && spoken(obstacle),
  });
  return [
    button("Discard", actions?.discard, props("discard", discardObstacle(position, selected))),
    button(isGin ? "Gin" : "Knock", actions?.knock, props("knock", knockObstacle(position, selected))),
  ];
}
