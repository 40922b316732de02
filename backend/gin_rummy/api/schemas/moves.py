"""Moves, as they are sent and as they are told."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import Field

from gin_rummy.api.schemas.base import (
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
    seat_of,
)
from gin_rummy.engine.moves import Draw, Knock, Play, Source
from gin_rummy.opponents.choice import Reason

_Label = Annotated[str, Field(max_length=64)]
_Figure = Annotated[float, Field(allow_inf_nan=False)]


class Action(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"
    KNOCK = "knock"


def move_fields(played: Play) -> dict[str, Any]:
    seat, move, card = played
    return {
        "seat": seat_of(seat),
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


@lru_cache(maxsize=1024)
def move_of(played: Play) -> Move:
    """Cached, as every reply tells the hand's moves again and there are few distinct ones."""
    return Move(**move_fields(played))


class Grounds(Reply):
    """A reason as data."""

    code: _Label = Field(examples=["upcard_melds"])
    """The kind of reason."""
    cards: list[CanonicalCard] = Field(max_length=52, fail_fast=True)
    """The cards that it names."""
    figures: dict[_Label, _Figure] = Field(max_length=32, examples=[{"deadwood": 14}])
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
    def of(cls, played: Play, reason: Reason | None) -> Self:
        return cls(**move_fields(played), **reason_fields(reason))


class Versioned(Request):
    model_config = example({})

    version: Version | None = None
    """The `version` of the match as you last saw it. With it, a request is safe to send again: it is played once."""


class DrawRequest(Versioned):
    model_config = example({"source": "stock"})

    source: Source


class DiscardRequest(Versioned):
    model_config = example({"card": "KS"})

    card: CardText


class KnockRequest(Versioned):
    model_config = example({"discard": "KS", "melds": [["AC", "2C", "3C"], ["5D", "5H", "5S"], ["8H", "9H", "TH"]]})

    discard: CardText
    melds: MeldsText
    """The melds that you declare. The cards in none of them are your deadwood."""
