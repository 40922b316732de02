"""What the next draw could do, against trying each card and discard."""

from hypothesis import example, given, settings

from gin_rummy import CardSet, deadwood
from gin_rummy.engine.draws import draws_to
from gin_rummy.engine.melds import layouts_within
from gin_rummy.engine.showdown import KNOCK_LIMIT
from tests.support.positions import tangled_cards


def most_melded(cards):
    return max(len(cards - layout.deadwood_cards) for layout in layouts_within(cards, cards.points))


@settings(max_examples=60)
@given(tangled_cards(10))
@example("AC 2C 3C 4C 5D 5H 5S 8H 9H TH")
@example("AC 2C 3C 4C 5D 5H 5S 5C 9H TH")
def test_every_draw_is_counted_exactly(cards):
    kept = CardSet(cards)
    draws = draws_to(kept, ~kept)
    for card in ~kept:
        least = min(deadwood((kept | card) - discard) for discard in kept | card)
        limits = range(KNOCK_LIMIT + 1)
        assert [card in draws.leaving(limit) for limit in limits] == [least <= limit for limit in limits]
        assert draws.gains.get(card, 0) == most_melded(kept | card) - most_melded(kept)
