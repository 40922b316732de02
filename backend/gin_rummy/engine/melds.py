"""Melds, and the layouts that cards can be arranged in."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gin_rummy.engine.cards import LANE, Card, Cards, CardSet, mask_of, mask_points
from gin_rummy.engine.solver import least_deadwood

ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
KINGS = ACES << 12
# The ace is low only, so no run starts on a queen or a king.
_RUN_STARTS = ACES * (LANE >> 2)


class Layout(NamedTuple):
    """Cards arranged as melds and leftovers."""

    melds: tuple[CardSet, ...]
    deadwood_cards: CardSet

    @property
    def deadwood(self) -> int:
        return self.deadwood_cards.points


def rank_mask(meld: int) -> int:
    """All four cards of the rank of a mask's lowest card."""
    return ACES << ((meld & -meld).bit_length() - 1) % 13


def is_set(meld: int) -> bool:
    """Whether a meld is a set rather than a run."""
    return not meld & ~rank_mask(meld)


def meld_masks(mask: int) -> list[int]:
    """Every meld that can be made from a mask, overlapping ones included."""
    melds = []
    starts = mask & mask >> 1 & mask >> 2 & _RUN_STARTS
    while starts:
        start = starts & -starts
        starts ^= start
        run = start * 0b111
        while mask & run == run:
            melds.append(run)
            if run & KINGS:
                break
            run |= run << 1

    clubs, diamonds, hearts, spades = mask & LANE, mask >> 13 & LANE, mask >> 26 & LANE, mask >> 39
    set_ranks = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    while set_ranks:
        rank = set_ranks & -set_ranks
        set_ranks ^= rank
        held = mask & ACES * rank
        melds.append(held)
        if held.bit_count() == 4:
            melds += [held ^ rank << shift for shift in (0, 13, 26, 39)]
    return melds


def is_meld(cards: Cards) -> bool:
    """Whether the cards are three or four of a rank, or three or more in a row of one suit."""
    mask = mask_of(cards)
    return mask in meld_masks(mask)


def deadwood(cards: Cards) -> int:
    """The least deadwood of all the cards, with no discard assumed."""
    return least_deadwood(mask_of(cards))


def best_layout(cards: Cards) -> Layout:
    """A layout with the least deadwood. A long run stays in one piece."""
    return _best_layout(mask_of(cards))


# The sentences on one position ask about the same few hands many times.
@lru_cache(maxsize=256)
def _best_layout(rest: int) -> Layout:
    chosen = []
    least = least_deadwood(rest)
    for meld in _longest_first(rest):
        if meld & rest == meld and least_deadwood(rest ^ meld) == least:
            chosen.append(meld)
            rest ^= meld
    return _layout(chosen, rest)


def meld_with(card: Card, cards: CardSet) -> CardSet | None:
    """The card's meld in the best layout of the cards."""
    for meld in _best_layout(cards.mask).melds:
        if meld.mask & card.bit:
            return meld
    return None


def layouts_within(cards: CardSet, limit: int) -> Iterator[Layout]:
    """Every layout of the cards that leaves no more deadwood than the limit."""

    def extend(chosen: tuple[int, ...], rest: int, melds: list[int]) -> Iterator[Layout]:
        if least_deadwood(rest) > limit:
            return
        if mask_points(rest) <= limit:
            yield _layout(chosen, rest)
        for place, meld in enumerate(melds):
            yield from extend((*chosen, meld), rest ^ meld, [other for other in melds[place + 1 :] if not other & meld])

    return extend((), cards.mask, _longest_first(cards.mask))


def extension_mask(meld: int) -> int:
    """The cards that could be added directly to a meld."""
    if is_set(meld):
        return rank_mask(meld) ^ meld
    return ((meld & ~ACES) >> 1 | (meld & ~KINGS) << 1) & ~meld


def _longest_first(mask: int) -> list[int]:
    return sorted(meld_masks(mask), key=int.bit_count, reverse=True)


def _layout(melds: Sequence[int], rest: int) -> Layout:
    return Layout(tuple(map(CardSet.from_mask, sorted(melds))), CardSet.from_mask(rest))
