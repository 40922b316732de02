"""What one more card could make of a hand. Most of this works on masks, for speed."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from gin_rummy.engine.cards import DECK, LANE, Card, CardSet, mask_cards, mask_points
from gin_rummy.engine.melds import ACES, KINGS, meld_masks
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood

_HIGHEST_FIRST = tuple((points, sum(card.bit for card in DECK if card.points == points)) for points in range(10, 0, -1))


class Draws(NamedTuple):
    """What the next draw could do for ten cards."""

    after: Mapping[Card, int]
    """For each unseen card, the least deadwood after drawing it and discarding."""
    gains: Mapping[Card, int]
    """For each unseen card that would let more cards be melded, how many more."""

    @property
    def outs(self) -> CardSet:
        return CardSet(self.gains)

    @property
    def new_meld_cards(self) -> CardSet:
        """The outs that do more than lengthen a meld."""
        return CardSet(out for out, gain in self.gains.items() if gain > 1)

    def leaving(self, deadwood: int) -> CardSet:
        """The draws that would leave this much deadwood or less."""
        return CardSet(card for card, left in self.after.items() if left <= deadwood)

    @property
    def gin_cards(self) -> CardSet:
        return self.leaving(0)

    @property
    def knock_cards(self) -> CardSet:
        """The gin cards are among them."""
        return self.leaving(KNOCK_LIMIT)


# Each option of a position is compared with the same best one.
@lru_cache(maxsize=64)
def draws_to(kept: CardSet, unseen: CardSet) -> Draws:
    """Try every unseen card as the next draw of a ten-card hand."""
    deadwood, best_nine, melded = least_deadwood(kept.mask), least_after_discard(kept.mask), most_melded(kept.mask)
    after = {card: min(deadwood, best_nine + card.points) for card in unseen}
    gains = {}
    for card in mask_cards(unseen.mask & meld_makers(kept.mask)):
        after[card] = least_after_discard(kept.mask | card.bit)
        if gain := most_melded(kept.mask | card.bit) - melded:
            gains[card] = gain
    return Draws(after, gains)


def most_melded(held: int) -> int:
    """The most cards that can be in melds at once."""

    def most(melds: list[int]) -> int:
        return max(
            (
                meld.bit_count() + most([other for other in melds[place + 1 :] if not other & meld])
                for place, meld in enumerate(melds)
            ),
            default=0,
        )

    return most(meld_masks(held))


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
