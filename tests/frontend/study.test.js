import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { BoardController } from "../../frontend/src/features/board/controller.js";
import { addressOf, SetUp } from "../../frontend/src/features/board/set-up.js";
import { Round } from "../../frontend/src/features/drills/controller.js";
import { planRound } from "../../frontend/src/features/drills/mixing.js";
import { DrillQueue } from "../../frontend/src/features/drills/queue.js";
import { Findings } from "../../frontend/src/features/findings.js";
import { GamesController } from "../../frontend/src/features/games/controller.js";
import { isTodaysPositionDone, readLessons } from "../../frontend/src/features/lessons.js";
import { ReplayController } from "../../frontend/src/features/replay/controller.js";
import { resume } from "../../frontend/src/features/resume.js";
import { markedMatch } from "../../frontend/src/features/score-sheet/controller.js";
import { isError } from "../../frontend/src/model/study.js";
import { RANKS } from "../../frontend/src/model/words/cards.js";
import {
  chance,
  resultName,
  rivalName,
  shareLine,
  tellPointsLost,
  tellWhen,
} from "../../frontend/src/model/words/study.js";
import { anyServer } from "./support/server.js";
import { fakeShell } from "./support/shell.js";
import { NETWORK, nextAction, Tab, until } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const HAND = "♣A23 ♦25 ♥589T ♠5K";
const router = { go() {}, rewrite: (address) => Object.assign(router, { address }) };
const shellOf = ({ game }) => fakeShell({ game, router });

/** A hand in which the first two discards are the worst. */
async function playCarelessly(tab) {
  if (tab.match.phase === "hand_over") await tab.play({ action: "next-hand" });
  while (["draw", "discard"].includes(tab.match.phase)) {
    const worst = tab.match.discard_options.toSorted((a, b) => b.deadwood - a.deadwood)[0];
    const isCareless = worst && tab.match.moves.length < 8;
    await tab.play(isCareless ? { action: "discard", card: worst.card } : nextAction(tab.match));
  }
}

const player = await (await Tab.open(server)).start({ opponent: "learner", mode: "numbered", number: 7 });
const shell = shellOf(player);
await playCarelessly(player);
await playCarelessly(player);

