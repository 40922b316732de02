/**
 * @import { Order, Row } from "./order.js"
 * @import { SetUp } from "./set-up.js"
 */
import { cardName } from "../../model/words/cards.js";
import { Chip } from "../../ui/cards.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Leaf } from "../desk.jsx";

/** @param {{setUp: SetUp, order: Order}} props Who threw what, in order, with a way to change each row. */
export function OrderOfPlay({ setUp, order }) {
  return (
    <Leaf title="The order of play" class="order">
      <p class="note">
        A card put into the discards fills the first blank, or else goes last. Remove two in a row to drop a round.
      </p>
      <ol>
        {order.rows.map((row, index) => (
          <OrderRow setUp={setUp} row={row} index={index} isTheirs={order.isOfferedToYou(index)} />
        ))}
      </ol>
    </Leaf>
  );
}

/** @param {{setUp: SetUp, row: Row, index: number, isTheirs: boolean}} props */
function OrderRow({ setUp, row: { card, taken, isGuess }, index, isTheirs }) {
  const deed = index === 0 ? "First upcard" : `${isTheirs ? "They" : "You"} threw`;
  const [taker, name] = [isTheirs ? "You" : "They", card && cardName(card)];
  return (
    <li>
      <p>
        <span>{`${deed} `}</span>
        {card ? <Chip card={card} /> : <small>a card for the coach to guess</small>}
        {isGuess && <small> (guessed)</small>}
      </p>
      {card && (
        <>
          <Button
            class="taken"
            aria-pressed={taken}
            aria-label={`Taken? ${taker} took the ${name}`}
            act={() => setUp.reorder((order) => order.toggleTaken(index))}
          >
            {taken ? "Taken" : "Taken?"}
          </Button>
          <IconButton
            icon="back"
            class="earlier quiet"
            label={`Move the ${name} earlier`}
            aria-disabled={index === 0}
            act={() => index > 0 && setUp.reorder((order) => order.moveEarlier(index), `${name} is now card ${index}.`)}
          />
          <IconButton
            icon="close"
            class="quiet"
            label={`Remove the ${name}`}
            act={() => setUp.reorder((order) => order.clear(index), `${name} removed.`)}
          />
        </>
      )}
    </li>
  );
}
