import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_rummy import DECK, Card, CardNotHeld, CardSet, InvalidMeld, Outcome, showdown
from gin_rummy.engine.melds import layouts_within
from tests.support.brute_force import codes, forms_meld, least_count, least_count_with_layoffs

AWKWARD = [
    json.loads(line) for line in (Path(__file__).parents[1] / "fixtures/showdowns.jsonl").read_text().splitlines()
]


def assert_lawful_defence(result, defender):
    table = [set(codes(meld)) for meld in result.knocker.melds]
    for card, onto in result.layoffs:
        table[onto].add(card.code)
        assert forms_meld(table[onto])
    assert all(forms_meld(codes(meld)) for meld in result.defender.melds)
    melded = [card for meld in result.defender.melds for card in meld]
    assert sorted([*melded, *result.defender.deadwood_cards, *(card for card, _ in result.layoffs)]) == list(defender)


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["case"])
def test_awkward_showdowns(case):
    result = showdown(CardSet(case["knocker"]), map(CardSet, case["melds"]), CardSet(case["defender"]))
    assert (result.outcome, result.points) == (case["outcome"], case["points"])
    assert_lawful_defence(result, CardSet(case["defender"]))


def tangled_showdown(seed):
    rng = random.Random(seed)
    while True:
        lowest, width = rng.randrange(8), rng.randrange(6, 10)
        cards = rng.sample([card for card in DECK if lowest <= card.rank < lowest + width], 20)
        if layouts := list(layouts_within(CardSet(cards[:10]), 10)):
            return CardSet(cards[:10]), rng.choice(layouts), CardSet(cards[10:])


@settings(max_examples=400)
@given(st.integers().map(tangled_showdown))
def test_the_defence_equals_brute_force(position):
    knocker, layout, defender = position
    result = showdown(knocker, layout.melds, defender)
    assert_lawful_defence(result, defender)
    if layout.deadwood == 0:
        assert (result.outcome, result.points, result.layoffs) == (Outcome.GIN, 25 + least_count(codes(defender)), ())
        return
    least = least_count_with_layoffs(codes(defender), frozenset(map(codes, layout.melds)))
    margin = least - layout.deadwood
    assert result.defender.deadwood == least
    assert (result.outcome, result.points) == (("knock", margin) if margin > 0 else ("undercut", 25 - margin))


@pytest.mark.parametrize(
    "melds",
    [
        ["7C 7D 7H", "7H 8H 9H"],
        ["QS KS AS"],
        ["KH AH 2H"],
        ["KC KH AC"],
        ["7C 7D"],
        ["7C 7D 7D"],
        ["7H 8H 9H 9H"],
        [""],
    ],
    ids=str,
)
def test_false_melds_are_refused(melds):
    listed = [[Card(code) for code in meld.split()] for meld in melds]
    held = CardSet(card for meld in listed for card in meld)
    with pytest.raises(InvalidMeld):
        showdown(held, listed, CardSet())


def test_a_meld_must_be_held():
    with pytest.raises(CardNotHeld, match="3C"):
        showdown(CardSet("AC 2C"), [CardSet("AC 2C 3C")], CardSet())
