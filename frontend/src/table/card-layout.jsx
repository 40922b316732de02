// One hand laid out in its melds and its deadwood.

/** @import { Layout, Review } from "../model/types.js" */
import { byRank } from "../model/arrangement.js";
import { cardName, meldKind } from "../model/words/cards.js";
import { Card } from "../ui/cards.jsx";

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
