"""The look-ahead as compiled loops, many times quicker than its arrays. A test holds the two equal.

Lists are kept in arrays that are made once, with their lengths beside them: allocating would cost more than the work.
"""

import numpy as np

from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.evaluation.arrays import CARDS, HELD, WHOLE_POINTS, Floats, Ints
from gin_rummy.evaluation.lookahead import MELDS, RANK_WEIGHTS, Outlook
from training.compiled import borrowing, compiled, lowest_card

_MOST_LAYOUTS = 1 << HELD
_WHOLE, _ONE_SHORT, _TWO_SHORT = range(3)


@compiled
def look_ahead(outlook: Outlook, eleven: Ints, live: Ints, chances: Floats) -> None:
    """Fill in a blank outlook, given each position's cards that can still be drawn and the chance of each."""
    melds, layouts = np.empty((3, len(MELDS)), np.int64), np.empty(_MOST_LAYOUTS, np.int64)
    credited, merits = np.empty((2, CARDS, CARDS), np.int16), np.empty(HELD, np.int64)
    for at in range(len(eleven)):
        credited[:] = 0
        _look_ahead_of(outlook, at, eleven[at], live[at], chances[at], melds, layouts, credited, merits)


@borrowing
def _look_ahead_of(
    outlook: Outlook,
    at: int,
    cards: Ints,
    live: int,
    chances: Floats,
    melds: Ints,
    layouts: Ints,
    credited: Ints,
    merits: Ints,
) -> None:
    hand = 0
    for card in cards:
        hand |= 1 << card
    whole, one_short, two_short = _sort_melds(melds, hand, live)
    second_draws = outlook.second_draws[at]
    for layout in layouts[: _list_layouts(layouts, melds[_WHOLE, :whole])]:
        _note_layout(outlook, at, cards, layout, merits)
        for meld in melds[_TWO_SHORT, :two_short]:
            if _reaches_goal(layout, meld):
                _note_two_draws(second_draws, credited, hand, layout | meld, chances)
        for first, meld in enumerate(melds[_ONE_SHORT, :one_short]):
            if layout & meld or (layout | meld).bit_count() > HAND_SIZE:
                continue
            _note_one_draw(outlook, at, cards, layout | meld, lowest_card(meld & ~hand))
            for other in melds[_ONE_SHORT, :first]:
                if _reaches_goal(layout | meld, other):
                    _note_two_draws(second_draws, credited, hand, layout | meld | other, chances)


@borrowing
def _sort_melds(melds: Ints, hand: int, live: int) -> tuple[int, int, int]:
    """List the melds that are whole, one live card short, and two short."""
    whole = one_short = two_short = 0
    for meld in MELDS:
        missing = -1 if meld & ~(hand | live) else (meld & live).bit_count()
        # Written to every list and kept by one, which leaves the processor no branch to guess.
        melds[_WHOLE, whole] = melds[_ONE_SHORT, one_short] = melds[_TWO_SHORT, two_short] = meld
        whole, one_short, two_short = whole + (missing == 0), one_short + (missing == 1), two_short + (missing == 2)
    return whole, one_short, two_short


@borrowing
def _list_layouts(layouts: Ints, melds: Ints) -> int:
    layouts[0], count = 0, 1
    for meld in melds:
        for layout in layouts[:count]:
            is_new = not layout & meld
            for other in layouts[:count]:
                is_new = is_new and other != layout | meld
            if is_new:
                layouts[count] = layout | meld
                count += 1
    return count


@compiled
def _reaches_goal(plan: int, meld: int) -> bool:
    return (plan & meld == 0) & ((plan | meld).bit_count() >= HAND_SIZE - 1) & ((plan | meld).bit_count() <= HAND_SIZE)


@borrowing
def _leftovers(cards: Ints, plan: int) -> tuple[int, int, int]:
    """The points of the cards outside a plan: in all, of the highest and of the next."""
    total = highest = second = 0
    for card in cards:
        points = WHOLE_POINTS[card] * (~plan >> card & 1)
        total, highest, second = total + points, max(highest, points), max(second, min(highest, points))
    return total, highest, second


@borrowing
def _note_layout(outlook: Outlook, at: int, cards: Ints, layout: int, merits: Ints) -> None:
    total, highest, second = _leftovers(cards, layout)
    merit = 0
    for card in cards:
        merit += RANK_WEIGHTS[card] * (layout >> card & 1)
    for place, card in enumerate(cards):
        if not layout >> card & 1:
            row, points = (at, place), WHOLE_POINTS[card]
            if (total - points, -merit) < (outlook.deadwood[row], -merits[place]):
                outlook.deadwood[row], outlook.in_melds[row], merits[place] = total - points, layout, merit
            elif total - points == outlook.deadwood[row] and merit == merits[place]:
                outlook.in_melds[row] |= layout
            left = total - points - (second if points == highest else highest)
            outlook.deadwood_of_nine[row] = min(outlook.deadwood_of_nine[row], left)
            outlook.melded[row] = max(outlook.melded[row], layout.bit_count())


@borrowing
def _note_one_draw(outlook: Outlook, at: int, cards: Ints, plan: int, drawn: int) -> None:
    total, highest, second = _leftovers(cards, plan)
    for place, card in enumerate(cards):
        if not plan >> card & 1:
            slot, points = (at, place, drawn), WHOLE_POINTS[card]
            left = total - points - (second if points == highest else highest)
            outlook.deadwood_after[slot] = min(outlook.deadwood_after[slot], left)
            outlook.melded_after[slot] = max(outlook.melded_after[slot], plan.bit_count())


@borrowing
def _note_two_draws(second_draws: Floats, credited: Ints, hand: int, plan: int, chances: Floats) -> None:
    goal, first, second = plan.bit_count() - (HAND_SIZE - 1), lowest_card(plan & ~hand), (plan & ~hand).bit_length() - 1
    discards = hand & ~plan
    while discards:
        place = (hand & (discards & -discards) - 1).bit_count()
        discards &= discards - 1
        # Plans that need the same two cards for the same goal count once for a discard.
        if not credited[goal, first, second] >> place & 1:
            credited[goal, first, second] |= 1 << place
            second_draws[goal, place, first] += chances[second]
            second_draws[goal, place, second] += chances[first]
