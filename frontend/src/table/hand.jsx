// The player's cards. Each button is only as wide as the part of its card that shows, so targets never overlap.

/**
 * @import { Box, Bracket, Place } from "./geometry.js"
 * @import { Scene } from "./scene.js"
 */
import { useState } from "preact/hooks";
import { arranged, byRank, grouped, readArrangement } from "../model/arrangement.js";
import { openDraw } from "../model/position.js";
import { cardName, meldKind } from "../model/words/cards.js";
import { Card } from "../ui/cards.jsx";
import { classes, Icon } from "../ui/controls.jsx";
import { layOutHand } from "./geometry.js";

/** @param {{scene: Scene, box: Box | null, preview: string[] | null}} props */
export function Hand({ scene, box, preview }) {
  const [lastFocused, setLastFocused] = useState("");
  const layout = box && layOut(scene, box, preview);
  const places = layout?.places ?? [];
  const tabStop = (places.find(({ card }) => card === lastFocused) ?? places[0])?.card;
  return (
    // biome-ignore lint/a11y/useSemanticElements: the cards are no form
    <div
      class="hand"
      data-hand
      role="group"
      aria-label="Your hand"
      inert={!scene.actions}
      style={layout ? { "--card": `${layout.cardWidth}px` } : undefined}
    >
      {places.map((place) => (
        <HandCard
          key={place.card}
          scene={scene}
          place={place}
          lift={layout?.lift ?? 0}
          isTabStop={place.card === tabStop}
          onFocus={() => setLastFocused(place.card)}
        />
      ))}
      {layout?.brackets.map((bracket) => (
        <span
          class={classes("bracket", bracket.isRemainder && "remainder")}
          aria-hidden="true"
          style={boxStyle(bracket)}
        >
          {!bracket.isRemainder && (bracket.meld === scene.laidOff ? "laid off" : meldKind(bracket.meld))}
        </span>
      ))}
      {layout && received(scene, layout)}
    </div>
  );
}

/**
 * @param {Scene} scene
 * @param {Box} box
 * @param {string[] | null} preview
 */
function layOut({ position, arrangement = readArrangement(null), laidOff = [] }, box, preview) {
  const melds = laidOff.length ? [...position.melds, laidOff] : position.melds;
  const own = preview ? { hand: position.hand_number, order: preview } : arrangement.own;
  const order = arranged({ ...position, melds }, { ...arrangement, own });
  const mayRegroup = arrangement.sort === "melds" && own?.hand !== position.hand_number;
  return layOutHand(grouped(order, melds), box, mayRegroup);
}

/** @param {{scene: Scene, place: Place, lift: number, isTabStop: boolean, onFocus: () => void}} props */
function HandCard({ scene, place, lift, isTabStop, onFocus }) {
  const { position, selected, actions, laidOff, picked, pointed } = scene;
  const { card } = place;
  const isRaised = card === selected || Boolean(picked?.includes(card));
  const note = scene.notes?.[card];
  const meld = position.melds.find((cards) => cards.includes(card));
  const isLocked = card === position.locked_card;
  const isDrawn = card === openDraw(position, "you")?.card;
  const notes = [
    meld && `in a ${meldKind(meld)}`,
    laidOff?.includes(card) && "laid off",
    note,
    isDrawn && "just drawn",
    isLocked && "can’t be returned",
  ];
  return (
    <button
      type="button"
      class={classes("hand-card", pointed?.includes(card) && "pointed")}
      tabindex={isTabStop ? 0 : -1}
      style={boxStyle({ ...place, y: isRaised ? place.y - lift : place.y })}
      data-row={place.y}
      data-card={card}
      data-repeats={actions?.discardsOnSecondTap || undefined}
      data-home={Boolean(actions) && isTabStop && (position.phase === "discard" || Boolean(picked))}
      aria-label={[cardName(card), ...notes].filter(Boolean).join(", ")}
      aria-pressed={isRaised}
      onClick={() => actions?.select(card)}
      onFocus={onFocus}
    >
      <span class="place" data-glide={card} data-from="stock">
        <Card card={card}>
          {note && <span class="mark note-mark">{note}</span>}
          {isDrawn && !note && (
            <span class={classes("mark", !isLocked && "new")}>{isLocked && <Icon name="lock" />}</span>
          )}
        </Card>
      </span>
    </button>
  );
}

/**
 * The opponent's layoffs, lying on the player's melds, each at the end that it extends.
 * @param {Scene} scene
 * @param {ReturnType<typeof layOutHand>} layout
 */
function received({ ending }, { brackets, cardWidth }) {
  const review = ending?.review;
  const layoffs = review?.opponent.layoffs.slice(0, ending?.laidOff) ?? [];
  return layoffs.map(({ card, onto }) => {
    const bracket = brackets.find(
      ({ meld, isRemainder }) => !isRemainder && meld.includes(review?.you.melds[onto][0] ?? ""),
    );
    if (!bracket) return null;
    const fellows = review?.opponent.layoffs.filter((other) => other.onto === onto).map((other) => other.card) ?? [];
    const whole = byRank([...bracket.meld, ...fellows]);
    const width = cardWidth * 0.66;
    const x = bracket.x + ((bracket.width - width) * whole.indexOf(card)) / (whole.length - 1);
    const style = {
      "--card": `${width}px`,
      transform: `translate(${x}px, ${bracket.y}px) translateY(-103%)`,
    };
    return (
      <span key={card} class="place received" data-glide={card} data-from="fan" style={style}>
        <Card card={card} />
      </span>
    );
  });
}

/** @param {Place | Bracket} box */
function boxStyle({ x, y, width }) {
  return { transform: `translate(${x}px, ${y}px)`, width: `${width}px` };
}
