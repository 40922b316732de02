from collections import Counter

import pytest

from gin_rummy import Phase, apply, new_match, next_hand, opponent
from gin_rummy.arena import table
from gin_rummy.arena.contest import run_contest
from gin_rummy.arena.errors import ArenaError
from gin_rummy.arena.sparring import baseline

BOTS = "tests.arena.bots"


def without_times(tally):
    return tally.pairs, tally.hands, [(side.points, side.hands_won, side.turn_times.total()) for side in tally.sides]


def finished_match(seed, bots):
    match = new_match(seed)
    while match.winner is None:
        match = next_hand(match) if match.phase is Phase.HAND_OVER else apply(match, bots[match.turn](match.view()))
    return match


def test_a_pair_is_one_seed_from_both_seats():
    def learner(view):
        return opponent("learner")(view).move

    leading = finished_match("arena-5-0", (learner, baseline))
    following = finished_match("arena-5-0", (baseline, learner))
    tally = run_contest(("learner", "baseline"), pairs=1, seed=5)

    assert tally.pairs == {(leading.winner == 0) + (following.winner == 1): 1}
    assert tally.hands == len(leading.results) + len(following.results)
    assert tally.sides[0].points == leading.score[0] + following.score[1]
    assert tally.sides[1].points == leading.score[1] + following.score[0]
    won = [
        result for seat, match in enumerate((leading, following)) for result in match.results if result.winner == seat
    ]
    assert tally.sides[0].hands_won == Counter(result.outcome for result in won)
    turns = sum(result.turns for result in leading.results + following.results)
    assert sum(side.turn_times.total() for side in tally.sides) == turns


def test_a_side_splits_every_pair_with_itself():
    assert run_contest(("baseline", "baseline"), pairs=4).pairs == {1: 4}


def test_results_depend_on_the_seed_but_not_on_the_jobs():
    names = (f"{BOTS}:Moody", f"{BOTS}:needs_one_blas_thread")
    shared_out = without_times(run_contest(names, pairs=5, seed=1, jobs=2))
    assert without_times(run_contest(names, pairs=5, seed=1, jobs=1)) == shared_out
    assert without_times(run_contest(names, pairs=5, seed=2, jobs=1)) != shared_out


def test_progress_counts_every_match():
    played = []
    run_contest(("baseline", "baseline"), pairs=3, on_matches_played=played.append)
    assert played == [2, 2, 2]


def test_a_turns_time_is_both_moves_and_goes_to_the_side_that_spent_it():
    thinker, _ = run_contest((f"{BOTS}:burns_a_millisecond_a_move", f"{BOTS}:never_knocks"), pairs=1).sides
    assert min(thinker.turn_times) >= 1999


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        ("throws_the_upcard", r"made an illegal move, discard (..): \1 is not in the hand\."),
        ("knocks_with_nothing", r"made an illegal move, knock with discard .. and melds \[\]: These melds leave \d+"),
        ("answers_with_a_card", r"returned Card\('..'\), which is no "),
        ("answers_nothing", "returned None, which is no "),
        ("divides_by_zero", r"raised ZeroDivisionError: division by zero \(.*bots\.py, line \d+\)"),
        ("exits", "raised SystemExit"),
    ],
)
def test_a_bots_fault_is_reported_with_its_position(bot, fault):
    with pytest.raises(ArenaError, match=f"^{BOTS}:{bot} {fault}") as raised:
        run_contest((f"{BOTS}:{bot}", "baseline"), pairs=1, seed=3)
    position = dict(line.strip().split(": ") for line in str(raised.value).splitlines()[1:])
    view = new_match("arena-3-0").view()
    assert position["match"].startswith("arena-3-0, hand 1, first seat")
    assert set(position["cards"].split()) >= set(map(str, view.cards))
    assert position["pile"] == str(view.upcard)


def test_a_fault_in_a_worker_is_the_one_that_a_single_job_meets():
    messages = []
    for jobs in (1, 2):
        with pytest.raises(ArenaError, match="illegal move") as raised:
            run_contest(("baseline", f"{BOTS}:throws_the_upcard"), pairs=20, jobs=jobs)
        messages.append(str(raised.value))
    assert messages[0] == messages[1]


def test_a_dead_worker_is_reported():
    with pytest.raises(ArenaError, match="worker process died"):
        run_contest((f"{BOTS}:crashes", "baseline"), pairs=2, jobs=2)


def test_a_match_that_cannot_end_is_stopped(monkeypatch):
    monkeypatch.setattr(table, "MOST_CANCELED_IN_A_ROW", 5)
    with pytest.raises(ArenaError, match="Neither side knocked in 5 hands in a row"):
        run_contest((f"{BOTS}:never_knocks",) * 2, pairs=1)
