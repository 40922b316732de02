"""What the next two draws could make of a hand, for all of its discards at once.

A plan is a mask of cards that form whole melds, some of them not drawn yet. Listing the plans of eleven cards once
serves every discard: those that it leaves alone can follow it.
Training has a compiled twin of `look_ahead`, which a test holds equal to it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import FULL_MASK
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.melds import meld_masks
from gin_rummy.evaluation.arrays import CARD_BITS, CARDS, HELD, WHOLE_POINTS, Flags, Floats, Ints

# A longer run is two shorter ones.
_SHORTEST_MELD, _LONGEST_MELD = 3, 5
MELDS = np.array([meld for meld in meld_masks(FULL_MASK) if meld.bit_count() <= _LONGEST_MELD], np.int64)
NO_PLAN = 127
"""More deadwood than any hand has."""
# The two goals of a plan that is two draws away: nine cards melded, which can always knock, and gin.
NINE_MELDED, GIN = range(2)
_PLACES = np.arange(HELD)[None]
RANK_WEIGHTS = 5 ** (np.arange(CARDS, dtype=np.int64) % 13)
"""By card. Their sum tells which ranks a layout melds, and nothing of its suits, so it settles ties."""


class Outlook(NamedTuple):
    """By position, then by the place of the discard among the eleven cards, then by the card drawn next."""

    places: Ints
    """The place of each row's discard: all eleven in order, unless some were picked with `of_rows`."""
    deadwood: Ints
    in_melds: Ints
    """The mask of the melds that leave that deadwood. Of layouts that tie but for their suits, it has them all."""
    deadwood_of_nine: Ints
    """The least deadwood with a second card gone: what a draw that melds nothing is added to."""
    melded: Ints
    """The most cards that can be in melds."""
    deadwood_after: Ints
    """The least deadwood after melding the draw and discarding. `NO_PLAN` if the draw melds nothing."""
    melded_after: Ints
    second_draws: Floats
    """By goal before place: the chance that a second draw reaches the goal with this one."""

    @classmethod
    def blank(cls, count: int) -> Outlook:
        return cls(
            places=_PLACES.repeat(count, axis=0),
            deadwood=np.full((count, HELD), NO_PLAN, np.int8),
            in_melds=np.zeros((count, HELD), np.int64),
            deadwood_of_nine=np.full((count, HELD), NO_PLAN, np.int8),
            melded=np.zeros((count, HELD), np.int8),
            deadwood_after=np.full((count, HELD, CARDS), NO_PLAN, np.int8),
            melded_after=np.zeros((count, HELD, CARDS), np.int8),
            second_draws=np.zeros((count, 2, HELD, CARDS), np.float32),
        )

    def of_rows(self, places: Ints) -> Outlook:
        """Only these rows of each position."""
        *by_place, second_draws = self
        at = np.arange(len(places))[:, None]
        return Outlook._make([*(each[at, places] for each in by_place), second_draws[at, :, places].swapaxes(1, 2)])


class _Plans(NamedTuple):
    at: Ints
    """The position that each is for."""
    mask: Ints

    def extend(self, melds: Flags) -> _Plans:
        """Each plan with each meld added that it doesn't overlap, out of those flagged for its position."""
        in_use = np.logical_or.reduce(melds).nonzero()[0]
        masks = MELDS[in_use]
        fits = melds.take(in_use, axis=1).take(self.at, axis=0) & (self.mask[:, None] & masks == 0)
        plan, meld = np.divmod(fits.ravel().nonzero()[0], max(len(masks), 1))
        return _Plans(self.at[plan], self.mask[plan] | masks[meld])

    def near_goal(self) -> _Plans:
        """Those that one more meld could bring to nine cards or ten."""
        sizes = np.bitwise_count(self.mask)
        near = (sizes >= HAND_SIZE - 1 - _LONGEST_MELD) & (sizes <= HAND_SIZE - _SHORTEST_MELD)
        return _Plans(self.at[near], self.mask[near])


def look_ahead(outlook: Outlook, cards: Ints, live: Ints, chances: Floats) -> None:
    """Fill in a blank outlook, given each position's eleven cards, the mask of those unseen, and their chances."""
    hands = CARD_BITS[cards].sum(axis=1)
    missing = MELDS & ~hands[:, None]
    short = np.where(missing & ~live[:, None], -1, np.bitwise_count(missing).astype(np.int8))
    layouts = _layouts(short == 0)
    one_draw = layouts.extend(short == 1)
    _note_layouts(outlook, cards, layouts)
    _note_one_draw(outlook, cards, hands, one_draw)
    two_draws = zip(layouts.near_goal().extend(short == 2), one_draw.near_goal().extend(short == 1), strict=True)
    _note_two_draws(outlook, cards, hands, _Plans(*map(np.concatenate, two_draws)), chances)


