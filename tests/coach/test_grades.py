"""Hints, grades and losses."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import Card, CardSet, Discard, Draw, Knock, Phase, Seat, Source, WrongPhase
from gin_rummy.coach import KINDS, Grade, Position, hint, rank
from gin_rummy.coach.analysis import grade_move
from gin_rummy.coach.grades import NOISE, grade_of
from tests.opponents.games import after_drawing
from tests.support.positions import dealt, positions, swap_unseen

GIN = "AC 2C 3C 5D 5H 5S 8H 9H TH JH"


def graded(match, move):
    return grade_move(match.view(), move, 0)


@settings(max_examples=40)
@given(match=positions, seed=st.integers(0, 2**32))
def test_swapping_unseen_cards_changes_no_hint_grade_or_loss(match, seed):
    rng = random.Random(seed)
    swapped, move = swap_unseen(match, match.turn, rng), rng.choice(match.view().legal_moves())
    assert hint(swapped.view()) == hint(match.view())
    assert graded(swapped, move) == graded(match, move)


@settings(max_examples=40)
@given(positions)
def test_following_the_first_hint_grades_as_best(match):
    hints = hint(match.view())
    decision = graded(match, hints[0].move)
    assert (decision.played.grade, decision.played.loss) == (Grade.BEST, 0)
    assert decision.options[: len(hints)] == hints


@settings(max_examples=40)
@given(match=positions, seed=st.integers(0, 2**32))
def test_every_legal_move_has_a_value_and_they_run_from_the_best(match, seed):
    view = match.view()
    move = random.Random(seed).choice(view.legal_moves())
    decision = graded(match, move)
    losses = [option.loss for option in decision.options]
    assert decision.played.move == move
    assert decision.played in decision.options
    assert len(losses) == (2 if view.phase is Phase.DRAW else len(view.discard_options()) + len(view.knock_options()))
    assert losses == sorted(losses)
    assert losses[0] == 0
    chances = [option.win_chance for option in decision.options]
    assert chances == pytest.approx(sorted(chances, reverse=True), abs=2e-4)
    for option in decision.options:
        assert option.kind in KINDS if option.grade.is_error else option.kind is None


@settings(max_examples=20)
@given(positions)
def test_earlier_hands_change_no_hint(match):
    view = match.view()
    assert hint(view._replace(results=())) == hint(view)


@pytest.mark.parametrize("card", ["KS", "JH", "5D"])
def test_throwing_away_gin_is_an_error(card):
    decision = graded(after_drawing(GIN, "KS"), Discard(Card(card)))
    assert decision.played.kind == "missed_gin"
    assert decision.played.loss >= NOISE
    assert "Throw K♠ and go gin" in decision.played.reason


def test_leaving_an_upcard_that_gives_gin_is_an_error():
    decision = graded(dealt("AC 2C 3C 5D 5H 5S 8H 9H TH KS", upcard="JH"), Draw(Source.STOCK))
    assert decision.played.kind == "missed_gin"
    assert decision.played.reason == "Take J♥: it makes the run 8♥ 9♥ 10♥ J♥ and gives you gin."


@pytest.mark.parametrize("card", ["8H", "9H", "TH", "5D", "5H", "5S"])
def test_breaking_a_meld_for_nothing_is_a_blunder(card):
    decision = graded(after_drawing("5D 5H 5S 8H 9H TH KS QC 7C 2D", "AS"), Discard(Card(card)))
    assert decision.played.grade is Grade.BLUNDER
    assert f"throwing {Card(card).label} would break the " in decision.played.reason


def test_a_long_run_declared_in_two_parts_is_the_same_choice():
    match = after_drawing("3D 4D 5D 6D 7D 8D QC QH QS 2C", "KS")
    whole, cut = (
        graded(match, Knock(Card("KS"), map(CardSet, melds))).played
        for melds in (["3D 4D 5D 6D 7D 8D", "QC QH QS"], ["3D 4D 5D", "6D 7D 8D", "QC QH QS"])
    )
    assert cut.move != whole.move
    assert cut._replace(move=whole.move) == whole


@settings(max_examples=40)
@given(positions, st.sampled_from([(0, 0), (99, 0), (0, 99), (90, 95)]), st.sampled_from(["learner", "careful", None]))
def test_a_grade_follows_from_the_loss_shown_at_any_score(match, score, opponent):
    view = match.view()._replace(score=score[0], other_score=score[1])
    options = rank(Position.of(view, opponent))
    assert [option.grade for option in options] == [grade_of(option.loss) for option in options]


@pytest.mark.parametrize("opponent", ["learner", "careful", "sharp", "master"])
def test_a_sliver_of_a_match_that_is_all_but_won_is_no_blunder(opponent):
    options = rank(Position.set_up("3D 4D 5D 6D 7D 8D QC QH QS 2C KS", "9H", score=(99, 0), opponent=opponent))
    slivers = [option for option in options if options[0].win_chance - option.win_chance < 0.01]
    assert len(slivers) > 1
    assert not any(option.grade is Grade.BLUNDER for option in slivers)


def test_a_difference_within_the_noise_is_no_error():
    assert [grade_of(loss).is_error for loss in (0, NOISE - 0.01, NOISE)] == [False, False, True]


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(WrongPhase):
        hint(dealt(GIN).view(Seat.SECOND))
