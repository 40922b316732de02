import pytest

from gin_rummy import CardNotHeld, Discard, Draw, WrongPhase, coach
from gin_rummy.game import drills, study
from gin_rummy.game.drills import Drill
from gin_rummy.game.study import Error, Marks
from tests.game.table import DAY


def test_a_solved_drill_waits_three_times_as_long_each_time_and_a_missed_one_starts_again():
    drill, waits = Drill("id", "kind", "line", due_at=0), []
    for solved in (True, True, True, False, True):
        now = drill.due_at
        drill = drill.rescheduled(now, solved=solved)
        waits.append(drill.due_at - now)
    assert waits == [DAY, 3 * DAY, 9 * DAY, 60_000, DAY]
    assert drill.rescheduled(drill.due_at - 1, solved=True) == drill, "Solving it early earns no longer wait."


@pytest.mark.parametrize("day", [1, 360])
def test_a_days_position_has_a_clear_answer_that_solves_it(day):
    found = drills.daily(day)
    position = coach.Position.read(found.line)
    graded = [drills.attempt(position, option.move).played for option in found.options]
    assert 1 <= sum(not option.grade.is_error for option in graded) <= 3
    assert min(option.loss for option in graded if option.grade.is_error) >= 1.5
    assert found.line != drills.daily(day + 1).line


def test_an_illegal_attempt_is_refused_by_the_rules():
    position = coach.Position.read(drills.daily(1).line)
    with pytest.raises(WrongPhase):
        drills.attempt(position, Draw("stock"))
    with pytest.raises(CardNotHeld):
        drills.attempt(position, Discard(position.view.discard_pile[0]))


def test_points_lost_by_kind_add_up_to_the_whole():
    errors = [Error(0, "slight", "inaccuracy", 1), Error(2, "costly", "blunder", 6), Error(4, "slight", "mistake", 3)]
    hands = [Marks(1, 0, 10, 0, errors), Marks(2, 0, 0, 0, [])]
    assert (study.points_lost_a_hand(hands), list(study.lost_by_kind(hands).items())) == (
        5,
        [("costly", 3), ("slight", 2)],
    )


def test_a_trend_runs_from_the_oldest_hands_to_the_newest():
    newest_first = [Marks(1, played_at, 0, 0, []) for played_at in range(12, 0, -1)]
    assert [(len(run), run[0].played_at) for run in study.stretches(newest_first)] == [(2, 2), (5, 7), (5, 12)]
