from itertools import combinations

import pytest
from hypothesis import given, settings

from gin_rummy import CardSet, deadwood, is_meld
from gin_rummy.engine.draws import least_after_discard, meld_makers
from gin_rummy.opponents.lookahead import outlook
from tests.support.positions import tangled_cards


@settings(max_examples=25)
@given(tangled_cards(10))
def test_meld_makers_are_the_cards_that_complete_three(cards):
    pairs = [CardSet(pair) for pair in combinations(cards, 2)]
    expected = CardSet(card for card in ~CardSet(cards) if any(is_meld(pair | card) for pair in pairs))
    assert meld_makers(CardSet(cards).mask) == expected.mask


def test_no_meld_wraps_from_one_suit_into_the_next():
    assert meld_makers(CardSet("QC KC AH 2H KD").mask) == CardSet("JC 3H KH KS").mask


@given(tangled_cards(11))
def test_the_pruned_search_finds_the_best_discard(cards):
    held, (locked, *others) = CardSet(cards), cards
    assert least_after_discard(held.mask) == min(deadwood(held - card) for card in cards)
    assert least_after_discard(held.mask, locked.bit) == min(deadwood(held - card) for card in others)


@settings(max_examples=50)
@given(tangled_cards(13))
def test_the_outlook_equals_trying_every_draw_and_discard(cards):
    held, unseen = CardSet(cards[:10]), ~CardSet(cards)
    results = [min(deadwood((held | draw) - card) for card in held | draw) for draw in unseen]
    assert outlook(held.mask, unseen.mask).expected_deadwood == pytest.approx(sum(results) / len(results))
