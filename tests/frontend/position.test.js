import assert from "node:assert/strict";
import { test } from "node:test";
import { anticipated, rewound, whereabouts } from "../../frontend/src/model/position.js";
import { spoken } from "../../frontend/src/model/words/cards.js";
import { tellLatest, tellMoves } from "../../frontend/src/model/words/narration.js";

const KNOCKED = {
  phase: "match_over",
  hand_number: 2,
  hands: [
    { number: 1, outcome: "gin", winner: "opponent", points: 90 },
    { number: 2, outcome: "knock", winner: "opponent", points: 12 },
  ],
  score: { you: 0, opponent: 102 },
  winner: "opponent",
  discard_pile: ["2C", "KD"],
  stock_count: 30,
  moves: [
    { seat: "you", action: "draw", source: "stock", card: "TH" },
    { seat: "you", action: "discard", card: "TH" },
    { seat: "opponent", action: "draw", source: "upcard", card: "TH" },
    { seat: "opponent", action: "knock", card: "KD" },
  ],
};

test("the opponent's turn is taken back card by card, and its points with it", () => {
  assert.deepEqual(rewound(KNOCKED, 3).discard_pile, ["2C"]);
  const before = rewound(KNOCKED, 2);
  assert.deepEqual([before.discard_pile, before.stock_count], [["2C", "TH"], 30]);
  assert.deepEqual([before.phase, before.score.opponent, before.winner], ["waiting", 90, null]);
  assert.equal(rewound(KNOCKED, 4), KNOCKED);
});

test("a stock draw that is taken back returns to the stock", () => {
  const moves = KNOCKED.moves.with(2, { seat: "opponent", action: "draw", source: "stock", card: null });
  const before = rewound({ ...KNOCKED, moves }, 2);
  assert.deepEqual([before.discard_pile, before.stock_count], [["2C"], 31]);
});

test("the line keeps pace with the table, and tells no result early", () => {
  assert.deepEqual(
    [0, 2, 3, 4].map((count) => tellLatest(rewound(KNOCKED, count), "Careful")),
    [
      "Hand 2 is dealt.",
      "You drew 10♥ and discarded 10♥.",
      "Careful took 10♥.",
      "Careful scored 12 points for the knock.",
    ],
  );
});

test("moves are spoken with the cards' names", () => {
  const told = tellMoves(KNOCKED.moves.slice(2), "Careful");
  assert.equal(spoken(told), "Careful took ten of hearts and knocked, discarding king of diamonds.");
});

test("a discard on its way is shown on the pile, with the count that the server gave for it", () => {
  const position = {
    phase: "discard",
    cards: ["7C", "7D", "7H", "KD"],
    melds: [["7C", "7D", "7H"]],
    deadwood_cards: ["KD"],
    deadwood: 10,
    discard_pile: ["2C"],
    discard_options: [{ card: "7D", deadwood: 24 }],
    moves: [],
  };
  const { cards, melds, deadwood, discard_pile } = anticipated(position, { action: "discard", card: "7D" });
  assert.deepEqual([cards, melds, deadwood, discard_pile], [["7C", "7H", "KD"], [], 24, ["2C", "7D"]]);
  assert.equal(anticipated(position, { action: "draw", source: "stock" }), position);
});

test("the tracker calls no card unseen that lies face up", () => {
  const position = { cards: [], discard_pile: [], moves: [] };
  assert.deepEqual([whereabouts(position, "9H"), whereabouts(position, "9H", ["9H"])], ["unseen", "known"]);
});
