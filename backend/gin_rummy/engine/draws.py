"""What one more card could make of a hand. Most of this works on masks, for speed."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from gin_rummy.engine.cards import DECK, LANE, RANK_POINTS, Card, CardSet, mask_cards, mask_points
from gin_rummy.engine.melds import ACES, KINGS, meld_masks
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood

_HIGHEST_FIRST = tuple((points, sum(card.bit for card in DECK if card.points == points)) for points in range(10, 0, -1))
_WORTH_AT_MOST = tuple(sum(card.bit for card in DECK if card.points <= points) for points in range(11))
_KIN = tuple(ACES << card.rank | LANE << 13 * card.suit for card in DECK)
"""By card: its rank and its suit."""


class Draws(NamedTuple):
    """What the next draw could do for ten cards."""

    within: tuple[int, ...]
    """By deadwood, up to the most for a knock: the unseen cards that would leave no more, after the discard."""
    gains: Mapping[Card, int]
    """For each unseen card that would let more cards be melded, how many more."""
    outs: CardSet
    """Those cards."""

    @property
    def new_meld_cards(self) -> CardSet:
        """The outs that do more than lengthen a meld."""
        return CardSet(out for out, gain in self.gains.items() if gain > 1)

    def leaving(self, deadwood: int) -> CardSet:
        """The draws that would leave this much deadwood or less, for a count low enough to knock with."""
        return CardSet.from_mask(self.within[deadwood] if deadwood >= 0 else 0)

    @property
    def gin_cards(self) -> CardSet:
        return self.leaving(0)

    @property
    def knock_cards(self) -> CardSet:
        """The gin cards are among them."""
        return self.leaving(KNOCK_LIMIT)


NO_DRAWS = Draws((0,) * (KNOCK_LIMIT + 1), {}, CardSet())


def draws_to(kept: CardSet, unseen: CardSet) -> Draws:
    """Try every unseen card as the next draw of a ten-card hand."""
    return _draws_to(kept.mask, unseen.mask)


# Each option of a position is compared with the same best one, and a hand's luck asks again after its grades.
@lru_cache(maxsize=256)
def _draws_to(held: int, unseen: int) -> Draws:
    melded, best_nine = _best_of(held)
    # A card that melds with nothing helps only by replacing a higher one, which needs no search.
    reaching = [0] * (KNOCK_LIMIT + 1)
    for limit in range(best_nine + 1, KNOCK_LIMIT + 1):
        reaching[limit] = unseen & _WORTH_AT_MOST[limit - best_nine]
    if (deadwood := least_deadwood(held)) <= KNOCK_LIMIT:
        reaching[deadwood] = unseen
    gains: dict[Card, int] = {}
    outs = 0
    for card in mask_cards(unseen & meld_makers(held)):
        most = melded
        for meld in _melds_with(card.bit, held & _KIN[card.index]):
            also_melded, left = _best_of(held & ~meld)
            most = max(most, meld.bit_count() + also_melded)
            if left <= KNOCK_LIMIT:
                reaching[left] |= card.bit
        if most > melded:
            gains[card], outs = most - melded, outs | card.bit
    return Draws(tuple(accumulate(reaching, or_)), gains, CardSet.from_mask(outs))


# A discard of another rank and suit changes nothing here.
@lru_cache(maxsize=1024)
def _melds_with(card: int, kin: int) -> tuple[int, ...]:
    return tuple(meld for meld in meld_masks(kin | card) if meld & card)


def most_melded(held: int) -> int:
    """The most cards that can be in melds at once."""
    return _best_of(held)[0]


# Hands that differ by a card or two leave the same cards once their melds are taken out.
@lru_cache(maxsize=2048)
def _best_of(held: int) -> tuple[int, int]:
    """The most cards that can be in melds, and the least deadwood after a discard from outside them.

    With none outside that is 0, as it is for ten cards or eleven: one of their melds can spare a card.
    """
    ranks = same_rank(held) & LANE
    most, least = 0, mask_points(held) - RANK_POINTS[ranks.bit_length() - 1] if held else 0
    for meld in meld_masks(held):
        melded, left = _best_of(held ^ meld)
        most, least = max(most, meld.bit_count() + melded), min(least, left)
    return most, least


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
