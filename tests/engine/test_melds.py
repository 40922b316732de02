import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import DECK, CardSet, best_layout, deadwood, is_meld
from gin_rummy.engine.melds import layouts_within
from tests.support.brute_force import arrangements, codes, count, forms_meld, least_count
from tests.support.positions import tangled_cards

hands = st.one_of(st.sets(st.sampled_from(DECK), max_size=11).map(CardSet), tangled_cards(11).map(CardSet))


@pytest.mark.parametrize(
    ("cards", "least"),
    [
        pytest.param("7C 7D 7H 8H 9H 2S 3S 4S KD QD", 34, id="a card serves one meld"),
        pytest.param("3D 4D 5D 6D 7D 8D 9D QC QH QS", 0, id="a run of seven"),
        pytest.param("5C 5D 5H 5S 6S 7S 9D TD JD QD", 0, id="the set gives a card to the run"),
        pytest.param("AC 2C 3C 5D 5H 5S 8H 9H TH 2D KS", 12, id="eleven cards assume no discard"),
        pytest.param("QC KC AD", 21, id="no run crosses into the next suit"),
    ],
)
def test_deadwood(cards, least):
    assert deadwood(CardSet(cards)) == best_layout(CardSet(cards)).deadwood == least


def test_a_long_run_is_laid_out_in_one_piece():
    run = CardSet("3D 4D 5D 6D 7D 8D 9D")
    assert best_layout(run).melds == (run,)


@settings(max_examples=500)
@given(hands)
def test_the_solver_equals_brute_force(cards):
    layout = best_layout(cards)
    assert deadwood(cards) == layout.deadwood == least_count(codes(cards))
    assert frozenset(map(codes, layout.melds)) in arrangements(codes(cards))
    assert codes(layout.deadwood_cards) == codes(cards).difference(*map(codes, layout.melds))


@settings(max_examples=200)
@given(hands, st.integers(0, 30))
def test_all_layouts_are_found_once(cards, limit):
    found = [frozenset(map(codes, layout.melds)) for layout in layouts_within(cards, limit)]
    expected = {melds for melds in arrangements(codes(cards)) if count(codes(cards).difference(*melds)) <= limit}
    assert set(found) == expected
    assert len(found) == len(expected)


@settings(max_examples=300)
@given(st.integers(0, 5).flatmap(tangled_cards).map(CardSet))
def test_melds_are_recognised(cards):
    assert is_meld(cards) == forms_meld(codes(cards))


def test_ten_card_deadwood_agrees_with_openspiel():
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is missing: pip install open-spiel")
    oracle = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    rng = random.Random(1)
    for _ in range(3000):
        lowest = rng.randrange(9)
        pool = rng.choice([DECK, [card for card in DECK if lowest <= card.rank < lowest + 5]])
        cards = rng.sample(pool, 10)
        theirs = [oracle.card_int(card.code[0] + card.code[1].lower()) for card in cards]
        assert deadwood(CardSet(cards)) == oracle.min_deadwood(theirs), CardSet(cards)
