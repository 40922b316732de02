/** @import { Subject } from "./controller.js" */
import { firstUpcard, turnsSoFar } from "../../model/order-of-play.js";
import { seatName } from "../../model/words/narration.js";
import { Chip } from "../../ui/cards.jsx";

/** @param {Subject} subject Who took, passed and threw what, a turn to a row. */
export function PlaySoFar({ position, opponent, guessed = [] }) {
  const turns = turnsSoFar(position);
  const card = (/** @type {string} */ code) => [
    <Chip card={code} />,
    guessed.includes(code) && <small> (guessed)</small>,
  ];
  if (turns.length === 0)
    return <p class="empty">Nobody has played yet. The upcard is {card(firstUpcard(position))}</p>;
  return (
    <table class="play-so-far" aria-label="The play so far, oldest first">
      <thead>
        <tr>
          <th scope="col">Turn</th>
          <th scope="col">Upcard</th>
          <th scope="col">Discard</th>
        </tr>
      </thead>
      <tbody>
        {turns.map(({ seat, upcard, took, discard }) => (
          <tr data-seat={seat}>
            <th scope="row">{seatName(seat, opponent)}</th>
            <td class={took ? "took" : "passed"}>
              {took ? <strong>took </strong> : <span>passed </span>}
              {card(upcard)}
            </td>
            <td>
              {discard?.card ? (
                [<span>{discard.action === "knock" ? "knocked on " : "threw "}</span>, card(discard.card)]
              ) : (
                <small>to come</small>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
