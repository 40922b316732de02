"""The seats, the three kinds of move, and the record of a move played."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from gin_rummy.engine.cards import Card, Cards, card_list


class Seat(IntEnum):
    """The first seat leads the odd hands, and the second the even ones."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> Seat:
        return Seat.SECOND if self is Seat.FIRST else Seat.FIRST

    def __bool__(self) -> bool:
        # So that `if match.winner:` holds for the first seat too.
        return True


class Phase(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"
    HAND_OVER = "hand_over"
    MATCH_OVER = "match_over"


class Source(StrEnum):
    STOCK = "stock"
    UPCARD = "upcard"


@dataclass(frozen=True, slots=True)
class Draw:
    source: Source

    def __post_init__(self) -> None:
        object.__setattr__(self, "source", Source(self.source))


@dataclass(frozen=True, slots=True, init=False)
class Discard:
    card: Card

    def __init__(self, card: Card | str) -> None:
        object.__setattr__(self, "card", Card(card))


@dataclass(frozen=True, slots=True, init=False)
class Knock:
    """A discard with a declaration. Each meld is kept as listed, so that a card named twice is caught."""

    card: Card
    melds: tuple[tuple[Card, ...], ...]

    def __init__(self, card: Card | str, melds: Iterable[Cards]) -> None:
        object.__setattr__(self, "card", Card(card))
        object.__setattr__(self, "melds", tuple(tuple(sorted(card_list(meld))) for meld in melds))


Move = Draw | Discard | Knock


class Play(NamedTuple):
    """A move that was played, with the card that it drew or discarded: None if the viewer didn't see it."""

    seat: Seat
    move: Move
    card: Card | None
