// A made-up hand in the API's shapes, for tests that need no server.

export const cards = (text) => text.split(" ");
export const draw = (seat, source, card = null) => ({ seat, action: "draw", source, card, melds: [] });
export const discard = (seat, card) => ({ seat, action: "discard", card, melds: [] });
export const knock = (seat, card, melds = []) => ({ seat, action: "knock", card, melds });

export const MELDS = [cards("7C 7H 7S"), cards("TC TD TS"), cards("AD 2D 3D")];
export const OWN_TURN = [draw("you", "stock", "5C"), discard("you", "5C")];

export function position(changes) {
  return {
    version: 1,
    phase: "draw",
    hand_number: 1,
    hands: [],
    score: { you: 0, opponent: 0 },
    winner: null,
    cards: [...MELDS.flat(), "3S"],
    melds: MELDS,
    deadwood_cards: ["3S"],
    deadwood: 3,
    discard_pile: ["KC"],
    stock_count: 31,
    locked_card: null,
    discard_options: [],
    knock_options: [],
    moves: [],
    ...changes,
  };
}

/** After a draw of 5C, which may be discarded with a knock of each of the `counts`. */
export function drawn(counts, changes) {
  return position({
    phase: "discard",
    cards: [...MELDS.flat(), "3S", "5C"],
    stock_count: 30,
    moves: OWN_TURN.slice(0, 1),
    discard_options: [
      { card: "5C", deadwood: counts[0] ?? 13 },
      { card: "7C", deadwood: 22 },
    ],
    knock_options: counts.map((deadwood, index) => ({ discard: "5C", deadwood, melds: MELDS.slice(index) })),
    ...changes,
  });
}
