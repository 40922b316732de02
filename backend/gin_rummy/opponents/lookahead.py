"""What one more card could make of a hand. Everything here works on masks, for speed."""

from typing import NamedTuple

from gin_rummy.engine.cards import DECK, LANE, mask_points
from gin_rummy.engine.melds import ACES, KINGS
from gin_rummy.engine.solver import least_deadwood

_HIGHEST_POINTS = 10
_WORTH_LESS_THAN = tuple(
    sum(card.bit for card in DECK if card.points < points) for points in range(_HIGHEST_POINTS + 2)
)
_HIGHEST_FIRST = tuple(
    (points, sum(card.bit for card in DECK if card.points == points)) for points in range(_HIGHEST_POINTS, 0, -1)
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


def above(mask: int) -> int:
    """The next card up in each card's suit."""
    return (mask & ~KINGS) << 1


def below(mask: int) -> int:
    """The next card down in each card's suit."""
    return (mask & ~ACES) >> 1


def same_rank(mask: int) -> int:
    """All four cards of every rank in the mask."""
    return ACES * ((mask | mask >> 13 | mask >> 26 | mask >> 39) & LANE)


def meld_makers(held: int) -> int:
    """The cards not held that would make or extend a meld with the cards held."""
    clubs, diamonds, hearts, spades = held & LANE, held >> 13 & LANE, held >> 26 & LANE, held >> 39
    paired_ranks = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades))
    higher, lower = above(held), below(held)
    return (ACES * paired_ranks | above(held & higher) | below(held & lower) | higher & lower) & ~held


def least_after_discard(held: int, locked: int = 0) -> int:
    """The least deadwood that any discard but the locked card leaves."""
    with_all = least_deadwood(held)
    least = mask_points(held)
    for points, worth in _HIGHEST_FIRST:
        candidates = held & worth & ~locked
        while candidates:
            # No discard saves more than its own points, so the rest can't do better.
            if least <= with_all - points:
                return least
            discard = candidates & -candidates
            candidates ^= discard
            least = min(least, least_deadwood(held ^ discard))
    return least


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
