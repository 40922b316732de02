import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { hasEnded } from "../../frontend/src/data/index.js";
import { rewound, whereabouts } from "../../frontend/src/model/position.js";
import {
  courseOf,
  decisionNear,
  errorsIn,
  expectedPoints,
  optionFor,
  optionPlayed,
  replayedPosition,
} from "../../frontend/src/model/study.js";
import { moveName } from "../../frontend/src/model/words/coach.js";
import { anyServer } from "./support/server.js";
import { NETWORK, Tab } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const PRACTICE = { opponent: "learner", mode: "practice" };
const DECK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const started = async (choice) => (await Tab.open(server)).start(choice);

const player = await started({ opponent: "careful", mode: "numbered", number: 7 });
const seen = [];
await player.playUntil((match) => {
  seen.push(match);
  return hasEnded(match);
});
const studies = [];
for (const { number } of player.match.hands) {
  studies.push({ review: (await player.review(number)).value, analysis: (await player.analysis(number)).value });
}

describe("over a whole match", () => {
  test("the tracker knows of the opponent's cards just what the server says is known", () => {
    const known = seen.map((match) => DECK.filter((card) => whereabouts(match, card) === "known").sort());
    assert.deepEqual(
      known,
      seen.map((match) => match.known_cards.toSorted()),
    );
    assert.ok(known.some((cards) => cards.length > 0));
  });

  test("the tracker doesn't run ahead of a turn that is still being shown", () => {
    const match = seen.find(({ phase, moves }) => phase === "draw" && moves.at(-2)?.source === "upcard");
    const { card } = match.moves.at(-2);
    const shown = [2, 1].map((behind) => whereabouts(rewound(match, match.moves.length - behind), card));
    assert.deepEqual(shown, ["discarded", "known"]);
  });

  test("Try again has a verdict for every legal move", () => {
    for (const decision of studies.flatMap(({ analysis }) => analysis.decisions)) {
      const { phase, discard_options, knock_options } = decision.position;
      const legal = [
        ...(phase === "draw" ? ["stock", "upcard"] : []).map((source) => ({ action: "draw", source })),
        ...discard_options.map(({ card }) => ({ action: "discard", card })),
        ...knock_options.map(({ discard, melds }) => ({ action: "knock", discard, melds })),
      ];
      assert.deepEqual(new Set(legal.map((action) => optionFor(decision, action))), new Set(decision.options));
    }
  });

  test("the chart ends at the hand's score, and each error's mark lies its loss below the point before it", () => {
    for (const study of studies) {
      const [values, course] = [expectedPoints(study), courseOf(study)];
      assert.equal(values.length, study.analysis.frames.length);
      assert.equal(values.at(-1), study.review.points * (study.review.winner === "opponent" ? -1 : 1));
      const falls = course.flatMap(({ x, y, error }, index) => (error ? [[x, y, course[index - 1].y]] : []));
      assert.deepEqual(
        falls,
        errorsIn(study).map(({ move_index, expected_points: best, loss }) => [move_index + 0.5, best - loss, best]),
      );
    }
    assert.ok(studies.flatMap(errorsIn).some(({ played }) => played.action === "draw"));
  });

  test("the move that was played is found among its options, and every step has a choice to open on the board", () => {
    for (const study of studies) {
      for (const decision of study.analysis.decisions) {
        assert.equal(optionPlayed(decision.options, decision.played).loss, decision.loss);
        assert.equal(decisionNear(study, decision.move_index), decision);
      }
      assert.ok(study.analysis.frames.every((_, step) => decisionNear(study, step)));
    }
  });

  test("a position to try again names none of the opponent's hidden cards", () => {
    for (const study of studies) {
      for (const { move_index: step, position } of study.analysis.decisions) {
        const shown = replayedPosition({ ...study, step, showsCards: true, attempt: { tried: null } });
        const text = JSON.stringify({ ...shown, knock_options: [] });
        const named = study.analysis.frames[step].opponent.cards.filter((card) => text.includes(`"${card}"`));
        assert.deepEqual(named.sort(), position.known_cards.toSorted());
      }
    }
  });
});

describe("a hint", () => {
  test("for a position that another device has left is refused, and the table catches up", async () => {
    const tab = await started(PRACTICE);
    const other = await tab.copy();
    const seen = tab.match;
    await other.playMoves(1);
    assert.equal((await tab.game.matches.hint(seen)).code, "stale_version");
    assert.deepEqual([tab.match.version, tab.match.assisted], [other.match.version, false]);
  });

  test("keeps its mark through export and import, whichever file comes first", async () => {
    const tab = await started(PRACTICE);
    const before = await tab.exported();
    await tab.hint();
    const hinted = await tab.exported();
    for (const files of [
      [before, hinted],
      [hinted, before],
    ]) {
      const other = await Tab.open(server, { network: NETWORK.down });
      for (const file of files) await other.import(file);
      assert.equal(other.game.saves.peek(tab.match.id).match.assisted, true);
    }
  });
});

test("a knock that melds every card is named as gin", () => {
  const melds = ["AS 2S 3S 4S", "6H 7H 8H", "9D TD JD"].map((meld) => meld.split(" "));
  const named = [melds, melds.slice(1)].map((melds) => moveName({ action: "knock", card: "5H", melds }));
  assert.deepEqual(named, ["Go gin, discarding 5♥", "Knock, discarding 5♥"]);
});
