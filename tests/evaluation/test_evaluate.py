"""What the evaluation promises its users, at any score and against anyone."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gin_rummy import Draw, HandResult, Outcome, Phase, Seat, Source, WrongPhase, apply
from gin_rummy.evaluation import OpponentKind, Stakes, evaluate, evaluate_all, win_chance_at
from gin_rummy.evaluation.batching import SMALL_BATCH
from gin_rummy.evaluation.model import WEIGHTS_PATH, Model, shipped_model
from gin_rummy.evaluation.stakes import ALL_POINTS, PLAIN_STAKES, RESULTS, certain_forecast, in_points, win_chances_at
from tests.opponents.games import after_drawing, after_idle_turns
from tests.support.positions import dealt, positions

SCORES = st.integers(0, 99)
KNOCKS_WITH_9 = "5C 6C 7C 8D 9D TD 3H 4H 5H 9S"


def figures(evaluation):
    return {candidate.move: (candidate.value, candidate.win_chance) for candidate in evaluation.candidates}


def undercut_chance(view, opponent):
    return min(each.undercut_chance for each in evaluate(view, Stakes.MATCH, opponent).candidates if each.knock)


@settings(max_examples=40)
@given(positions, SCORES, SCORES, st.sampled_from(OpponentKind))
def test_moves_run_from_the_best_chance_of_winning_the_match(match, score, other_score, opponent):
    view = match.view()._replace(score=score, other_score=other_score)
    candidates = evaluate(view, Stakes.MATCH, opponent).candidates
    values, chances = np.array([(each.value, each.win_chance) for each in candidates]).T
    assert (np.diff(values) <= 0).all()
    assert (np.diff(chances) <= 1e-6).all()
    assert 0 <= chances.min() <= chances.max() <= 1
    assert all((each.undercut_chance is None) == (each.knock is None) for each in candidates)


@settings(max_examples=40)
@given(positions, st.sampled_from(OpponentKind))
def test_the_endings_agree_with_the_forecast_and_the_beliefs_with_the_size_of_the_other_hand(match, opponent):
    view = match.view()
    evaluation = evaluate(view, Stakes.MATCH, opponent)
    for each in evaluation.candidates:
        endings = each.endings
        assert min(endings) >= 0
        assert (sum(endings), endings.undercut + endings.loss) == pytest.approx((1, each.risk), abs=1e-4)
        if each.knock:
            assert (endings.gin, endings.undercutting, endings.loss, endings.canceled) == (each.is_gin, 0, 0, 0)
    assert list(evaluation.beliefs) == list(view.unseen_cards)
    assert all(0 <= chance <= 1 for chance in evaluation.beliefs.values())
    assert sum(evaluation.beliefs.values()) == pytest.approx(10 - len(view.known_cards), abs=0.01)


@settings(max_examples=10)
@given(st.lists(positions, max_size=4), st.sampled_from(Stakes), st.sampled_from(OpponentKind))
def test_a_small_batch_gives_exactly_what_each_view_gives_alone(matches, stakes, opponent):
    views = [match.view() for match in matches]
    for view, batched in zip(views, evaluate_all(views, stakes, opponent), strict=True):
        assert figures(batched) == figures(evaluate(view, stakes, opponent))


def test_a_large_batch_differs_only_by_rounding():
    views = [after_drawing(KNOCKS_WITH_9, "KS").view(), dealt(KNOCKS_WITH_9).view()] * SMALL_BATCH
    for batched in evaluate_all(views, Stakes.MATCH, OpponentKind.SOUND)[-2:]:
        alone = figures(evaluate(batched.view, Stakes.MATCH, OpponentKind.SOUND))
        assert figures(batched) == {move: pytest.approx(pair, abs=0.01) for move, pair in alone.items()}


@settings(max_examples=15)
@given(positions.filter(lambda match: match.phase is Phase.DRAW))
@example(dealt(KNOCKS_WITH_9))
def test_a_draw_knows_the_moves_that_follow_the_upcard(match):
    taken = apply(match, Draw(Source.UPCARD))
    before, after = (evaluate(each.view(), Stakes.MATCH, OpponentKind.UNKNOWN) for each in (match, taken))
    assert [each[:3] for each in before.after_upcard] == [each[:3] for each in after.candidates]


@pytest.mark.parametrize("opponent", OpponentKind)
def test_only_an_unknown_opponent_is_judged_by_earlier_hands(opponent):
    view = after_drawing(KNOCKS_WITH_9, "KS").view()
    later = view._replace(results=(HandResult(1, Outcome.UNDERCUT, Seat.FIRST, Seat.SECOND, 26, 14),))
    is_alike = figures(evaluate(view, Stakes.MATCH, opponent)) == figures(evaluate(later, Stakes.MATCH, opponent))
    assert is_alike == (opponent is not OpponentKind.UNKNOWN)


def test_for_points_the_score_changes_no_value():
    view = after_drawing(KNOCKS_WITH_9, "KS").view()
    level, ahead = (
        evaluate(view._replace(score=score), Stakes.POINTS, OpponentKind.SOUND).candidates for score in (0, 97)
    )
    assert [each.value for each in ahead] == [each.value for each in level]
    assert [each.value for each in level] == pytest.approx([each.expected_points for each in level], abs=1e-3)


def test_the_knock_that_wins_the_match_is_best_and_all_but_certain_against_learner():
    view = after_drawing("AC AH AS 3D 4D 5D 5H 6H 7H 2H", "3C").view()._replace(score=98, other_score=99)
    best = evaluate(view, Stakes.MATCH, OpponentKind.LEARNER).best
    assert best.knock is not None
    assert best.win_chance > 0.98


def test_learner_who_knocks_at_once_is_never_sitting_on_a_low_hand():
    view = apply(after_idle_turns(dealt(KNOCKS_WITH_9), 16), Draw(Source.STOCK)).view()
    assert undercut_chance(view, OpponentKind.LEARNER) < undercut_chance(view, OpponentKind.MASTER) / 2


def test_a_weaker_opponent_is_likelier_to_be_beaten_and_a_finished_match_is_certain():
    learner, careful, sound = (win_chance_at(0, 0, OpponentKind(name)) for name in ("learner", "careful", "sound"))
    assert learner > careful > sound == pytest.approx(0.5)
    assert win_chance_at(0, 0, OpponentKind.MASTER) == pytest.approx(0.5, abs=0.05)
    assert (win_chance_at(112, 40, OpponentKind.MASTER), win_chance_at(40, 112, OpponentKind.LEARNER)) == (1, 0)


@pytest.mark.parametrize("opponent", OpponentKind)
def test_a_point_is_never_a_smaller_chance_than_at_the_start_of_a_match(opponent):
    scores, other_scores = np.divmod(np.arange(100 * 100), 100)
    equity, opponents = shipped_model().equity, np.full(len(scores), opponent.number)
    chances = win_chances_at(equity, opponents, scores, other_scores)
    points = in_points(chances, equity, opponents)
    assert (np.diff(points) >= -1e-4).all()
    assert not points[:, ALL_POINTS == 0].any()
    swings = (points[:, ALL_POINTS == 26] - points[:, ALL_POINTS == -26]).ravel()
    assert swings.max() == pytest.approx(52) == swings[0]
    chance_a_point = np.ptp(chances, axis=1) / np.ptp(points, axis=1)
    assert chance_a_point.min() == pytest.approx(chance_a_point[0], rel=1e-4)
    # At 99, every win is as good as any other.
    assert not np.ptp(points[scores == 99][:, ALL_POINTS > 0], axis=1).any()


def test_a_known_result_keeps_its_points_as_a_forecast():
    points = np.arange(RESULTS[0], RESULTS[-1] + 1)
    np.testing.assert_allclose(certain_forecast(points) @ PLAIN_STAKES, points, atol=1e-4)


def test_a_seat_that_is_not_to_move_is_refused():
    with pytest.raises(WrongPhase):
        evaluate(dealt(KNOCKS_WITH_9).view(Seat.SECOND), Stakes.MATCH, OpponentKind.SOUND)


def test_the_weights_are_small_enough_to_download_and_a_later_format_is_refused(tmp_path):
    assert WEIGHTS_PATH.stat().st_size < 2_000_000
    with np.load(WEIGHTS_PATH, allow_pickle=False) as arrays:
        np.savez(tmp_path / "later.npz", **{**arrays, "format": np.array(4)})
    with pytest.raises(ValueError, match="format 4"):
        Model.load(tmp_path / "later.npz")
