"""What the next two draws could make of a hand, for all of its discards at once.

A plan is a mask of cards that form whole melds, some of them not drawn yet. Listing the plans of eleven cards once
serves every discard: those that it leaves alone can follow it.
Training compiles these functions: keep them to the Python that numba takes.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import FULL_MASK, RANK_POINTS
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.melds import meld_masks
from gin_rummy.opponents.master.arrays import CARDS, HELD, Floats, Ints

# A longer run is two shorter ones.
_LONGEST_MELD = 5
MELDS = tuple(meld for meld in meld_masks(FULL_MASK) if meld.bit_count() <= _LONGEST_MELD)
NO_PLAN = 127
"""More deadwood than any hand has."""
# The two goals of a plan that is two draws away: nine cards melded, which can always knock, and gin.
NINE_MELDED, GIN = range(2)


class Outlook(NamedTuple):
    """By position, then by the place of the discard among the eleven cards, then by the card drawn next."""

    deadwood: Ints
    loose: Ints
    """The mask of the deadwood cards."""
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
            deadwood=np.full((count, HELD), NO_PLAN, np.int8),
            loose=np.zeros((count, HELD), np.int64),
            deadwood_of_nine=np.full((count, HELD), NO_PLAN, np.int8),
            melded=np.zeros((count, HELD), np.int8),
            deadwood_after=np.full((count, HELD, CARDS), NO_PLAN, np.int8),
            melded_after=np.zeros((count, HELD, CARDS), np.int8),
            second_draws=np.zeros((count, 2, HELD, CARDS), np.float32),
        )


def look_ahead(outlook: Outlook, hands: Ints, live: Ints, chances: Floats) -> None:
    """Fill in a blank outlook, given each position's cards that can still be drawn and the chance of each."""
    for at in range(len(hands)):
        hand = int(hands[at])
        whole, one_short, two_short = melds_within_reach(hand, int(live[at]))
        layouts = _layouts(whole)
        for layout in layouts:
            _note_layout(outlook, at, hand, layout)
        deadwood_after, melded_after = outlook.deadwood_after[at], outlook.melded_after[at]
        for plan in _extend(layouts, one_short, 0):
            _note_one_draw(deadwood_after, melded_after, hand, plan)
        for meld in one_short:
            for other in one_short:
                if other < meld and not other & meld:
                    two_short.append(meld | other)
        _note_two_draws(outlook.second_draws[at], hand, _extend(layouts, two_short, HAND_SIZE - 1), chances[at])


def melds_within_reach(hand: int, live: int) -> tuple[list[int], list[int], list[int]]:
    """The melds that are whole, one live card short, and two short."""
    whole, one_short, two_short = [], [], []
    dead = ~(hand | live)
    for meld in MELDS:
        if meld & hand and not meld & dead:
            missing = (meld & live).bit_count()
            if missing == 0:
                whole.append(meld)
            elif missing == 1:
                one_short.append(meld)
            elif missing == 2:
                two_short.append(meld)
    return whole, one_short, two_short


def lowest_card(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def _place(hand: int, card: int) -> int:
    return (hand & (1 << card) - 1).bit_count()


def _layouts(melds: list[int]) -> list[int]:
    layouts = [0]
    for meld in melds:
        layouts.extend([layout | meld for layout in layouts if not layout & meld and layout | meld not in layouts])
    return layouts


def _extend(layouts: list[int], additions: list[int], least_size: int) -> list[int]:
    plans = []
    for layout in layouts:
        for addition in additions:
            if not layout & addition and least_size <= (layout | addition).bit_count() <= HAND_SIZE:
                plans.append(layout | addition)
    return plans


def _leftovers(loose: int) -> tuple[int, int, int]:
    """The points of some cards: in all, of the highest and of the next."""
    total = highest = second = 0
    while loose:
        points = RANK_POINTS[lowest_card(loose) % 13]
        loose &= loose - 1
        total += points
        if points > highest:
            highest, second = points, highest
        elif points > second:
            second = points
    return total, highest, second


def _note_layout(outlook: Outlook, at: int, hand: int, layout: int) -> None:
    loose = discards = hand ^ layout
    total, highest, second = _leftovers(loose)
    while discards:
        card = lowest_card(discards)
        discards &= discards - 1
        points, slot = RANK_POINTS[card % 13], (at, _place(hand, card))
        if total - points < outlook.deadwood[slot]:
            outlook.deadwood[slot] = total - points
            outlook.loose[slot] = loose ^ 1 << card
        of_nine = total - points - (second if points == highest else highest)
        outlook.deadwood_of_nine[slot] = min(outlook.deadwood_of_nine[slot], of_nine)
        outlook.melded[slot] = max(outlook.melded[slot], layout.bit_count())


def _note_one_draw(deadwood_after: Ints, melded_after: Ints, hand: int, plan: int) -> None:
    drawn, size = lowest_card(plan & ~hand), plan.bit_count()
    discards = hand & ~plan
    total, highest, second = _leftovers(discards)
    while discards:
        card = lowest_card(discards)
        discards &= discards - 1
        points, slot = RANK_POINTS[card % 13], (_place(hand, card), drawn)
        left = total - points - (second if points == highest else highest)
        if left < deadwood_after[slot]:
            deadwood_after[slot] = left
        if size > melded_after[slot]:
            melded_after[slot] = size


def _note_two_draws(second_draws: Floats, hand: int, plans: list[int], chances: Floats) -> None:
    # Plans that need the same two cards for the same goal count once for a discard. Sorting brings them together.
    needs = [((plan & ~hand) << 1 | plan.bit_count() - (HAND_SIZE - 1), hand & ~plan) for plan in plans]
    needs.sort()
    previous = credited = 0
    for need, spare in needs:
        if need != previous:
            previous, credited = need, 0
        goal, first, second = need & 1, lowest_card(need >> 1), (need >> 1).bit_length() - 1
        discards = spare & ~credited
        credited |= spare
        while discards:
            place = _place(hand, lowest_card(discards))
            discards &= discards - 1
            second_draws[goal, place, first] += chances[second]
            second_draws[goal, place, second] += chances[first]
