"""Moves, as they are sent and as they are told."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from gin_rummy.engine import moves
from gin_rummy.engine.cards import Card, Cards
from gin_rummy.engine.moves import Discard, Draw, Knock, Play, Source
from gin_rummy.opponents.choice import Reason
from gin_rummy.wire.base import (
    CanonicalCard,
    CardCode,
    CardText,
    MeldsText,
    Reply,
    Request,
    Seat,
    Version,
    codes,
    example,
    require_few_fields,
    seat_of,
)
from gin_rummy.wire.limits import OBJECT_FIELDS

_Label = Annotated[str, Field(max_length=64)]
_Figure = Annotated[float, Field(allow_inf_nan=False)]
_Figures = Annotated[dict[_Label, _Figure], Field(max_length=OBJECT_FIELDS), BeforeValidator(require_few_fields)]


class Action(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"
    KNOCK = "knock"


def move_from(action: Action, source: Source | None, card: Card | str | None, melds: Iterable[Cards]) -> moves.Move:
    if action is Action.DRAW:
        if source is None:
            raise ValueError("a draw needs its source")
        return Draw(source)
    if card is None:
        raise ValueError(f"a {action} needs its card")
    return Discard(card) if action is Action.DISCARD else Knock(card, melds)


def move_fields(played: Play, viewer: moves.Seat) -> dict[str, Any]:
    seat, move, card = played
    return {
        "seat": seat_of(seat, viewer),
        "action": Action.DRAW
        if isinstance(move, Draw)
        else Action.KNOCK
        if isinstance(move, Knock)
        else Action.DISCARD,
        "card": None if card is None else card.code,
        "source": move.source if isinstance(move, Draw) else None,
        "melds": [codes(meld) for meld in move.melds] if isinstance(move, Knock) else [],
    }


class Move(Reply):
    """A draw, a discard or a knock."""

    seat: Seat
    action: Action
    card: CardCode | None
    """The card drawn or discarded. Null for a stock draw that you haven't seen."""
    source: Source | None
    """Where a draw came from."""
    melds: list[list[CardCode]]
    """What a knock declared."""


@lru_cache(maxsize=2048)
def move_of(played: Play, viewer: moves.Seat) -> Move:
    """Cached, as every reply tells the hand's moves again and there are few distinct ones."""
    return Move(**move_fields(played, viewer))


class Grounds(Reply):
    """A reason as data."""

    code: _Label = Field(examples=["upcard_melds"])
    """The kind of reason."""
    cards: list[CanonicalCard] = Field(max_length=52, fail_fast=True)
    """The cards that it names."""
    figures: _Figures = Field(examples=[{"deadwood": 14}])
    """The numbers that decided it."""


def reason_fields(reason: Reason | None) -> dict[str, Any]:
    if reason is None:
        return {"reason": None, "grounds": None}
    grounds = (
        Grounds(code=reason.code, cards=codes(reason.cards), figures=dict(reason.figures)) if reason.code else None
    )
    return {"reason": reason.text, "grounds": grounds}


class ReviewMove(Move):
    """A move of a finished hand, with its card shown."""

    reason: str | None = Field(examples=["Took 7♥ for the run 7♥ 8♥ 9♥."])
    """Why the opponent chose it, as recorded at that moment. Null for your own moves."""
    grounds: Grounds | None

    @classmethod
    def of(cls, played: Play, reason: Reason | None, viewer: moves.Seat) -> Self:
        return cls(**move_fields(played, viewer), **reason_fields(reason))


class Versioned(Request):
    model_config = example({})

    version: Version | None = None
    """The `version` of the match as you last saw it. With it, a request is safe to send again: it is played once."""


class DrawRequest(Versioned):
    model_config = example({"source": "stock"})

    source: Source

    def move(self) -> Draw:
        return Draw(self.source)


class DiscardRequest(Versioned):
    model_config = example({"card": "KS"})

    card: CardText

    def move(self) -> Discard:
        return Discard(self.card)


class KnockRequest(Versioned):
    model_config = example({"discard": "KS", "melds": [["AC", "2C", "3C"], ["5D", "5H", "5S"], ["8H", "9H", "TH"]]})

    discard: CardText
    melds: MeldsText
    """The melds that you declare. The cards in none of them are your deadwood."""

    def move(self) -> Knock:
        return Knock(self.discard, self.melds)