describe("My games", () => {
  test("lists this browser's saves with no connection, filtered as the server would", async () => {
    const tab = await (await Tab.open(server)).start({ opponent: "learner", mode: "practice" });
    await tab.start({ opponent: "careful", mode: "ranked" });
    await tab.game.matches.invite();
    await tab.game.matches.command((await tab.game.matches.invite()).value, "cancel");
    await tab.reconnect();
    tab.network = NETWORK.down;
    const games = new GamesController(shellOf(tab));
    const shown = () => games.rows.items.map(({ opponent, result }) => `${opponent} ${result}`);
    games.arrive(new URLSearchParams());
    assert.deepEqual(shown(), ["careful live", "learner live"]);
    games.filter("mode", "practice");
    assert.deepEqual(shown(), ["learner live"]);
    games.listing.stop();
  });

  test("shows a match at once, and its points lost when its hands have been analysed", async () => {
    const history = new GamesController(shell);
    history.arrive(new URLSearchParams("mode=numbered&result=nonsense&constructor=x"));
    await until(() => history.listing.value);
    assert.deepEqual([history.listing.value.items[0].points_lost, history.listing.progress.pending], [null, 2]);
    await until(() => history.listing.value.items[0].points_lost > 0);
    assert.deepEqual([history.listing.progress, `${history.filters}`], [{ done: 2, pending: 0 }, "mode=numbered"]);

    history.filter("opponent", "master");
    await until(() => history.listing.value);
    assert.deepEqual([history.listing.value.items, router.address], [[], "/games?mode=numbered&opponent=master"]);
  });

  test("lists a match against a friend under their name, and Resume leads to its table", async () => {
    const [host, guest] = [await Tab.open(server), await Tab.open(server)];
    await guest.game.player.rename("Gus");
    const { id, invite } = (await host.game.request("POST", "/friend-matches")).value;
    await guest.game.request("POST", `/invites/${invite}/accept`);
    await host.start({ opponent: "learner", mode: "practice" });
    const history = new GamesController(shellOf(host));
    history.arrive(new URLSearchParams("opponent=friend"));
    await until(() => history.listing.value);
    const { items } = history.listing.value;
    assert.deepEqual(
      items.map((match) => [rivalName([], match), resultName(match)]),
      [["Gus", "Your turn"]],
    );
    await resume({ router: { go: router.rewrite } }, items[0]);
    assert.equal(router.address, `/friend/${id}`);
  });

  test("shows a match that another device begins while it is open", async () => {
    const tab = await (await Tab.open(server)).start({ opponent: "learner", mode: "practice" });
    const history = new GamesController(shellOf(tab));
    history.arrive(new URLSearchParams());
    await until(() => history.listing.value);
    const { id } = await tab.ask("POST", "/matches", { opponent: "careful" });
    await until(() => history.listing.value.items[0].id === id);
  });

  test("pages on, and keeps its rows for Back", async () => {
    const tab = await Tab.open(server);
    for (let number = 1; number <= 22; number += 1)
      await tab.game.request("POST", "/matches", { opponent: "learner", mode: "numbered", number });
    const history = new GamesController(shellOf(tab));
    history.arrive(new URLSearchParams());
    await until(() => history.listing.value?.hasMore);
    history.showMore();
    await until(() => !history.listing.value.hasMore);
    history.open(history.listing.value.items[21].id);
    history.arrive(new URLSearchParams());
    assert.deepEqual(
      history.listing.value.items.map(({ number }) => number),
      Array.from({ length: 22 }, (_, index) => 22 - index),
    );
  });

  test("a score sheet is only its own player's", async () => {
    const [own, other] = [shell, shellOf(await Tab.open(server))].map((each) => markedMatch(each, player.match.id));
    await until(() => own.value?.sheet.hands_analysed === 2 && other.failure);
    assert.deepEqual([own.value.record.title, other.failure.code], ["Match 7 against Learner", "not_found"]);
  });

  test("catching up ends if a round gets nowhere", async () => {
    let rounds = 0;
    const request = async () => ({ ok: true, value: { analysed: 0, pending: ++rounds } });
    const findings = new Findings(
      shellOf({ game: { request, snapshot: { saves: [] }, subscribe: () => () => {} } }),
      async () => ({ ok: true }),
      () => ({ pending: 1 }),
    );
    await until(() => rounds > 0 && findings.progress.pending === 0);
    assert.equal(rounds, 1);
  });
});

test("a replay opens on the board, but not while an answer is sought or a contest is live", async () => {
  const study = {
    review: (await player.review(1)).value,
    analysis: (await player.analysis(1)).value,
  };
  const [open, contested] = [false, true].map(
    (isContested) => new ReplayController(shell, study, { opponent: "", score: { you: 0, opponent: 0 }, isContested }),
  );
  const [first, second] = study.analysis.decisions;
  assert.deepEqual([open.boardLine, contested.boardLine], [first.line, undefined]);
  open.goTo(second.move_index);
  assert.equal(open.boardLine, second.line);
  open.tryAgain(second.move_index);
  assert.equal(open.boardLine, undefined);
});

