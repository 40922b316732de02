"""What one more card could make of a hand. Most of this works on masks, for speed."""

from typing import NamedTuple

from gin_rummy.engine.cards import DECK, LANE, Card, CardSet, mask_points
from gin_rummy.engine.melds import ACES, KINGS
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood

_HIGHEST_FIRST = tuple((points, sum(card.bit for card in DECK if card.points == points)) for points in range(10, 0, -1))


class Draws(NamedTuple):
    """What the next draw could do for ten cards."""

    after: dict[Card, int]
    """For each unseen card, the least deadwood after drawing it and discarding."""
    outs: CardSet
    """The unseen cards that would meld, and so do more than replace a higher card."""

    @property
    def gin_cards(self) -> CardSet:
        return CardSet(card for card, deadwood in self.after.items() if deadwood == 0)

    @property
    def knock_cards(self) -> CardSet:
        """The gin cards are among them."""
        return CardSet(card for card, deadwood in self.after.items() if deadwood <= KNOCK_LIMIT)


def draws_to(kept: CardSet, unseen: CardSet) -> Draws:
    """Try every unseen card as the next draw of a ten-card hand."""
    deadwood, best_nine = least_deadwood(kept.mask), least_after_discard(kept.mask)
    after = {card: min(deadwood, best_nine + card.points) for card in unseen}
    outs = []
    for card in unseen & CardSet.from_mask(meld_makers(kept.mask)):
        melded = least_after_discard(kept.mask | card.bit)
        if melded < after[card]:
            after[card] = melded
            outs.append(card)
    return Draws(after, CardSet(outs))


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
