// The row under the hand: Sort, the deadwood count, Discard and Knock.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Scene } from "./scene.js"
 */
import { discardObstacle, knockObstacle } from "../model/obstacles.js";
import { deadwoodAfter, declarations } from "../model/position.js";
import { spoken } from "../model/words/cards.js";
import { Button, classes } from "../ui/controls.jsx";
import { Term } from "../ui/term.jsx";

/** @param {{scene: Scene, buttons: ComponentChildren}} props `buttons` take the place of Discard and Knock. */
export function Controls({ scene, buttons }) {
  const { actions, position, selected = null } = scene;
  const after = deadwoodAfter(position, selected);
  return (
    <div class="controls" inert={!actions && !buttons}>
      {(actions || !buttons) && (
        <Button class="sort" icon="sort" act={actions?.sort} data-repeats>
          Sort
        </Button>
      )}
      <p class="deadwood">
        <span class="label">
          <Term word="deadwood">Deadwood</Term>{" "}
        </span>
        <strong data-deadwood>{Number.isNaN(position.deadwood) ? "–" : position.deadwood}</strong>
        {after !== null && (
          <>
            <span class="arrow" aria-hidden="true">
              →
            </span>
            <span class="spoken">, after this discard </span>
            <strong class="after">{after}</strong>
          </>
        )}
      </p>
      {buttons || <TurnButtons scene={scene} />}
    </div>
  );
}

/** @param {{scene: Scene}} props */
function TurnButtons({ scene: { position, selected = null, pressed, actions } }) {
  const isGin = declarations(position, selected)[0]?.deadwood === 0;
  /**
   * Not `disabled`: it keeps its focus, and says why when it is pressed.
   * @param {"discard" | "knock"} move
   * @param {string | null} obstacle
   */
  const props = (move, obstacle) => ({
    act: () => actions?.[move](),
    class: classes(move, pressed === move && "pressed"),
    "aria-disabled": Boolean(obstacle),
    title: obstacle ? spoken(obstacle) : undefined,
  });
  return (
    <>
      <Button {...props("discard", discardObstacle(position, selected))}>Discard</Button>
      <Button {...props("knock", knockObstacle(position, selected))}>{isGin ? "Gin" : "Knock"}</Button>
    </>
  );
}
