"""The scoring rules tried exhaustively, on card codes. Shares nothing with the engine."""

from functools import cache
from itertools import combinations

ORDER = "A23456789TJQK"


def count(cards):
    return sum(min(ORDER.index(rank) + 1, 10) for rank, _ in cards)


def forms_meld(cards):
    ranks = "".join(sorted((rank for rank, _ in cards), key=ORDER.index))
    suits = {suit for _, suit in cards}
    return len(cards) >= 3 and (len(set(ranks)) == 1 or (len(suits) == 1 and ranks in ORDER))


@cache
def arrangements(cards):
    """Every set of disjoint melds within a frozenset of codes."""
    if not cards:
        return {frozenset()}
    first = min(cards)
    found = set(arrangements(cards - {first}))
    related = [card for card in cards - {first} if card[0] == first[0] or card[1] == first[1]]
    for size in range(2, len(related) + 1):
        for others in combinations(related, size):
            meld = frozenset((first, *others))
            if forms_meld(meld):
                found |= {rest | {meld} for rest in arrangements(cards - meld)}
    return found


def least_count(cards):
    return min(count(cards.difference(*melds)) for melds in arrangements(cards))


@cache
def least_count_with_layoffs(cards, table):
    least = least_count(cards)
    for meld in table:
        for card in cards:
            if forms_meld(meld | {card}):
                least = min(least, least_count_with_layoffs(cards - {card}, table - {meld} | {meld | {card}}))
    return least


def codes(cards):
    return frozenset(map(str, cards))
