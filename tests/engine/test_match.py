import copy
import hashlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import (
    DECK,
    Card,
    CardNotHeld,
    CardSet,
    Discard,
    Draw,
    IllegalMove,
    InvalidMeld,
    Knock,
    Outcome,
    Phase,
    Seat,
    Source,
    TooMuchDeadwood,
    UpcardReturned,
    WrongPhase,
    apply,
    new_match,
    next_hand,
)
from tests.support.positions import dealt, plausible_move, positions

STOCK, UPCARD = Draw(Source.STOCK), Draw(Source.UPCARD)
NEAR_GIN = "AC 2C 3C 5D 5H 5S 8H 9H TH 2D"
MELDS = ["AC 2C 3C", "5D 5H 5S", "8H 9H TH"]


def knock(card, *melds):
    return Knock(Card(card), map(CardSet, melds))


def draw_and_throw(match):
    drawn = match.hand.stock[0]
    return apply(apply(match, STOCK), Discard(drawn))


def test_the_deal_follows_from_the_seed():
    deck = sorted(DECK, key=lambda card: hashlib.sha256(f"match-7:1:{card}".encode()).hexdigest())
    hand = new_match("match-7").hand
    assert hand.cards == (CardSet(deck[:10]), CardSet(deck[10:20]))
    assert (hand.discard_pile, hand.stock) == ((deck[20],), tuple(deck[21:]))


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (STOCK, WrongPhase),
        (Discard(Card("KD")), CardNotHeld),
        (Discard(Card("KS")), UpcardReturned),
        (knock("KS", *MELDS), UpcardReturned),
        (knock("KS", "JD QD KD"), CardNotHeld),
        (knock("KS", "AC 2C 2D"), UpcardReturned),
        (knock("2D", "AC 2C 5D"), InvalidMeld),
        (knock("AC", *MELDS), InvalidMeld),
        (knock("2D", *MELDS[1:]), TooMuchDeadwood),
    ],
)
def test_a_move_is_refused_for_its_first_fault(move, error):
    with pytest.raises(error):
        apply(apply(dealt(NEAR_GIN, upcard="KS"), UPCARD), move)


def test_a_turn_starts_with_a_draw():
    match = dealt(NEAR_GIN)
    for move in (Discard(Card("2D")), knock("KD")):
        with pytest.raises(WrongPhase):
            apply(match, move)
    with pytest.raises(WrongPhase):
        next_hand(match)


def test_ten_deadwood_may_knock_and_eleven_may_not():
    ten = apply(apply(dealt(NEAR_GIN, stock="KS"), STOCK), knock("2D", *MELDS))
    assert ten.hand.showdown.knocker.deadwood == 10
    with pytest.raises(TooMuchDeadwood, match="11"):
        apply(apply(dealt("AC 2C 3C 5D 5H 5S 5C AD AH 9S", stock="KS"), STOCK), knock("KS", MELDS[0], "5D 5H 5S 5C"))


def test_gin_may_be_passed_up():
    match = apply(apply(dealt(NEAR_GIN, stock="JH"), STOCK), Discard(Card("2D")))
    assert (match.phase, match.turn) == (Phase.DRAW, Seat.SECOND)


def test_a_match_ending_undercut_goes_to_the_defender():
    match = dealt(NEAR_GIN, "6C 7C 8C 6D 7D 8D JS QS KS AH", stock="KD", score=(99, 90))
    match = apply(apply(match, STOCK), knock("KD", *MELDS))
    assert match.results[-1].outcome is Outcome.UNDERCUT
    assert (match.phase, match.winner, match.score) == (Phase.MATCH_OVER, Seat.SECOND, (99, 116))
    with pytest.raises(WrongPhase):
        next_hand(match)


def test_the_draw_that_leaves_two_cards_may_knock_or_cancel():
    match = dealt(NEAR_GIN)
    for _ in range(28):
        match = draw_and_throw(match)
    assert not apply(match, UPCARD).view().is_last_turn
    last = apply(match, STOCK)
    assert last.view().is_last_turn
    assert apply(last, last.view().knock_options()[0].move).results[0].knocker is Seat.FIRST

    canceled = draw_and_throw(match)
    assert (canceled.results[0].outcome, canceled.score) == (Outcome.CANCELED, (0, 0))
    assert (next_hand(canceled).hand.number, next_hand(canceled).turn) == (2, Seat.SECOND)


def test_taking_every_upcard_cancels_the_hand_on_turn_200():
    match = new_match("endless")
    for _ in range(200):
        assert match.phase is Phase.DRAW
        match = apply(match, UPCARD)
        match = apply(match, Discard(min(match.view().discard_options())))
    assert (match.results[0].outcome, match.results[0].turns) == (Outcome.CANCELED, 200)


@settings(max_examples=25)
@given(st.integers())
def test_52_cards_are_conserved_through_a_match(seed):
    rng, match = random.Random(seed), new_match(str(seed))
    while match.phase is not Phase.MATCH_OVER:
        match = next_hand(match) if match.phase is Phase.HAND_OVER else apply(match, plausible_move(match.view(), rng))
        hand = match.hand
        assert sorted([*hand.cards[0], *hand.cards[1], *hand.stock, *hand.discard_pile]) == list(DECK)
    assert match.score == tuple(sum(hand.points for hand in match.results if hand.winner is seat) for seat in Seat)


@given(positions, st.data())
def test_a_move_is_legal_or_is_refused_and_changes_nothing(match, data):
    cards = st.sampled_from([*match.view().cards, *DECK[:3]])
    melds = st.lists(st.lists(cards, max_size=4), max_size=2)
    move = data.draw(st.sampled_from([STOCK, UPCARD]) | st.builds(Discard, cards) | st.builds(Knock, cards, melds))
    before = copy.deepcopy(match)
    if move in match.view().legal_moves():
        assert apply(match, move).hand.history[-1].move == move
    else:
        with pytest.raises(IllegalMove):
            apply(match, move)
    assert match == before
