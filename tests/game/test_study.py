from collections import Counter

import pytest

from gin_rummy import CardNotHeld, Discard, Draw, WrongPhase, coach
from gin_rummy.coach.grades import grade_of
from gin_rummy.game import drills, puzzles, study
from gin_rummy.game.drills import Drill
from gin_rummy.game.study import Error, Marks
from tests.game.table import DAY

HOUR = DAY // 24


def test_a_solved_drill_waits_three_times_as_long_each_time_and_a_missed_one_starts_again():
    drill, waits = Drill("id", "kind", "line", due_at=0), []
    for solved in (True, True, True, False, True):
        now = drill.due_at
        drill = drill.rescheduled(now, solved=solved)
        waits.append(drill.due_at - now)
    assert waits == [DAY, 3 * DAY, 9 * DAY, 60_000, DAY]
    assert drill.rescheduled(drill.due_at - 1, solved=True) == drill, "Solving it early earns no longer wait."


@pytest.mark.parametrize("offset", [-480, 0, 345])
def test_a_drill_solved_at_any_hour_of_the_players_day_is_back_as_the_next_begins(offset):
    midnight = 100 * DAY - offset * 60_000
    drill = Drill("id", "kind", "line", due_at=0)
    solved = [drill.rescheduled(midnight + hour * HOUR, solved=True, utc_offset_minutes=offset) for hour in (5, 22, 25)]
    assert {each.due_at for each in solved} == {midnight + DAY + 4 * HOUR}
    again = solved[0].rescheduled(midnight + DAY + 8 * HOUR, solved=True, utc_offset_minutes=offset)
    assert again.due_at == midnight + 4 * DAY + 4 * HOUR


def test_a_blunder_makes_a_drill_however_near_the_other_moves_are_and_a_mistake_only_if_none_is():
    decision = coach.grade_move(coach.Position.set_up("♣A23 ♦25 ♥589T ♠5K").view, Discard("KS"), 0)

    def makes_a_drill(*losses):
        options = [decision.best._replace(loss=loss, grade=grade_of(loss)) for loss in (0, *losses)]
        return drills.makes_a_drill(decision._replace(options=options, played=options[-1]))

    assert [makes_a_drill(1.2, 9), makes_a_drill(0.1, 0.2, 0.3, 9), makes_a_drill(1.6, 3)] == [True] * 3
    assert [makes_a_drill(1.2, 3), makes_a_drill(0.1, 0.2, 0.3, 3), makes_a_drill(2)] == [False] * 3


@pytest.mark.parametrize(
    ("cards", "discard", "answer"),
    [
        ("♣A23 ♦25 ♥589T ♠5K", "KS", "play_on"),
        ("♣A23 ♦29 ♥89TQ ♠5K", "KS", "highest"),
        ("♣A23 ♦29 ♥89TQ ♠5K", "QH", "other_card"),
        ("♣A23 ♦29 ♥5JQK ♠57", "9D", "highest"),
        ("♣A23 ♦29 ♥5JQK ♠57", "KH", "other_card"),
    ],
)
def test_a_discard_is_sorted_by_what_it_takes_to_find(cards, discard, answer):
    assert puzzles.answer_of(coach.Position.set_up(cards).view, Discard(discard)) == answer


@pytest.mark.parametrize("answer", puzzles.Answer)
def test_a_position_is_found_that_only_the_wanted_answer_solves(answer):
    position = puzzles.find("test", answer, "careful")
    graded = [drills.attempt(position, option.move).played for option in coach.rank(position)]
    sound = [option.move for option in graded if not option.grade.is_error]
    assert [puzzles.answer_of(position.view, move) for move in sound] in ([answer], [answer] * 2, [answer] * 3)
    assert min(option.loss for option in graded if option.grade.is_error) >= 1.5


def test_the_days_positions_vary_in_their_answer_and_their_score():
    days = [puzzles.daily(day) for day in range(360, 380)]
    answers = Counter(puzzles.answer_of(day.view, coach.rank(day)[0].move) for day in days)
    assert len(answers) >= 5
    assert max(answers.values()) <= len(days) / 2
    assert len({(day.view.score, day.view.other_score) for day in days}) > len(days) / 2


def test_an_illegal_attempt_is_refused_by_the_rules():
    position = coach.Position.set_up("♣A23 ♦25 ♥589T ♠5K")
    with pytest.raises(WrongPhase):
        drills.attempt(position, Draw("stock"))
    with pytest.raises(CardNotHeld):
        drills.attempt(position, Discard("KD"))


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
