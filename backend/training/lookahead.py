"""Master's look-ahead as compiled loops, several times quicker than its arrays. A test holds the two equal."""

from gin_rummy.engine.cards import RANK_POINTS
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.lookahead import MELDS, Outlook
from training.compiled import compiled

# One of the eleven cards: its place among them, its bit and its points.
_Held = tuple[int, int, int]


@compiled
def look_ahead(outlook: Outlook, eleven: Ints, live: Ints, chances: Floats) -> None:
    """Fill in a blank outlook, given each position's cards that can still be drawn and the chance of each."""
    for at in range(len(eleven)):
        cards = [(place, 1 << card, RANK_POINTS[card % 13]) for place, card in enumerate(eleven[at])]
        hand = sum([bit for _, bit, _ in cards])
        whole, one_short, two_short = melds_within_reach(hand, int(live[at]))
        layouts = _layouts(whole)
        _note_layouts(outlook, at, cards, layouts)
        _note_one_draw(
            outlook.deadwood_after[at], outlook.melded_after[at], hand, cards, _extend(layouts, one_short, 0)
        )
        for meld in one_short:
            for other in one_short:
                if other < meld and not other & meld:
                    two_short.append(meld | other)
        _note_two_draws(outlook.second_draws[at], hand, _extend(layouts, two_short, HAND_SIZE - 1), chances[at])


@compiled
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


@compiled
def lowest_card(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


@compiled
def _layouts(melds: list[int]) -> list[int]:
    layouts = [0]
    for meld in melds:
        # A layout that is added here holds the meld, so the loop passes over it.
        for layout in layouts:
            if not layout & meld and layout | meld not in layouts:
                layouts.append(layout | meld)
    return layouts


@compiled
def _extend(layouts: list[int], additions: list[int], least_size: int) -> list[int]:
    plans = []
    for layout in layouts:
        for addition in additions:
            if not layout & addition and least_size <= (layout | addition).bit_count() <= HAND_SIZE:
                plans.append(layout | addition)
    return plans


@compiled
def _leftovers(cards: list[_Held], plan: int) -> tuple[int, int, int]:
    """The points of the cards outside a plan: in all, of the highest and of the next."""
    total = highest = second = 0
    for _, bit, points in cards:
        if not bit & plan:
            total += points
            if points > highest:
                highest, second = points, highest
            elif points > second:
                second = points
    return total, highest, second


@compiled
def _note_layouts(outlook: Outlook, at: int, cards: list[_Held], layouts: list[int]) -> None:
    deadwood, of_nine, melded = outlook.deadwood[at], outlook.deadwood_of_nine[at], outlook.melded[at]
    in_melds = outlook.in_melds[at]
    for layout in layouts:
        total, highest, second = _leftovers(cards, layout)
        size = layout.bit_count()
        for place, bit, points in cards:
            if not bit & layout:
                if (total - points, -layout) < (deadwood[place], -in_melds[place]):
                    deadwood[place], in_melds[place] = total - points, layout
                left = total - points - (second if points == highest else highest)
                if left < of_nine[place]:
                    of_nine[place] = left
                if size > melded[place]:
                    melded[place] = size


@compiled
def _note_one_draw(deadwood_after: Ints, melded_after: Ints, hand: int, cards: list[_Held], plans: list[int]) -> None:
    for plan in plans:
        total, highest, second = _leftovers(cards, plan)
        drawn, size = lowest_card(plan & ~hand), plan.bit_count()
        for place, bit, points in cards:
            if not bit & plan:
                slot, left = (place, drawn), total - points - (second if points == highest else highest)
                if left < deadwood_after[slot]:
                    deadwood_after[slot] = left
                if size > melded_after[slot]:
                    melded_after[slot] = size


@compiled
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
            place = (hand & (discards & -discards) - 1).bit_count()
            discards &= discards - 1
            second_draws[goal, place, first] += chances[second]
            second_draws[goal, place, second] += chances[first]
