"""Phrases for reasons. The opponent speaks as "I", to the player as "you"."""

from collections.abc import Iterable

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.melds import is_set

REAL_RISK = 0.15
"""A smaller chance of an undercut is seldom why a knock is passed up."""


def listed(cards: Iterable[Card], last_link: str = "and") -> str:
    """`K♣`, `K♣ and Q♦`, or `K♣, Q♦ and J♦`."""
    *others, last = (card.label for card in cards)
    return f"{', '.join(others)} {last_link} {last}" if others else last


def meld_name(meld: CardSet) -> str:
    """`the run 5♥ 6♥ 7♥`, or `the set 9♣ 9♦ 9♠`."""
    return f"the {'set' if is_set(meld.mask) else 'run'} {' '.join(card.label for card in meld)}"


def counted(number: int, noun: str) -> str:
    """`1 point`, or `10 points`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def percent(chance: float) -> str:
    """A chance from 0 to 1 as `35%`, never rounded to a certainty that it isn't."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"
