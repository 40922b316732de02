/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Subject } from "./controller.js"
 */
import { bySuit } from "../../model/arrangement.js";
import { cardName, RANKS, rankLabel, suitName } from "../../model/words/cards.js";
import { chance } from "../../model/words/study.js";
import { chips, Suit, withCards } from "../../ui/cards.jsx";
import { classes } from "../../ui/controls.jsx";

/** The chances at which a card's shade steps up. Steps keep its text readable, where a smooth scale wouldn't. */
const SHADES = [0.1, 0.2, 0.35, 0.55];

/** @param {Subject & {ranking: Schemas["PositionAnalysis"]}} props The deck, with each unseen card shaded by its chance. */
export function TheirHand({ ranking, opponent, realHand }) {
  return (
    <div class="their-hand">
      <p>{`The chance that ${opponent} holds each card that you haven’t seen.`}</p>
      <div class="beliefs">
        {[..."SHCD"].map((suit) => (
          <ul aria-label={suitName(suit)}>
            <li aria-hidden="true">
              <Suit suit={suit} />
            </li>
            {[...RANKS].map((rank) => (
              <Belief card={rank + suit} ranking={ranking} isReal={realHand?.includes(rank + suit)} />
            ))}
          </ul>
        ))}
      </div>
      <p class="key" aria-hidden="true">
        <span>
          <i class="belief held" /> Yours
        </span>
        <span>
          <i class="belief gone" /> Discarded
        </span>
        {realHand && (
          <span>
            <i class="belief real" /> Really theirs
          </span>
        )}
      </p>
      {realHand && <p class="real-hand">They really held {chips(bySuit(realHand))}</p>}
      <ul class="reasons">
        {ranking.belief_reasons.map((reason) => (
          <li>{withCards(reason)}</li>
        ))}
      </ul>
    </div>
  );
}

/** @param {{card: string, ranking: Schemas["PositionAnalysis"], isReal?: boolean}} props */
function Belief({ card, ranking: { table, beliefs }, isReal }) {
  const share = table.known_cards.includes(card) ? 1 : beliefs[card];
  const isSeen = share === undefined;
  const place = table.cards.includes(card) ? "held" : "gone";
  const told = isSeen ? { held: "yours", gone: "discarded" }[place] : chance(share);
  return (
    <li
      class={classes("belief", isSeen && place, isReal && "real")}
      data-belief={card}
      data-shade={isSeen ? undefined : SHADES.filter((step) => share >= step).length}
    >
      <b aria-hidden="true" translate={false}>
        {rankLabel(card)}
      </b>
      {!isSeen && <span aria-hidden="true">{told}</span>}
      <span class="spoken">{`${cardName(card)}: ${told}${isReal ? ", really theirs" : ""}`}</span>
    </li>
  );
}