def _layouts(whole: Flags) -> _Plans:
    found = [{0} for _ in whole]
    positions, melds = whole.nonzero()
    for at, meld in zip(positions.tolist(), MELDS[melds].tolist(), strict=True):
        found[at] |= {layout | meld for layout in found[at] if not layout & meld}
    return _Plans(*np.array([(at, layout) for at, layouts in enumerate(found) for layout in layouts], np.int64).T)


def _discards(cards: Ints, plans: _Plans) -> tuple[Ints, Ints, Ints, Ints]:
    """For each card outside each plan: the plan, the card's place, and the deadwood without it and without one more."""
    held = cards.take(plans.at, axis=0)
    points = WHOLE_POINTS.take(held) * (plans.mask[:, None] >> held & 1 == 0)
    plan, place = points.nonzero()
    ordered, thrown = np.sort(points), points[plan, place]
    highest, second = ordered[plan, -1], ordered[plan, -2]
    deadwood = points.sum(axis=1, dtype=np.int8)[plan] - thrown
    return plan, place, deadwood, deadwood - np.where(thrown == highest, second, highest)


def _lowest_cards(masks: Ints) -> Ints:
    return np.bitwise_count((masks & -masks) - 1).astype(np.int64)


def _note_layouts(outlook: Outlook, cards: Ints, layouts: _Plans) -> None:
    plan, place, deadwood, of_nine = _discards(cards, layouts)
    slot, mask = layouts.at[plan] * HELD + place, layouts.mask[plan]
    np.minimum.at(outlook.deadwood.ravel(), slot, deadwood)
    np.minimum.at(outlook.deadwood_of_nine.ravel(), slot, of_nine)
    np.maximum.at(outlook.melded.ravel(), slot, np.bitwise_count(mask).astype(np.int8))
    held = cards.take(layouts.at, axis=0)
    weights = np.vecdot(RANK_WEIGHTS.take(held), layouts.mask[:, None] >> held & 1)
    merits, best = weights[plan] * (deadwood == outlook.deadwood.take(slot)), np.zeros(cards.size, np.int64)
    np.maximum.at(best, slot, merits)
    np.bitwise_or.at(outlook.in_melds.ravel(), slot, mask * (merits == best[slot]))


def _note_one_draw(outlook: Outlook, cards: Ints, hands: Ints, plans: _Plans) -> None:
    sizes = np.bitwise_count(plans.mask).astype(np.int8)
    drawn = _lowest_cards(plans.mask & ~hands[plans.at])
    plan, place, _, deadwood = _discards(cards, plans)
    # Eleven melded cards would leave nothing to discard.
    fits = sizes[plan] <= HAND_SIZE
    slot = ((plans.at[plan] * HELD + place) * CARDS + drawn[plan])[fits]
    np.minimum.at(outlook.deadwood_after.ravel(), slot, deadwood[fits])
    np.maximum.at(outlook.melded_after.ravel(), slot, sizes[plan][fits])


def _note_two_draws(outlook: Outlook, cards: Ints, hands: Ints, plans: _Plans, chances: Floats) -> None:
    goals = np.bitwise_count(plans.mask).astype(np.int64) - (HAND_SIZE - 1)
    reached = (goals == NINE_MELDED) | (goals == GIN)
    at, masks, goals = plans.at[reached], plans.mask[reached], goals[reached]
    missing = masks & ~hands[at]
    first, second = _lowest_cards(missing), _lowest_cards(missing & missing - 1)
    # Plans that need the same two cards for the same goal count once for a discard: any that one of them spares.
    needs = ((at * 2 + goals) * CARDS + first) * CARDS + second
    order = needs.argsort()
    ordered = needs[order]
    starts = (ordered != np.concatenate([[-1], ordered[:-1]])).nonzero()[0]
    spared, kinds = np.bitwise_or.reduceat(~masks[order], starts), order[starts]
    kind, place = (spared[:, None] >> cards[at[kinds]] & 1).nonzero()
    plan = kinds[kind]
    at, first, second = at[plan], first[plan], second[plan]
    row = ((at * 2 + goals[plan]) * HELD + place) * CARDS
    np.add.at(outlook.second_draws.ravel(), row + first, chances[at, second])
    np.add.at(outlook.second_draws.ravel(), row + second, chances[at, first])
