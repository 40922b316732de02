// Cards laid out: one layout, both hands with the layoffs on their melds, and the sum that makes the points.

/** @import { Layout, Review } from "../model/types.js" */
import { useEffect, useRef } from "preact/hooks";
import { byRank } from "../model/arrangement.js";
import { cardName, meldKind } from "../model/words/cards.js";
import { seatName } from "../model/words/narration.js";
import { Card } from "../ui/cards.jsx";
import { Figure } from "../ui/figures.jsx";
import { glideFrom, glideMs } from "./motion.js";

const LAYOFF_MS = 650;

/**
 * @param {object} props
 * @param {Layout} props.layout
 * @param {Review["you"]["layoffs"]} [props.received] What the other side laid off on it.
 * @param {string[]} [props.given] What it laid off.
 * @param {boolean} [props.glides] It lies on the table, and its cards come and go as the others there do.
 */
export function CardLayout({ layout: { melds, deadwood_cards, deadwood }, received = [], given = [], glides }) {
  const meld = (/** @type {string[]} */ cards, /** @type {number} */ index) => {
    const laidOff = received.filter(({ onto }) => onto === index).map(({ card }) => card);
    const all = byRank([...cards, ...laidOff]);
    return <Group kind="meld" label={meldKind(cards)} cards={all} laidOff={laidOff} glides={glides} />;
  };
  return (
    <span class="layout">
      {melds.map(meld)}
      {given.length > 0 && (
        <Group kind="laid-off" label={glides ? "to lay off" : "laid off"} cards={given} glides={glides} />
      )}
      {deadwood_cards.length > 0 && (
        <Group kind="loose" label={`deadwood ${deadwood}`} cards={byRank(deadwood_cards)} glides={glides} />
      )}
    </span>
  );
}

/** @param {{kind: string, label: string, cards: string[], laidOff?: string[], glides?: boolean}} props */
function Group({ kind, label, cards, laidOff = [], glides }) {
  const names = cards.map((card) => cardName(card) + (laidOff.includes(card) ? " laid off" : ""));
  const motion = (/** @type {string} */ card) => glides && { "data-glide": card, "data-from": "fan" };
  return (
    <span class={`group ${kind}`}>
      <span class="card-row" role="img" aria-label={names.join(", ")}>
        {cards.map((card) => (
          <span
            key={card}
            class="place"
            data-shown={card}
            data-layoff={laidOff.includes(card) || undefined}
            {...motion(card)}
          >
            <Card card={card} />
          </span>
        ))}
      </span>
      <span class="group-label">{label}</span>
    </span>
  );
}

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
