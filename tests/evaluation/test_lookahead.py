"""The look-ahead against trying every draw and discard with the solver."""

from functools import reduce
from itertools import combinations
from operator import or_

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import DECK, CardSet, deadwood
from gin_rummy.engine.melds import layouts_within
from gin_rummy.evaluation.lookahead import GIN, Outlook, look_ahead
from gin_rummy.evaluation.rows import deadwood_after_draw
from tests.support.positions import tangled_cards

CHANCES = np.linspace(0.01, 0.06, 52, dtype=np.float32)


def ranks_of(cards):
    return sorted((card.rank for card in cards), reverse=True)


def outlook_of(hand, live):
    outlook = Outlook.blank(1)
    look_ahead(outlook, np.array([[card.index for card in hand]]), np.array([live.mask]), CHANCES[None])
    return outlook


@settings(max_examples=40)
@given(st.one_of(tangled_cards(19), st.permutations(DECK).map(lambda cards: cards[:19])))
def test_one_draw_ahead_is_exact(cards):
    hand, live = CardSet(cards[:11]), CardSet(cards[11:])
    outlook = outlook_of(hand, live)
    after = deadwood_after_draw(outlook)[0]
    for place, discard in enumerate(hand):
        kept = hand - discard
        assert outlook.deadwood[0, place] == deadwood(kept)
        melded = [(kept - layout.deadwood_cards) for layout in layouts_within(kept, deadwood(kept))]
        highest = max(map(ranks_of, melded))
        assert outlook.in_melds[0, place] == reduce(or_, (each.mask for each in melded if ranks_of(each) == highest))
        for drawn in live:
            assert after[place, drawn.index] == min(deadwood((kept | drawn) - card) for card in kept | drawn)


@pytest.mark.parametrize(
    ("hand", "live"),
    [
        ("AC 2C 3C 5D 5H 5S 8H 9H KS KD 2H", "4C 5C 7H TH JH KC KH QS"),
        ("4C 5C 6C 7C 4D 5D 6D 4H 5H 9S 9D", "3C 8C 3D 7D 6H 4S 5S 9H"),
    ],
)
def test_each_pair_of_draws_that_makes_gin_counts_once(hand, live):
    hand, live = CardSet(hand), CardSet(live)
    found = outlook_of(hand, live).second_draws[0, GIN]
    expected = np.zeros_like(found)
    for place, discard in enumerate(hand):
        for first, second in combinations(live, 2):
            if any(deadwood(CardSet((*eight, first, second))) == 0 for eight in combinations(hand - discard, 8)):
                expected[place, first.index] += CHANCES[second.index]
                expected[place, second.index] += CHANCES[first.index]
    assert expected.any()
    np.testing.assert_allclose(found, expected, atol=1e-6)
