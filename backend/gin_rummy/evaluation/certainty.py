"""What is certain about the other hand, from the cards that it is known to hold and those that it could hold.

These bound what the networks may say. Training compiles this module: keep it to the Python that numba takes.
"""

import numpy as np

from gin_rummy.engine.cards import RANK_POINTS
from gin_rummy.engine.draws import meld_makers
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.melds import ACES, meld_masks
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.masks import run_neighbours, same_ranks

MOST_COUNTED = 300
"""With no more possible hands than this, each is tried. A last turn has at most 66, and the turn before it 286."""
MOST_DEADWOOD = 100


def can_be_counted(known: int, unseen: int) -> bool:
    hands, cards = 1, unseen.bit_count()
    for taken in range(HAND_SIZE - known.bit_count()):
        hands = hands * (cards - taken) // (taken + 1)
    return hands <= MOST_COUNTED


def possible_hands(known: int, unseen: int) -> list[int]:
    """Every hand of the known cards and some unseen ones."""
    cards = [1 << index for index in range(unseen.bit_length()) if unseen >> index & 1]
    hidden, choices = HAND_SIZE - known.bit_count(), [0]
    # Late in a hand it is quicker to choose the few cards that are left out.
    is_most = 2 * hidden > len(cards)
    for _ in range(len(cards) - hidden if is_most else hidden):
        choices = [chosen | card for chosen in choices for card in cards if card > chosen]
    return [known | (unseen ^ chosen if is_most else chosen) for chosen in choices]


def meld_bounds(known: Ints, unseen: Ints) -> Ints:
    """By position, of the cards in sight: a mask of those that meld with every possible hand, and one for any hand."""
    bounds = np.empty((2, len(known)), np.int64)
    for at in range(len(known)):
        held, hidden = int(known[at]), int(unseen[at])
        every, some = meld_makers(held), meld_makers(held | hidden)
        if can_be_counted(held, hidden):
            every, some = some, every
            for hand in possible_hands(held, hidden):
                melding = meld_makers(hand)
                every, some = every & melding, some | melding
        bounds[0, at], bounds[1, at] = every, some
    return bounds


def defence(hand: int, runs: int, sets: int) -> int:
    """A hand's least deadwood after its layoffs on these melds."""
    least, direct = least_deadwood(hand), run_neighbours(runs) | same_ranks(sets)
    layoffs = possible = _layable(hand, runs, sets)
    while layoffs and least:
        if not layoffs & ~direct or _layable(layoffs, runs, sets) == layoffs:
            least = min(least, least_deadwood(hand ^ layoffs))
        layoffs = layoffs - 1 & possible
    return least


def _layable(cards: int, runs: int, sets: int) -> int:
    while run_neighbours(runs) & cards & ~runs:
        runs |= run_neighbours(runs) & cards
    return (runs | same_ranks(sets)) & cards


def least_defence(known: int, unseen: int, runs: int, sets: int) -> int:
    """The least `defence` of any possible hand. A depth-first search, which places the known cards first."""
    groups, least = _melds_and_layoffs(known | unseen, runs, sets), MOST_DEADWOOD
    stack = [(0, 0, 0)]
    while len(stack) and least:
        placed, deadwood, first_group = stack.pop()
        if deadwood >= least:
            continue
        unplaced = known & ~placed
        needed = unplaced & -unplaced
        if needed:
            stack.append((placed | needed, deadwood + RANK_POINTS[(needed.bit_length() - 1) % 13], 0))
        else:
            least = min(least, deadwood + _lowest_total(unseen & ~placed, HAND_SIZE - placed.bit_count()))
        for place in range(len(groups) - 1, first_group - 1, -1):
            group = groups[place]
            if not group & placed and group & needed == needed and (placed | group | known).bit_count() <= HAND_SIZE:
                stack.append((placed | group, deadwood, 0 if needed else place + 1))
    return least


def _melds_and_layoffs(cards: int, runs: int, sets: int) -> list[int]:
    """Every group of these cards that would count nothing. A chain of three layoffs is a run of its own."""
    groups, ends = meld_masks(cards), run_neighbours(runs)
    direct = (ends | same_ranks(sets)) & cards
    while direct:
        card = direct & -direct
        direct ^= card
        groups.append(card)
        if card & ends and run_neighbours(card) & cards:
            groups.append(card | run_neighbours(card) & cards)
    return groups


def _lowest_total(cards: int, count: int) -> int:
    total = 0
    for rank in range(13):
        taken = min((cards & ACES << rank).bit_count(), count)
        total, count = total + taken * RANK_POINTS[rank], count - taken
        if not count:
            break
    return total


def note_defences(
    shares: Floats, floors: Ints, known: Ints, unseen: Ints, held: Floats, at: Ints, runs: Ints, sets: Ints
) -> None:
    """Fill in blank arrays for knocks on these `runs` and `sets`, each made `at` a position.

    Where the hands can be counted, `shares` gets the weight of each defence, by the chances that the cards are `held`.
    Elsewhere `floors` gets the least defence.
    """
    first = 0
    while first < len(at):
        position, end = at[first], first + 1
        while end < len(at) and at[end] == position:
            end += 1
        cards, hidden = int(known[position]), int(unseen[position])
        melds = [(int(runs[knock]), int(sets[knock])) for knock in range(first, end)]
        if can_be_counted(cards, hidden):
            _note_shares(shares[first:end], cards, hidden, held[position], melds)
        # Layoffs can't lower a floor of 0, which is the usual one.
        elif least_defence(cards, hidden, 0, 0):
            for place, (on_runs, on_sets) in enumerate(melds):
                same = melds.index((on_runs, on_sets))
                floors[first + place] = (
                    floors[first + same] if same < place else least_defence(cards, hidden, on_runs, on_sets)
                )
        first = end


def _note_shares(shares: Floats, known: int, unseen: int, held: Floats, melds: list[tuple[int, int]]) -> None:
    odds = [(float(chance) + 0.01) / (1.01 - float(chance)) for chance in held]
    hands = [(hand, _weight(hand, unseen, odds), least_deadwood(hand)) for hand in possible_hands(known, unseen)]
    for place, (runs, sets) in enumerate(melds):
        same = melds.index((runs, sets))
        if same < place:
            shares[place] = shares[same]
            continue
        layoffs = run_neighbours(runs) | same_ranks(sets)
        for hand, weight, deadwood in hands:
            shares[place, defence(hand, runs, sets) if hand & layoffs else deadwood] += weight


def _weight(hand: int, unseen: int, odds: list[float]) -> float:
    """How likely a hand is beside the others, taking its cards as independent."""
    # Late in a hand it is quicker to go by the few cards that are left out.
    is_most = 2 * (hand & unseen).bit_count() > unseen.bit_count()
    weight, cards = 1.0, unseen & (~hand if is_most else hand)
    while cards:
        weight *= odds[(cards & -cards).bit_length() - 1]
        cards &= cards - 1
    return 1 / weight if is_most else weight
