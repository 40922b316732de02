import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, mock, test } from "node:test";
import { PlayController } from "../../frontend/src/features/play/controller.js";
import { SEEING_MS } from "../../frontend/src/features/play/playback.js";
import { PACE_MS } from "../../frontend/src/model/settings.js";
import { cards, discard, draw, drawn, knock, MELDS, OWN_TURN, position } from "./support/positions.js";
import { fakeShell } from "./support/shell.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

/** In small steps, as one timer sets the next. */
function wait(ms) {
  for (let passed = 0; passed < ms; passed += 10) mock.timers.tick(10);
}

/** A seat at a match that the test moves on by hand. */
function sitAt(match, reviews = {}) {
  const shell = fakeShell();
  const sent = [];
  let seat = { key: "a", path: "/matches/a", opponent: "Careful", match, reviews, pending: null };
  let notify;
  const source = {
    current: () => seat,
    subscribe(listener) {
      notify = listener;
      return () => {};
    },
    async play(action) {
      sent.push(action);
      seat = { ...seat, pending: action };
      return { ok: true };
    },
  };
  const play = new PlayController(shell, source);
  const become = (next, key = seat.key) => {
    seat = { ...seat, key, pending: null, match: { ...next, version: seat.match.version + 1 } };
    notify();
  };
  return { shell, sent, play, source, become };
}

const THEIR_TURN = [draw("opponent", "stock"), discard("opponent", "9H")];
const ANSWERED = position({ moves: [...OWN_TURN, ...THEIR_TURN], discard_pile: cards("KC 5C 9H"), stock_count: 29 });
const upcard = (play) => play.position.discard_pile.at(-1);

function afterADiscard(answer = ANSWERED, reviews = {}) {
  const table = sitAt(drawn([]), reviews);
  table.become(answer);
  return table;
}

describe("while the opponent's turn is shown", () => {
  test("at no moment does a press take an upcard that hasn't been on show for long enough to see", () => {
    const outcomes = new Set();
    for (let ms = 0; ms < 3 * PACE_MS.normal; ms += 50) {
      const { play, sent } = afterADiscard();
      wait(ms);
      play.table.draw("upcard");
      assert.equal(sent.length, Number(ms >= 2 * PACE_MS.normal + SEEING_MS), `${ms} ms`);
      assert.equal(upcard(play), "9H");
      outcomes.add(sent.length);
      play.leave();
    }
    assert.equal(outcomes.size, 2);
  });

  test("a second press on the heels of one that caught up takes nothing either", () => {
    const { play, sent } = afterADiscard();
    play.table.draw("upcard");
    wait(100);
    play.table.draw("upcard");
    assert.deepEqual(sent, []);
    wait(SEEING_MS);
    play.table.draw("upcard");
    assert.deepEqual(sent, [{ action: "draw", source: "upcard" }]);
  });

  test("the same holds at the deal of a hand that the opponent leads", () => {
    const { play, sent, become } = sitAt(position({ phase: "hand_over", moves: OWN_TURN }));
    become(position({ hand_number: 2, moves: THEIR_TURN, discard_pile: cards("KC 9H"), stock_count: 30 }));
    assert.equal(upcard(play), "KC");
    play.table.draw("upcard");
    assert.deepEqual([sent, upcard(play)], [[], "9H"]);
  });

  test("the stock may be drawn from, once, unless that would unexpectedly be the last turn", () => {
    const { play, sent } = afterADiscard();
    play.table.draw("stock");
    play.table.draw("stock");
    assert.deepEqual(sent, [{ action: "draw", source: "stock" }]);

    const last = afterADiscard({ ...ANSWERED, stock_count: 3 });
    last.play.table.draw("stock");
    assert.deepEqual([last.sent, last.play.position.stock_count], [[], 3]);
  });
});

test("a reply closes the table's own question, and no other", () => {
  const { play, shell, become } = sitAt(drawn([0]));
  play.table.discard("7C");
  assert.equal(shell.panels.top.question.title, "Pass up gin?");
  become(ANSWERED);
  assert.equal(shell.panels.top, undefined);
  shell.ask({ title: "Restart this match?" });
  become(drawn([], { moves: [...ANSWERED.moves, OWN_TURN[0]] }));
  assert.equal(shell.panels.top.question.title, "Restart this match?");
});

test("a selection lasts through a move, but not into another match that holds the same card", () => {
  const { play, become } = sitAt(position());
  play.table.select("7C");
  become(drawn([]));
  assert.equal(play.table.selected, "7C");
  become(drawn([]), "b");
  assert.equal(play.table.selected, null);
});

