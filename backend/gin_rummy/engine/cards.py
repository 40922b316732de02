"""Cards, and sets of cards.

A set of cards is a 52-bit mask: one 13-bit lane for each suit, the ace in its lowest bit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, total_ordering
from typing import NoReturn

from gin_rummy.engine.card_text import codes_in, not_a_card, plain_symbols
from gin_rummy.engine.errors import InvalidCard

RANKS = "A23456789TJQK"
SUITS = "CDHS"
LANE = (1 << 13) - 1
RANK_POINTS = tuple(min(rank + 1, 10) for rank in range(13))

_SUIT_SYMBOLS = "♣♦♥♠"


class Immutable:
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} can't be changed")


@total_ordering
class Card(Immutable):
    """One of the 52 cards: `Card("TS")`, `Card("10s")` and `Card("10♠")` are the same object."""

    __slots__ = ("bit", "code", "index", "label", "points", "rank", "suit")

    code: str
    """The canonical name: `TS`."""
    label: str
    """The card as players write it: `10♠`."""
    index: int
    """The place in `DECK`: 13 × suit + rank."""
    bit: int
    """The card's bit in a `CardSet.mask`."""
    rank: int
    """0 for the ace, up to 12 for the king."""
    suit: int
    """0 to 3: clubs, diamonds, hearts, spades."""
    points: int
    """What the card counts as deadwood."""

    def __new__(cls, text: Card | str) -> Card:
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            raise TypeError(f'A card is text, such as "TS", not {text!r}.')
        card = _BY_CODE.get(text) or _BY_CODE.get(_canonical(text))
        if card is None:
            raise not_a_card(text)
        return card

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index

    def __hash__(self) -> int:
        # Not the address, so that a set of cards has the same order in every process.
        return self.index

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self.code,)


Cards = str | Iterable[Card | str]
"""Several cards: a `CardSet`, a list, or text as people write it, such as `"7H 8H 9H"` or `"♠A23 ♥KQ"`."""


def _canonical(text: str) -> str:
    code = plain_symbols(text).strip()
    # Some letters outside ASCII have an upper case inside it.
    return code.upper().replace("10", "T") if code.isascii() else code


def _make_card(index: int) -> Card:
    suit, rank = divmod(index, 13)
    card = object.__new__(Card)
    fields = {
        "code": RANKS[rank] + SUITS[suit],
        "label": RANKS[rank].replace("T", "10") + _SUIT_SYMBOLS[suit],
        "index": index,
        "bit": 1 << index,
        "rank": rank,
        "suit": suit,
        "points": RANK_POINTS[rank],
    }
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


DECK = tuple(_make_card(index) for index in range(52))
FULL_MASK = (1 << 52) - 1
_BY_CODE = {card.code: card for card in DECK}


def _points_of_every_lane() -> tuple[int, ...]:
    table = [0]
    for points in RANK_POINTS:
        table += [total + points for total in table]
    return tuple(table)


LANE_POINTS = _points_of_every_lane()


def mask_points(mask: int) -> int:
    """What the cards of a mask count, with nothing melded."""
    table = LANE_POINTS
    return table[mask & LANE] + table[mask >> 13 & LANE] + table[mask >> 26 & LANE] + table[mask >> 39]


# A hand and its melds are listed many times over.
@lru_cache(maxsize=1024)
def mask_cards(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, by suit and then by rank."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(cards)


class CardSet(Immutable):
    """An immutable set of cards, in order of suit and then rank: `CardSet("7H 8H 9H")`.

    `|`, `&` and `-` take another set or a single card; `~` gives the rest of the deck.
    """

    __slots__ = ("mask",)

    mask: int

    def __init__(self, cards: Cards = ()) -> None:
        mask = 0
        # A repeat in text is a slip of the pen. In a list it is a union, as for any set.
        for card in distinct_cards(cards) if isinstance(cards, str) else cards:
            mask |= (card if isinstance(card, Card) else listed_card(card)).bit
        _set_mask(self, mask)

    @classmethod
    def from_mask(cls, mask: int) -> CardSet:
        cards = object.__new__(cls)
        _set_mask(cards, mask)
        return cards

    @property
    def points(self) -> int:
        """What the cards count, with nothing melded."""
        return mask_points(self.mask)

    def __iter__(self) -> Iterator[Card]:
        return iter(mask_cards(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str):
            card = Card(card)
        return isinstance(card, Card) and bool(self.mask & card.bit)

    def __or__(self, other: Cards | Card) -> CardSet:
        return CardSet.from_mask(self.mask | _operand(other))

    def __and__(self, other: Cards | Card) -> CardSet:
        return CardSet.from_mask(self.mask & _operand(other))

    def __sub__(self, other: Cards | Card) -> CardSet:
        return CardSet.from_mask(self.mask & ~_operand(other))

    def __invert__(self) -> CardSet:
        return CardSet.from_mask(self.mask ^ FULL_MASK)

    def __le__(self, other: CardSet) -> bool:
        return not self.mask & ~other.mask

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardSet) and self.mask == other.mask

    def __hash__(self) -> int:
        return hash(self.mask)

    def __str__(self) -> str:
        return " ".join(card.code for card in self)

    def __repr__(self) -> str:
        return f"CardSet({str(self)!r})"

    def __reduce__(self) -> tuple[Callable[[int], CardSet], tuple[int]]:
        return CardSet.from_mask, (self.mask,)


# The slot's own setter, which is much quicker than `object.__setattr__`.
_set_mask = vars(CardSet)["mask"].__set__


def card_list(cards: Cards) -> list[Card]:
    """The cards as given, repeats included."""
    if isinstance(cards, str):
        return [_BY_CODE[code] for code in codes_in(cards)]
    return [card if isinstance(card, Card) else listed_card(card) for card in cards]


def listed_card(text: str) -> Card:
    """One card of a list, where the suit may come first."""
    codes = codes_in(text) if isinstance(text, str) and text not in _BY_CODE else []
    return Card(codes[0] if len(codes) == 1 else text)


def distinct_cards(cards: Cards) -> list[Card]:
    """The cards as given. Raises `InvalidCard` for a repeat."""
    given, seen = card_list(cards), 0
    for card in given:
        if seen & card.bit:
            raise InvalidCard(f"{card} is listed more than once, but the deck has only one")
        seen |= card.bit
    return given


def mask_of(cards: Cards | Card) -> int:
    """The mask of a hand, which can't hold a card twice."""
    if isinstance(cards, CardSet):
        return cards.mask
    return cards.bit if isinstance(cards, Card) else sum(card.bit for card in distinct_cards(cards))


def _operand(cards: Cards | Card) -> int:
    if isinstance(cards, CardSet):
        return cards.mask
    return cards.bit if isinstance(cards, Card) else CardSet(cards).mask
