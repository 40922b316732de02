// Prints, as JSON, the longest of each kind of text that the page puts on the table.

import { MESSAGES } from "../../frontend/src/data/messages.js";
import { shortName, tellNeed } from "../../frontend/src/features/friend/words.js";
import { modeName } from "../../frontend/src/model/words/labels.js";
import { tellChoice, tellMoves, tellNextStep } from "../../frontend/src/model/words/narration.js";
import { endingScene } from "../../frontend/src/table/ending-scene.js";
import { discard, draw, drawn, position } from "../frontend/support/positions.js";

const longest = (texts) => texts.toSorted((a, b) => b.length - a.length)[0];

const friend = {
  opponent_name: "Featherstonehaugh",
  phase: "draw",
  moves: [],
  hands: [],
  score: { you: 0, opponent: 0 },
};
const name = shortName(friend);
const turns = [2, 3, 30].flatMap((stock_count) => [[], [3], [0]].map((counts) => drawn(counts, { stock_count })));
const won = position({ hands: [{ number: 1, outcome: "knock", winner: "opponent", points: 100 }] });

console.log(
  JSON.stringify({
    notice: longest(Object.values(MESSAGES)),
    call: longest(["turn", "ready", "claim", "rematch"].map((needs_you) => `${tellNeed({ ...friend, needs_you })}.`)),
    mode: modeName({ mode: "numbered", number: 999_999 }),
    said: tellMoves([draw("opponent", "stock"), discard("opponent", "TH")], name),
    prompt: longest([
      tellNextStep(position({ stock_count: 3 }), name),
      ...turns.flatMap((turn) => [tellNextStep(turn, name), tellChoice(turn, "5C")]),
    ]),
    banner: endingScene(won, name, { beat: "match", laidOff: 0 }).ending.banner.title,
  }),
);
