/**
 * @import { Shell } from "../shell.js"
 * @import { SetUp, Zone } from "./set-up.js"
 */
import { useState } from "preact/hooks";
import { bySuit } from "../../model/arrangement.js";
import { cardName, RANKS, rankLabel, written } from "../../model/words/cards.js";
import { capitalised } from "../../model/words/labels.js";
import { chips, Suit } from "../../ui/cards.jsx";
import { Button, Choices, classes, Form } from "../../ui/controls.jsx";
import { Select } from "../../ui/select.jsx";
import { Desk, Leaf } from "../desk.jsx";
import { OrderOfPlay } from "./order-view.jsx";
import { ZONES } from "./set-up.js";

const DECK = [..."SHCD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @type {Record<Zone, {tab: string, advice: string}>} */
const ZONE_WORDS = {
  cards: { tab: "Hand", advice: "Ten cards to ask about the draw, or eleven for the discard." },
  discard_pile: { tab: "Discards", advice: "Oldest first. The last is the upcard." },
  opponent_pickups: { tab: "Pickups", advice: "Cards that your opponent took from the pile and still holds." },
};

/** @param {{shell: Shell, setUp: SetUp}} props */
export function SetUpScreen({ shell, setUp }) {
  const { zone, placed, order } = setUp;
  const places = /** @type {Zone[]} */ (Object.keys(ZONES)).filter((each) => !order || each !== "opponent_pickups");
  const zones = places.map((value) => ({
    value,
    label: <span>{`${ZONE_WORDS[value].tab} ${setUp.cardsIn(value).length || ""}`.trim()}</span>,
  }));
  const buttons = [
    <Button act={() => setUp.clear()}>Clear</Button>,
    <Button class="primary" act={() => setUp.rank()} aria-disabled={setUp.isAsking}>
      Rank the moves
    </Button>,
  ];
  return (
    <Desk shell={shell} title="The board" look="set-up" message={setUp.message} buttons={buttons}>
      <Leaf>
        <Choices
          name="zones"
          legend="Put cards into"
          look="segments"
          options={zones}
          chosen={zone}
          choose={(value) => setUp.choose(value)}
        />
        <p class="placed">
          {setUp.cardsIn(zone).length ? (
            chips(zone === "cards" ? bySuit(placed.cards) : setUp.cardsIn(zone))
          ) : (
            <small>{ZONE_WORDS[zone].advice}</small>
          )}
        </p>
        <Form class="field" submit={() => setUp.enter()}>
          <label class="field-label" for="board-text">
            {`Type or paste ${zone === "cards" ? "a hand or a link" : ZONES[zone]}`}
          </label>
          <input
            class="field-input"
            id="board-text"
            value={setUp.typed[zone]}
            onInput={({ currentTarget }) => setUp.type(currentTarget.value)}
            placeholder="KS 10D 8H, or ♠A23 ♥KQ"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
          />
          <Button type="submit">Add</Button>
        </Form>
        <Deck setUp={setUp} />
      </Leaf>
      {order && <OrderOfPlay setUp={setUp} order={order} />}
      <Details shell={shell} setUp={setUp} />
    </Desk>
  );
}

/** @param {{setUp: SetUp}} props One stop for Tab, and arrows within it. */
function Deck({ setUp }) {
  const [stop, setStop] = useState(DECK[0]);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const deck = /** @type {HTMLElement} */ (event.currentTarget);
    /** @type {HTMLElement | undefined} */ (deck.children[DECK.indexOf(stop) + step])?.focus();
  };
  return (
    <div class="deck" role="toolbar" aria-label="The deck" onKeyDown={onKeyDown}>
      {DECK.map((card) => {
        const zone = setUp.zoneOf(card);
        return (
          <button
            type="button"
            class={classes(zone, zone === "cards" && "on-ivory")}
            data-pick={card}
            tabindex={card === stop ? 0 : -1}
            aria-label={capitalised(cardName(card)) + (zone ? `, in ${ZONES[zone]}` : "")}
            aria-pressed={zone === setUp.zone}
            onFocus={() => setStop(card)}
            onClick={() => setUp.tap(card)}
          >
            <span translate={false}>{rankLabel(card)}</span>
            <Suit suit={card[1]} />
          </button>
        );
      })}
    </div>
  );
}

/** @param {{shell: Shell, setUp: SetUp}} props */
function Details({ shell, setUp }) {
  const { details, placed, order } = setUp;
  /** @type {(name: "you" | "theirs" | "stock", label: string, blank: string) => import("preact").JSX.Element} */
  const count = (name, label, blank) => (
    <label class="count">
      <span class="field-label">{label}</span>
      <input
        class="field-input"
        inputmode="numeric"
        autocomplete="off"
        placeholder={blank}
        value={details[name]}
        onInput={({ currentTarget }) => setUp.change({ [name]: currentTarget.value })}
      />
    </label>
  );
  /** @type {[string, string][]} */
  const rivals = shell.game.snapshot.opponents.map(({ id, name }) => [id, name]);
  /** @type {[string, string][]} */
  const upcards = bySuit(placed.cards).map((card) => [card, `Took ${written(card)} from the pile`]);
  return (
    <Leaf title="If you know it" class="known">
      {count("you", "Your score", "0")}
      {count("theirs", "Their score", "0")}
      {!order && count("stock", "Cards in the stock", "The rest")}
      <Select
        id="board-opponent"
        label="Opponent"
        options={[["", "A sound player"], ...rivals]}
        chosen={details.opponent}
        choose={(opponent) => setUp.change({ opponent })}
      />
      {!order && placed.cards.length === 11 && (
        <Select
          id="board-taken"
          label="Your draw"
          options={[["", "From the stock"], ...upcards]}
          chosen={setUp.taken}
          choose={(taken) => setUp.change({ taken })}
        />
      )}
      {!order && <Button act={() => setUp.showOrder()}>Edit the order of play</Button>}
      <p class="note">The coach fills in whatever you leave out, and says what it assumed.</p>
    </Leaf>
  );
}
