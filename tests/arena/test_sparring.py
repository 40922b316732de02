"""Each sparring partner plays as its description says."""

import pytest
from hypothesis import given, settings

from gin_rummy import Card, Discard, Draw, Knock, Phase, Source, apply, deadwood
from gin_rummy.arena.sparring import baseline, gin_only, patient
from tests.opponents.games import after_drawing, after_idle_turns
from tests.support.positions import dealt, positions

STOCK, UPCARD = Draw(Source.STOCK), Draw(Source.UPCARD)
NINE_DEADWOOD = "AC 2C 3C 5D 5H 5S 8H 9H TH 9S"


@settings(max_examples=50)
@given(positions)
def test_their_moves_are_legal(match):
    view = match.view()
    assert {partner(view) for partner in (baseline, patient, gin_only)} <= set(view.legal_moves())


@pytest.mark.parametrize("partner", [baseline, patient, gin_only])
def test_they_take_an_upcard_that_melds_and_leave_one_that_only_pairs(partner):
    cards = "AC 2C 3C 5D 5H 8H 9H KS QD 7S"
    assert partner(dealt(cards, upcard="5S").view()) == UPCARD
    assert partner(dealt(cards, upcard="KD").view()) == STOCK


@settings(max_examples=50)
@given(positions)
def test_baseline_leaves_the_least_deadwood_and_knocks_when_it_can(match):
    view = (apply(match, STOCK) if match.phase is Phase.DRAW else match).view()
    move, least = baseline(view), min(view.discard_options().values())
    assert deadwood(view.cards - move.card) == least
    assert isinstance(move, Knock) == (least <= 10)


@pytest.mark.parametrize("partner", [patient, gin_only])
def test_looking_ahead_keeps_a_high_card_with_good_prospects(partner):
    view = after_drawing("AC 2C 3C 4D 5D 6D TH JH 2H AS", "9S").view()
    assert partner(view) == Discard(Card("9S"))


@pytest.mark.parametrize("seat", [0, 1])
def test_patient_knocks_through_its_sixth_turn_from_either_seat(seat):
    other = "AD 3D 7D 9D JD KD 2H 4H 6C 8C"
    match = dealt(*((other, NINE_DEADWOOD) if seat == 1 else (NINE_DEADWOOD, other)), upcard="4C", stock="KC KH KS")

    def on_turn(turn):
        return patient(apply(after_idle_turns(match, 2 * (turn - 1) + seat), STOCK).view())

    assert isinstance(on_turn(6), Knock)
    assert isinstance(on_turn(7), Discard)


def test_gin_only_knocks_with_gin_and_nothing_less():
    assert isinstance(gin_only(after_drawing(NINE_DEADWOOD, "AS").view()), Discard)
    assert isinstance(gin_only(after_drawing(NINE_DEADWOOD, "JH").view()), Knock)