describe("a drill", () => {
  const make = ({ table }, { move: { action, source, card } }) => (source ? table.draw(source) : table[action](card));
  const ranked = async ({ position }) =>
    (await player.game.request("POST", "/tools/analysis", { position })).value.options;
  const today = async () =>
    (await player.game.request("POST", "/tools/puzzle", { answer: "other_card", seed: "1" })).value;

  test("comes in a round that no blind habit solves more than 65% of", async () => {
    const queue = new DrillQueue(shell, { isToday: false, kind: null });
    await until(() => queue.round);
    const { problems } = queue.round;
    const sound = await Promise.all(problems.map(async (each) => (await ranked(each)).filter((one) => !isError(one))));
    assert.ok(problems.some(({ id }) => id));
    for (const [source, knocks] of ["stock", "upcard"].flatMap((pile) => [true, false].map((is) => [pile, is]))) {
      const solved = problems.filter(({ table }, at) => {
        const order = ({ card, deadwood }) => 13 * deadwood - RANKS.indexOf(card[0]);
        const [highest] = table.discard_options.toSorted((a, b) => order(a) - order(b));
        return sound[at].some(({ move }) => {
          if (table.knock_options.length) return (move.action === "knock") === knocks;
          return highest ? move.card === highest.card : move.source === source;
        });
      });
      assert.ok(solved.length <= 0.65 * problems.length, `${source}, ${knocks}: ${solved.length}`);
    }
  });

  test("is mixed with the other answer, whatever the player's errors were", () => {
    const [draw, knock, discard] = [
      ["draw", []],
      ["discard", [{}]],
      ["discard", []],
    ].map(([phase, knock_options]) => (...answers) => ({
      table: { phase, knock_options },
      answers,
      opponent: "learner",
    }));
    const sorts = [
      draw("stock"),
      draw("upcard"),
      knock("play_on"),
      knock("knock", "play_on"),
      discard("highest"),
      discard("other_card"),
    ];
    for (const [first, second] of sorts.flatMap((one) => sorts.map((other) => [one, other])))
      for (let count = 1; count <= 20; count += 1) {
        const { own, wanted } = planRound(Array.from({ length: count }, (_, at) => (at % 3 ? first : second)));
        const answers = [...own.map((drill) => drill.answers), ...wanted.map(({ answer }) => [answer])];
        assert.ok(own.length >= Math.min(count, 2) && answers.length <= 10);
        for (const habit of ["stock", "upcard"].flatMap((pile) =>
          ["knock", "play_on"].map((end) => [pile, end, "highest"]),
        ))
          assert.ok(
            answers.filter((sound) => habit.some((one) => sound.includes(one))).length <= 0.65 * answers.length,
          );
      }
    assert.deepEqual(planRound([discard("other_card")]).wanted, []);
    const { own, wanted } = planRound(Array(20).fill(knock("play_on")));
    assert.deepEqual([own.length, wanted], [6, Array(4).fill({ answer: "knock", opponent: "learner" })]);
  });

  test("that falls due while the screen is open begins a round", async ({ mock }) => {
    const drill = {
      ...(await today()),
      id: "1",
      answers: [],
      due: false,
      due_at: new Date(Date.now() + 9000).toISOString(),
    };
    const request = async () => ({ ok: true, value: { items: [{ ...drill }], pending: 0 } });
    const game = { request, snapshot: { saves: [], online: true, opponents: [] }, subscribe: () => () => {} };
    mock.timers.enable({ apis: ["setTimeout"] });
    const queue = new DrillQueue(shellOf({ game }), { isToday: false, kind: null });
    await nextTurn();
    assert.equal(queue.round, null);
    drill.due = true;
    mock.timers.tick(9000);
    await nextTurn();
    assert.equal(queue.round.problem.id, "1");
  });

  test("that is today's position is then done, on the player's other devices too", async () => {
    const other = await player.copy();
    const queue = new DrillQueue(shell, { isToday: true, kind: null });
    await until(() => queue.round);
    const isDoneThere = () => readLessons(other.game).then(() => isTodaysPositionDone(other.game));
    assert.equal(await isDoneThere(), false);
    queue.round.showAnswer();
    await until(isDoneThere);
  });

  test("that is given up on counts as missed", async () => {
    const round = new Round(shell, (await player.game.request("GET", "/players/me/drills")).value.items);
    round.showAnswer();
    await until(() => round.isSettled);
    const { verdict, telling } = round;
    assert.deepEqual([verdict.solved, tellWhen(verdict.due_at)], [false, "in a minute"]);
    assert.match(telling.said, /^The answer/);
  });

  test("counts the first try alone, and holds the answer back until it is found", async () => {
    const round = new Round(shell, [await today()]);
    const options = await ranked(round.problem);
    const wrong = options.find((option) => isError(option) && option.move.action !== "knock");
    make(round, wrong);
    make(round, options[0]);
    await until(() => round.verdict);
    assert.match(round.telling.prompt, /^There is better/);
    make(round, options[0]);
    assert.deepEqual([round.isSettled, round.verdict.solved, round.telling.prompt], [true, false, wrong.reason]);
  });

  test("that the server no longer has is judged all the same", async () => {
    const round = new Round(shell, [{ ...(await today()), id: "0".repeat(24) }]);
    make(round, (await ranked(round.problem))[0]);
    await until(() => round.verdict);
    assert.deepEqual([round.verdict.solved, round.verdict.due_at], [true, undefined]);
  });
});

