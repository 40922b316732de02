"""What must hold of every opponent in the roster."""

import os
import random
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import Card, CardSet, Draw, Knock, Outcome, Phase, Seat, Source, apply, new_match, next_hand, opponent
from gin_rummy.engine.shuffle import numbered_seed, shuffled_deck
from gin_rummy.opponents.roster import PROFILES
from tests.opponents.games import after_drawing, decisions
from tests.support.positions import dealt, positions, swap_unseen

pytestmark = pytest.mark.parametrize("name", PROFILES)

GIN = "AC 2C 3C 5D 5H 5S 8H 9H TH JH"
CARD_LABEL = re.compile(r"(?:10|[A2-9JQK])[♣♦♥♠]")


@settings(max_examples=40)
@given(match=positions, seed=st.integers(0, 2**32))
def test_swapping_unseen_cards_changes_no_move_or_reason(name, match, seed):
    swapped = swap_unseen(match, match.turn, random.Random(seed))
    assert opponent(name)(swapped.view()) == opponent(name)(match.view())


@settings(max_examples=40)
@given(match=positions)
def test_the_move_is_legal_in_positions_that_it_did_not_bring_about(name, match):
    move = opponent(name)(match.view()).move
    assert move in match.view().legal_moves()


def test_gin_only_by_the_locked_upcard_gets_a_legal_move(name):
    match = apply(dealt(GIN, upcard="KS"), Draw(Source.UPCARD))
    move = opponent(name)(match.view()).move
    assert move.card is not Card("KS")
    assert Card("KS") in apply(match, move).hand.cards[Seat.FIRST]


@pytest.mark.parametrize("drawn", ["KS", "QH"], ids=["ten cards melded", "all eleven melded"])
def test_gin_is_declared(name, drawn):
    match = after_drawing(GIN, drawn)
    move = opponent(name)(match.view()).move
    assert isinstance(move, Knock)
    assert apply(match, move).results[-1].outcome is Outcome.GIN


def test_an_upcard_that_gives_gin_is_taken(name):
    match = dealt("AC 2C 3C 5D 5H 5S 8H 9H TH KS", upcard="JH")
    assert opponent(name)(match.view()).move == Draw(Source.UPCARD)


def test_a_reason_is_a_sentence_that_lists_the_cards_it_names(name):
    for _, (_, reason) in decisions(name, 8):
        assert re.fullmatch(r"[A-Z].{20,}\.", reason.text)
        assert re.fullmatch(r"[a-z_]+", reason.code)
        assert CardSet(CARD_LABEL.findall(reason.text)) == CardSet(reason.cards), reason.text


def test_a_reason_names_the_card_in_question(name):
    for view, (move, reason) in decisions(name, 8):
        assert (view.upcard if isinstance(move, Draw) else move.card) in reason.cards, reason.text


def test_a_choice_does_not_depend_on_those_made_before_it(name):
    for view, choice in reversed(decisions(name, 8)):
        assert opponent(name)(view) == choice


def test_another_process_makes_the_same_choices(name):
    script = f"from tests.opponents.games import decisions; print(ascii([c for _, c in decisions({name!r}, 8)]))"
    environment = {**os.environ, "PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert output.stdout.strip() == ascii([choice for _, choice in decisions(name, 8)])


def test_a_number_has_the_same_deals_whoever_plays_it(name):
    seed = numbered_seed(7)
    match = new_match(seed)
    for number in (1, 2):
        deck = shuffled_deck(seed, number)
        assert match.hand.cards == (CardSet(deck[:10]), CardSet(deck[10:20]))
        assert (*match.hand.discard_pile, *match.hand.stock) == deck[20:]
        while match.hand.phase is not Phase.HAND_OVER:
            match = apply(match, opponent(name)(match.view()).move)
        if number == 1:
            match = next_hand(match)


def test_the_shared_random_stream_is_left_alone(name):
    views = [view for view, _ in decisions(name, 8)[:20]]
    before = random.getstate()
    for view in views:
        opponent(name)(view)
    assert random.getstate() == before
