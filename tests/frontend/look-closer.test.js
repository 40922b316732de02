import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Evidence } from "../../frontend/src/features/evidence/controller.js";
import { ReplayController } from "../../frontend/src/features/replay/controller.js";
import { handInMatch } from "../../frontend/src/features/replay/hand-in-match.js";
import { PlayOn } from "../../frontend/src/features/replay/play-on.js";
import { turnsSoFar } from "../../frontend/src/model/order-of-play.js";
import { anyServer } from "./support/server.js";
import { fakeShell } from "./support/shell.js";
import { Tab } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

// The second hand has a score behind it, and the opponent leads.
const player = await (await Tab.open(server)).start({ opponent: "careful", mode: "numbered", number: 7 });
await player.playUntil((match) => match.hands.length === 2);
const { game } = player;
const { id, hands } = game.snapshot.table.match;
const path = `/matches/${id}`;
const [review, analysis] = await Promise.all(
  ["review", "analysis"].map(async (part) => (await game.request("GET", `${path}/hands/2/${part}`)).value),
);
const study = { review, analysis };
const asked = [];
const request = (method, route, body) => asked.push(route) && game.request(method, route, body);
const shell = fakeShell({ game: { request }, settings: { speed: "fast" } });
const about = (await handInMatch({ game, router: {} }, path, 2)).value;

async function until(condition) {
  while (!condition()) await sleep(5);
}

describe("the evidence", () => {
  test("a replay has the score that its hand was played at", () => {
    assert.equal(about.score[hands[0].winner], hands[0].points);
    assert.ok(analysis.decisions[0].line.startsWith(`1-careful-${about.score.you}-${about.score.opponent}-`));
  });

  test("each turn names the upcard that was really there", () => {
    const turns = turnsSoFar({ moves: review.moves, discard_pile: analysis.frames.at(-1).discard_pile });
    assert.deepEqual(
      turns.map(({ upcard, discard }) => [upcard, discard.card]),
      turns.map((_, turn) => [0, 2].map((ahead) => analysis.frames[2 * turn + ahead].discard_pile.at(-1))),
    );
  });

  test("the real hand is shown only with the opponent's cards, and nothing gives Try again away", () => {
    const replay = new ReplayController(shell, study, about);
    const step = analysis.decisions[0].move_index;
    replay.goTo(step);
    assert.deepEqual(replay.subject.realHand, analysis.frames[step].opponent.cards);
    replay.toggleOpponentCards();
    assert.equal(replay.subject.realHand, undefined);
    replay.toggleOpponentCards();
    replay.tryAgain(step);
    assert.deepEqual([replay.subject.realHand, replay.subject.isUnsolved], [undefined, true]);
  });

  test("the coach is asked once, and only when its view is wanted", async () => {
    asked.length = 0;
    const evidence = new Evidence(shell, new ReplayController(shell, study, about).subject);
    evidence.show("play");
    assert.deepEqual(asked, []);
    for (const tab of ["hand", "endings"]) evidence.show(tab);
    await until(() => evidence.ranking);
    assert.deepEqual(asked, ["/tools/analysis"]);
  });
});

describe("playing on", () => {
  async function make(playing, { action, source, card, melds }) {
    await until(() => playing.line);
    if (action === "draw") playing.table.draw(source);
    else if (action === "discard") playing.table.discard(card);
    else playing.table.knock(card);
    shell.panels.top?.declaration.declare({ discard: card, melds });
    await until(() => !playing.isBusy);
  }

  test("the same moves end as the hand did, even against a friend's stand-in", async () => {
    const [from, ...later] = analysis.decisions.slice(-3);
    const friend = { ...about, computer: null, opponent: "Ann" };
    let hasEnded = false;
    const playing = new PlayOn(shell, study, friend, { from: from.move_index, onEnd: () => (hasEnded = true) });
    assert.match(playing.telling.prompt, /Master stands in for Ann/);
    for (const { played } of [from, ...later]) await make(playing, played);
    await until(() => hasEnded);
    assert.deepEqual([playing.review.points, playing.review.opponent], [review.points, review.opponent]);
    assert.equal(playing.departure, undefined);
  });

  test("another move is graded beside the real one, and can be taken back", async () => {
    const decision = analysis.decisions[1];
    const other = decision.options.find(({ move }) => move.action === "discard" && move.card !== decision.played.card);
    const playing = new PlayOn(shell, study, about, { from: decision.move_index, onEnd() {} });
    await make(playing, other.move);
    assert.equal(playing.position.discard_pile.at(-1), other.move.card);
    assert.deepEqual(playing.departure, { decision, tried: other });
    playing.table.draw("upcard");
    assert.equal(playing.isBusy, false, "a press only skips to an upcard that hasn't been seen");
    playing.startAgain();
    assert.deepEqual([playing.position.cards, playing.line], [decision.position.cards, decision.line]);
  });
});
