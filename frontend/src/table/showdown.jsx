// Both hands with the layoffs on their melds, and the sum that makes the points.

/** @import { Review } from "../model/types.js" */
import "./showdown.css";
import { useEffect, useRef } from "preact/hooks";
import { seatName } from "../model/words/narration.js";
import { Figure } from "../ui/figures.jsx";
import { CardLayout } from "./card-layout.jsx";
import { glideFrom, glideMs } from "./motion.js";

const LAYOFF_MS = 650;

/** @param {{review: Review, opponent: string, onLayoff?: () => void}} props */
export function Showdown({ review, opponent, onLayoff }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    if (element.current && glideMs()) layOff(element.current, onLayoff);
  }, [review.number]);
  /**
   * @param {"you" | "opponent"} seat
   * @param {"you" | "opponent"} other
   */
  const side = (seat, other) => (
    <div class="side">
      <h3>
        {seatName(seat, opponent)}
        {seat === review.knocker && (review.outcome === "gin" ? " went gin" : " knocked")}{" "}
        <small>deadwood {review[seat].deadwood}</small>
      </h3>
      <CardLayout
        layout={review[seat]}
        received={review[other].layoffs}
        given={review[seat].layoffs.map(({ card }) => card)}
      />
    </div>
  );
  return (
    <div class="showdown" ref={element}>
      {side("opponent", "you")}
      {side("you", "opponent")}
    </div>
  );
}

/**
 * Moves each layoff, in the order it was laid, from the defender's cards onto its meld.
 * @param {HTMLElement} showdown
 * @param {(() => void) | undefined} onLayoff
 */
function layOff(showdown, onLayoff) {
  const sources = /** @type {NodeListOf<HTMLElement>} */ (showdown.querySelectorAll(".laid-off .place"));
  for (const [index, source] of sources.entries()) {
    const place = showdown.querySelector(`[data-layoff][data-shown="${source.dataset.shown}"]`);
    if (!(place instanceof HTMLElement)) continue;
    const glide = glideFrom(place, source, { duration: LAYOFF_MS, delay: LAYOFF_MS * (0.5 + index) });
    glide.onfinish = () => place.isConnected && onLayoff?.();
  }
}

/** @param {{review: Review, opponent: string}} props */
export function Sum({ review: { winner, outcome, points, you, opponent: theirs }, opponent }) {
  if (!winner) return null;
  const mine = { value: you.deadwood, label: "Your deadwood" };
  const other = { value: theirs.deadwood, label: `${opponent}’s deadwood` };
  const [won, lost] = winner === "you" ? [mine, other] : [other, mine];
  const bonus = points - (lost.value - won.value);
  const sign = (/** @type {string} */ text) => <span class="sign">{text}</span>;
  return (
    <div class="sum">
      <Figure {...lost} />
      {outcome !== "gin" && [sign("−"), <Figure {...won} />]}
      {bonus > 0 && [sign("+"), <Figure value={bonus} label={outcome === "gin" ? "Gin bonus" : "Undercut bonus"} />]}
      {sign("=")}
      <Figure value={points} label={`Points to ${winner === "you" ? "you" : opponent}`} />
    </div>
  );
}
