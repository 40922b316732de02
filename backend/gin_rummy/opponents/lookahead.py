"""What one more card could make of a hand. Everything here works on masks, for speed."""

from typing import NamedTuple

from gin_rummy.engine.cards import DECK, mask_points
from gin_rummy.engine.draws import least_after_discard, meld_makers
from gin_rummy.engine.solver import least_deadwood

_HIGHEST_POINTS = 10
_WORTH_LESS_THAN = tuple(
    sum(card.bit for card in DECK if card.points < points) for points in range(_HIGHEST_POINTS + 2)
)


class Outlook(NamedTuple):
    """Ten cards, and what the next draw from the stock is likely to do for them."""

    deadwood: int
    outs: int
    """The unseen cards that would meld, and so leave less deadwood than a loose card of their value."""
    meld_saving: float
    """The deadwood that the next draw saves by melding, on average."""
    expected_deadwood: float
    """The average deadwood after the next draw and the best discard."""


def outlook(held: int, unseen: int) -> Outlook:
    """Try every unseen card as the next draw of a ten-card hand."""
    deadwood = least_deadwood(held)
    best_nine = least_after_discard(held)
    # A card that melds with nothing helps only by replacing a higher one, which needs no search.
    replaced_points = max(0, deadwood - best_nine)
    lower_cards = unseen & _WORTH_LESS_THAN[replaced_points]
    swap_saving = replaced_points * lower_cards.bit_count() - mask_points(lower_cards)

    outs = meld_saving = 0
    draws = meld_makers(held) & unseen
    while draws:
        draw = draws & -draws
        draws ^= draw
        as_loose_card = min(deadwood, best_nine + DECK[draw.bit_length() - 1].points)
        saving = as_loose_card - least_after_discard(held | draw)
        if saving > 0:
            outs |= draw
            meld_saving += saving
    count = unseen.bit_count()
    return Outlook(deadwood, outs, meld_saving / count, deadwood - (swap_saving + meld_saving) / count)
