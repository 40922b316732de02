// A hand's end on the felt: what is called out, and the opponent's cards laid down in the middle.

/**
 * @import { Review } from "../model/types.js"
 * @import { Ending } from "./scene.js"
 */
import { Suit } from "../ui/cards.jsx";
import { classes } from "../ui/controls.jsx";
import { CardLayout } from "./card-layout.jsx";

const SPARKS = 16;

/** @param {Ending["banner"]} banner The live region has said it already. */
export function Banner({ title, line, mood, isGreat }) {
  return (
    <div class={classes("banner", mood, isGreat && "great")} aria-hidden="true">
      {isGreat &&
        mood === "won" &&
        Array.from({ length: SPARKS }, (_, index) => (
          <i style={{ "--turn": `${index / SPARKS}turn`, "--reach": 1 + (index % 3) * 0.3 }}>
            <Suit suit={"SHCD"[index % 4]} />
          </i>
        ))}
      <strong style={{ "--letters": title.length }}>{title}</strong>
      <span>{line}</span>
    </div>
  );
}

/** @param {{review: Review, laidOff: number}} props */
export function Spread({ review: { you, opponent }, laidOff }) {
  const waiting = opponent.layoffs.slice(laidOff).map(({ card }) => card);
  // The most that it will hold, so that its cards keep one size throughout.
  const groups = opponent.melds.length + Number(opponent.layoffs.length > 0) + Number(opponent.deadwood > 0);
  const cards = [...opponent.melds.flat(), ...opponent.deadwood_cards, ...opponent.layoffs, ...you.layoffs].length;
  return (
    <div class="spread" style={{ "--groups": groups, "--cards": cards }}>
      <CardLayout layout={opponent} received={you.layoffs.slice(0, laidOff)} given={waiting} glides />
    </div>
  );
}
