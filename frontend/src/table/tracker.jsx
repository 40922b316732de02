// The card tracker: where each of the 52 cards is, as far as the table tells.

/** @import { Position } from "../model/position.js" */
import { whereabouts } from "../model/position.js";
import { RANKS, rankLabel, suitName } from "../model/words/cards.js";
import { chips, Suit } from "../ui/cards.jsx";

/**
 * @param {object} props
 * @param {Pick<Position, "cards" | "discard_pile" | "moves">} props.position
 * @param {string} props.opponent
 * @param {string[]} [props.opponentCards] Those on show.
 * @param {string[]} [props.guessed] The discards that the coach made up.
 */
export function Tracker({ position, opponent, opponentCards, guessed = [] }) {
  const names = { held: "Yours", known: `${opponent}’s`, discarded: "Discarded", unseen: "Unseen" };
  const cell = (/** @type {string} */ card) => {
    const place = whereabouts(position, card, opponentCards);
    return (
      <td data-tracked={card}>
        <span class={`spot ${place}`} translate={false}>
          {rankLabel(card)}
        </span>
        <span class="spoken"> {names[place]}</span>
      </td>
    );
  };
  return (
    <div class="tracker">
      <table aria-label="Card tracker">
        <tbody>
          {[..."SHCD"].map((suit) => (
            <tr>
              <th scope="row">
                <Suit suit={suit} />
                <span class="spoken">{suitName(suit)}</span>
              </th>
              {[...RANKS].map((rank) => cell(rank + suit))}
            </tr>
          ))}
        </tbody>
      </table>
      <p aria-hidden="true">
        {Object.entries(names).map(([place, name]) => (
          <span>
            <span class={`spot ${place}`} />
            {name}
          </span>
        ))}
      </p>
      {guessed.length > 0 && <p class="guessed">{`The coach guessed ${guessed.length} of the discards`}</p>}
    </div>
  );
}

/**
 * For a position that the player hasn't lived through: the tracker, or where it has no room the discards in a line.
 * @param {Parameters<typeof Tracker>[0]} props
 */
export function SeenCards(props) {
  const { position, guessed = [] } = props;
  const known = position.discard_pile.filter((card) => !guessed.includes(card));
  const moved = new Set(position.moves.flatMap(({ card }) => card ?? []));
  const taken = [...moved].filter((card) => whereabouts(position, card) === "known");
  return (
    <>
      <Tracker {...props} />
      <p class="discards">
        {guessed.length > 0 && [<span class="caption">Guessed discards </span>, chips(guessed)]}
        {(known.length > 0 || !guessed.length) && [
          <span class="caption">{guessed.length ? " Others " : "Discards "}</span>,
          known.length ? chips(known) : "none",
        ]}
        {taken.length > 0 && [<span class="caption"> Taken </span>, chips(taken)]}
      </p>
    </>
  );
}