describe("a hand's end", () => {
  const RESULT = { number: 1, outcome: "knock", winner: "opponent", points: 2 };
  const ENDED = position({
    phase: "hand_over",
    hands: [RESULT],
    score: { you: 0, opponent: 2 },
    moves: [...OWN_TURN, draw("opponent", "stock"), knock("opponent", "9H")],
    discard_pile: cards("KC 5C 9H"),
  });
  const REVIEW = {
    ...RESULT,
    knocker: "opponent",
    explanation: "The sum.",
    you: { melds: MELDS, deadwood_cards: [], deadwood: 0, layoffs: [{ card: "3S", onto: 0 }] },
    opponent: { cards: cards("4S 5S 6S"), melds: [cards("4S 5S 6S")], deadwood: 1, layoffs: [] },
  };

  function beats(play) {
    const seen = new Set();
    for (let ms = 0; ms < 15_000; ms += 100) {
      const { ending, position: shown } = play.scene();
      if (ending)
        seen.add([ending.banner.title, Boolean(ending.review), shown.cards.length, shown.score.opponent].join());
      wait(100);
    }
    return [...seen];
  }

  test("is called, turned up, laid off and scored in that order, told in full, and then reviewed", () => {
    const { play, shell } = afterADiscard(ENDED, { 1: REVIEW });
    assert.deepEqual(beats(play), [
      "Careful knocks,false,10,0",
      "Careful knocks,true,10,0",
      "Careful knocks,true,9,0",
      "Careful wins the hand,true,9,2",
    ]);
    assert.match(shell.heard, /knocked.*scored 2 points.*You laid off three of spades\. The sum\./);
    assert.deepEqual(
      shell.opened.map(([name, , hand]) => [name, hand]),
      [["review", 1]],
    );
  });

  test("has the player's layoff in the hand, unmarked and counted, until it lies on the meld, and never in both", () => {
    const { play } = afterADiscard(ENDED, { 1: REVIEW });
    const seen = new Set();
    for (let ms = 0; ms < 15_000; ms += 100, wait(100)) {
      const { ending, position: shown, laidOff = [] } = play.scene();
      if (ending) seen.add([ending.laidOff, shown.cards.includes("3S"), laidOff.length, shown.deadwood].join());
    }
    assert.deepEqual([...seen], ["0,true,0,3", "1,false,0,0"]);
  });

  test("reaches the score sheet when it reaches the scoreboard, and not before", () => {
    const { play } = afterADiscard(ENDED, { 1: REVIEW });
    const { record } = play;
    const seen = new Set();
    for (let ms = 0; ms < 15_000; ms += 100, wait(100))
      seen.add([play.scene().position.score.opponent, record.match.score.opponent, record.match.hands.length].join());
    assert.deepEqual([...seen], ["0,0,0", "2,2,1"]);
  });

  test("has a beat of its own for an undercut, gin, a won match and a canceled hand", () => {
    const last = (result, changes) =>
      beats(afterADiscard({ ...ENDED, hands: [{ ...RESULT, ...result }], ...changes }).play).at(-1);
    assert.match(last({ outcome: "undercut" }), /^Undercut!/);
    assert.match(last({ outcome: "gin" }), /^Gin!/);
    assert.match(last({}, { phase: "match_over", winner: "opponent" }), /^Careful wins the match/);
    assert.match(last({ outcome: "canceled", winner: null }), /^No score/);
  });

  test("isn't skipped into the next hand: each press shows more, and only the one after the result deals", () => {
    const { play, sent, shell } = afterADiscard(ENDED, { 1: REVIEW });
    play.nextHand();
    assert.ok(play.scene().ending);
    play.nextHand();
    assert.deepEqual([sent, play.scene().ending, shell.opened.length], [[], undefined, 1]);
    play.nextHand();
    assert.deepEqual(sent, [{ action: "next-hand" }]);
  });

  test("says why Next hand was refused, also from a review that was left for its replay and come back to", async () => {
    const { play, source, shell } = sitAt(ENDED, { 1: REVIEW });
    source.play = async () => ({ ok: false, code: "stale_version", message: "It had moved on." });
    const { record } = play;
    await record.onward(1).act();
    assert.deepEqual([play.table.remark, shell.reports], ["It had moved on.", []]);
    play.leave();
    await record.onward(1).act();
    assert.deepEqual(shell.reports, ["It had moved on."]);
  });

  test("leaves the layout that was declared on the table, with or without the review", () => {
    const declared = MELDS.slice(1);
    const match = { ...ENDED, moves: [OWN_TURN[0], knock("you", "5C", declared)] };
    const you = { melds: declared, deadwood_cards: cards("7C 7H 7S 3S"), deadwood: 24, layoffs: [] };
    assert.deepEqual(sitAt(match).play.position.melds, declared);
    const { melds, deadwood } = sitAt(match, { 1: { ...REVIEW, you } }).play.position;
    assert.deepEqual([melds, deadwood], [declared, 24]);
  });
});

describe("with a person in the other seat", () => {
  const theirs = (count) =>
    position({
      turn: count < 2 ? "opponent" : "you",
      phase: count === 1 ? "discard" : "draw",
      moves: ANSWERED.moves.slice(0, 2 + count),
      discard_pile: ANSWERED.discard_pile.slice(0, count < 2 ? 2 : 3),
    });

  test("each move is shown and told once, as it comes, and nothing can be played out of turn", () => {
    const { play, sent, shell, become } = afterADiscard(theirs(0));
    for (const [count, told] of [
      [1, "Careful drew from the stock."],
      [2, "Careful discarded nine of hearts. Draw from either pile."],
    ]) {
      wait(60_000);
      play.table.draw("stock");
      play.table.discard("7C");
      assert.deepEqual([sent, play.position.phase], [[], "waiting"]);
      become(theirs(count));
      assert.deepEqual([play.position.moves.length, shell.heard], [1 + count, told]);
      wait(10);
      assert.equal(play.position.moves.length, 2 + count);
    }
    wait(SEEING_MS);
    assert.equal(play.position.phase, "draw");
  });

  test("a change that moves no card leaves the selection alone and says nothing", () => {
    const { play, shell, become } = afterADiscard(theirs(0));
    play.table.select("7C");
    const { lines } = shell.speech;
    become(theirs(0));
    assert.deepEqual([play.table.selected, shell.speech.lines === lines], ["7C", true]);
  });
});
