"""Phrases for cards, counts and chances, and the two voices that say them."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from gin_rummy.engine.cards import Card, CardSet
from gin_rummy.engine.melds import is_set

LONGEST_LIST = 5
"""More cards than this are counted, not named."""
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_LABEL = re.compile("(?:10|[A2-9JQK])[♣♦♥♠]")


class Voice(NamedTuple):
    """The pronouns for the seat that moves and for the other seat, and the tense."""

    i: str
    me: str
    my: str
    they: str
    them: str
    their: str
    looks_back: bool

    def verb(self, present: str, past: str) -> str:
        return past if self.looks_back else present


COACH = Voice("you", "you", "your", "they", "them", "their", looks_back=False)
OPPONENT = Voice("I", "me", "my", "you", "you", "your", looks_back=True)


def by_rank(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (card.rank, card.suit))


def any_of(cards: Collection[Card], examples: Collection[Card] = ()) -> str:
    """`4♣ or 7♥`, or for many, `any of six live cards (such as 4♣ or 7♥)`."""
    if len(cards) <= LONGEST_LIST:
        return listed(by_rank(cards), "or")
    # High cards are the telling examples: any low one helps a little.
    return f"any of {spelled(len(cards))} live cards (such as {listed(by_rank(examples or cards)[-2:], 'or')})"


def spelled(count: int) -> str:
    """A count of cards, in a word where it can be, so that it isn't taken for a rank."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def cards_named(text: str) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(map(Card, _LABEL.findall(text))))


def listed(cards: Iterable[Card], last_link: str = "and") -> str:
    """`K♣`, `K♣ and Q♦`, or `K♣, Q♦ and J♦`."""
    return joined([card.label for card in cards], last_link)


def joined(phrases: Iterable[str], last_link: str = "and") -> str:
    *others, last = phrases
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