describe("the board", () => {
  async function asked(text, prepare) {
    const setUp = new SetUp(shell, (ranking, guessed) => Object.assign(setUp, { ranking, guessed }));
    setUp.type(text);
    prepare?.(setUp);
    await setUp.rank();
    return setUp;
  }

  test("a tapped card is in one place at most", () => {
    const setUp = new SetUp(shell, () => {});
    for (const card of ["AS", "2S", "3S", "2S"]) setUp.tap(card);
    setUp.choose("discard_pile");
    for (const card of ["KD", "AS"]) setUp.tap(card);
    assert.deepEqual(setUp.placed, { cards: ["3S"], discard_pile: ["KD", "AS"], opponent_pickups: [] });
  });

  test("keeps a pasted pile's order, and reads back its own link as a message would mangle it", async () => {
    const { ranking } = await asked(HAND, (setUp) => {
      setUp.choose("discard_pile");
      setUp.type("Q♣, 4♠, K♦");
      setUp.change({ theirs: " 40 ", opponent: "careful" });
    });
    assert.deepEqual([ranking.table.discard_pile, ranking.score], [["QC", "4S", "KD"], { you: 0, opponent: 40 }]);
    const wrapped = ranking.position.replace("AC", "%0AAC").toLowerCase();
    for (const text of [`See http://example.test/#/board/${wrapped}.`, `"${ranking.position}"`]) {
      const again = await asked(text);
      assert.deepEqual([again.ranking.options, again.placed.cards], [ranking.options, ranking.table.cards]);
    }
  });

  for (const [text, cause, details] of [
    ["KS 11D", /^'11D' is not a card/],
    ["7H 7H", /7♥|7H/],
    [", ,", /no card in that text/],
    ["1-careful-0-0-AC2C", /cut short/],
    ["KS ".repeat(400), /The limit is 800/],
    [HAND, /^Your score must be a whole number/, { you: "ten" }],
    [HAND, /^Their score must be a whole number under 100/, { theirs: "120" }],
    ["KS QS", /this one has 2/],
  ]) {
    test(`names the cause, and keeps what was entered: ${cause}`, async () => {
      const setUp = await asked(text, (each) => each.change(details ?? {}));
      assert.match(setUp.message, cause);
      assert.ok(setUp.typed.cards === text || setUp.placed.cards.includes("KS"));
    });
  }

  test("says which discards it made up, also when it comes by its link, and Edit still marks them", async () => {
    const own = await asked(HAND, (setUp) => {
      setUp.choose("discard_pile");
      setUp.tap("KD");
      setUp.change({ stock: "26" });
    });
    const address = addressOf(own.ranking, own.guessed);
    own.load(own.ranking, own.guessed);
    const linked = await asked(`(http://example.test/#${address}).`);
    const counted = await asked(`http://example.test/#/board/${own.ranking.position}?assumed=4`);
    for (const { ranking, guessed, order } of [own, linked, counted]) {
      const board = new BoardController(shell, ranking, guessed);
      assert.deepEqual([...board.guessed, "KD"], own.ranking.table.discard_pile);
      assert.equal(board.guessed.length, 4);
      assert.equal(board.assumptions.filter((sentence) => /a guess|of little use/.test(sentence)).length, 1);
      assert.deepEqual(
        order.rows.map(({ isGuess }) => isGuess),
        [true, true, true, true, false],
      );
    }
  });

  const WITH_PICKUPS = "1-master-66-80-7CQC7D8D9DQD9HJHQHKHQS-QHUJSJCTCTDU8S7CU6H9HU4HUQSUTDJDKC6D5DU8DU-16D2";
  /** The position of a line, after Edit, some changes and Rank. */
  async function edited(line, change) {
    const setUp = await asked(line);
    setUp.choose("discard_pile");
    change?.(setUp);
    await setUp.rank();
    assert.equal(setUp.message, null);
    return setUp;
  }
  const playIn = ({ ranking }) => ranking.position.split("-")[5];

  test("Edit and Rank give the same position, whatever the order of play", async () => {
    const drills = (await shell.game.request("GET", "/players/me/drills")).value.items;
    for (const line of [WITH_PICKUPS, ...drills.map(({ position }) => position)]) {
      assert.equal((await edited(line)).ranking.position, line);
    }
  });

  test("a discard that is replaced, added or dropped leaves every other with its seat", async () => {
    const play = WITH_PICKUPS.split("-")[5];
    const tapped = (...cards) => edited(WITH_PICKUPS, (setUp) => cards.forEach(setUp.tap, setUp));
    assert.equal(playIn(await tapped("KC", "2S")), play.replace("KC", "2S"));
    assert.equal(playIn(await tapped("JD", "KC")), play.replace("JDKC", ""));
    assert.equal(playIn(await tapped("2S", "3S")), `${play}2S3SS`);
    const one = await tapped("2S");
    assert.equal(playIn(one), `${play}${one.guessed}2SS`);
  });

  test("a card can be marked as taken or moved earlier, and an order can be made from loose cards", async () => {
    const setUp = await asked(HAND, (each) => {
      each.choose("discard_pile");
      each.type("Q♣ 4♠ K♦");
    });
    await setUp.showOrder();
    setUp.reorder((order) => order.moveEarlier(1));
    setUp.reorder((order) => order.toggleTaken(1));
    await setUp.rank();
    assert.deepEqual([playIn(setUp), setUp.ranking.table.known_cards], ["4SQCUKDS", ["QC"]]);
  });

  test("keeps what was entered with no connection", async () => {
    player.network = NETWORK.down;
    const setUp = await asked(HAND);
    await player.reconnect();
    assert.deepEqual([setUp.message.includes("needs a connection"), setUp.typed.cards], [true, HAND]);
  });

  test("a press shows that card's verdict, and plays nothing", async () => {
    const { ranking } = await asked(HAND, (setUp) => setUp.change({ taken: "5S" }));
    const board = new BoardController(shell, ranking, []);
    board.ask("2C");
    assert.deepEqual([board.shown.move.card, isError(board.shown), board.position.cards.length], ["2C", true, 11]);
    board.ask("5S");
    assert.match(board.table.remark, /You just took 5♠/);
  });
});

test("figures are put in words that don't overstate them", () => {
  assert.deepEqual(
    [0, 0.001, 0.5, 0.999, 1].map((share) => chance(share)),
    ["0%", "<1%", "50%", ">99%", "100%"],
  );
  assert.equal(
    tellPointsLost({ points_lost: 6.24, hands: 40, outdated: 1 }),
    "The coach estimates that errors cost you 6.2 points a hand, over your last 40, with 1 hand as an earlier coach graded them.",
  );
  const match = {
    opponent: "careful",
    number: 7,
    score: { you: 104, opponent: 62 },
    hands_played: 7,
    points_lost: 4.24,
  };
  assert.equal(
    shareLine([], { ...match, assisted: true }, "https://example.test"),
    "Gin Rummy, Match 7 against Careful: won 104–62 in 7 hands, 4.2 points lost a hand, with help. https://example.test/?match=7&opponent=careful",
  );
});
