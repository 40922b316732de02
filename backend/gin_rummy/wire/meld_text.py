"""Several melds in one text: `A♣ 2♣ 3♣ / 5♦ 5♥ 5♠`, `[AC 2C 3C] [5D 5H 5S]`, or just one after another."""

import re
from collections.abc import Iterator

from gin_rummy.engine.card_text import LONGEST_TEXT
from gin_rummy.engine.cards import Card, distinct_cards
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.melds import is_meld

_BETWEEN_MELDS = re.compile(r"[/|;)\]\n]")


def melds_in(text: str) -> list[list[Card]]:
    """Raises `ValueError` rather than guess. Cards that make no melds stay together, for the rules to refuse."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"that is too long for a list of melds: the limit is {LONGEST_TEXT} characters")
    parts = [distinct_cards(part) for part in _BETWEEN_MELDS.split(text)]
    if len(distinct_cards([card for cards in parts for card in cards])) > HAND_SIZE:
        raise ValueError(f"the melds can't have more than {HAND_SIZE} cards")
    melds = []
    for cards in parts:
        # A long run stays in one piece.
        fewest, *others = sorted(_cuts(cards), key=len) or [[cards]]
        if others and len(others[0]) == len(fewest):
            raise ValueError("those cards could be split into melds in two ways: put / between the melds")
        melds += fewest
    return melds


def _cuts(cards: list[Card]) -> Iterator[list[list[Card]]]:
    """Each way to cut the cards, in their order, into melds."""
    if not cards:
        yield []
    for end in range(1, len(cards) + 1):
        if is_meld(cards[:end]):
            yield from ([cards[:end], *rest] for rest in _cuts(cards[end:]))
