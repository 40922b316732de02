"""The base models and the small types that the other schemas share."""

import sys
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema

from gin_rummy.engine import moves
from gin_rummy.engine.cards import Card
from gin_rummy.game.modes import HIGHEST_NUMBER
from gin_rummy.opponents.roster import PROFILES

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_IS_DOCUMENTED = sys.platform != "emscripten"
"""Reading the fields' docstrings parses their source, and a browser has no OpenAPI document to put them in."""


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=_IS_DOCUMENTED)


class Request(BaseModel):
    # A misspelt field is refused: ignoring `"mod": "practice"` would start a Ranked match.
    model_config = ConfigDict(use_attribute_docstrings=_IS_DOCUMENTED, extra="forbid")


def example(value: dict[str, Any]) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [value]})


class Seat(StrEnum):
    """`you` is the holder of the token."""

    YOU = "you"
    OPPONENT = "opponent"


def seat_of(seat: moves.Seat, viewer: moves.Seat) -> Seat:
    return Seat.YOU if seat is viewer else Seat.OPPONENT


def seat_or_none(seat: moves.Seat | None, viewer: moves.Seat) -> Seat | None:
    return None if seat is None else seat_of(seat, viewer)


# Closed, as generated clients refuse a value that they don't know. Friend matches have shapes of their own.
class Mode(StrEnum):
    RANKED = "ranked"
    PRACTICE = "practice"
    NUMBERED = "numbered"


if TYPE_CHECKING:
    OpponentId = StrEnum
else:
    OpponentId = StrEnum("OpponentId", {name.upper(): name for name in PROFILES})
    OpponentId.__doc__ = "A computer opponent."


def card_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError('a card is text, such as "TS"')
    return value


def _read_card(value: object) -> Card:
    return Card(card_text(value))


CardCode = Annotated[str, WithJsonSchema({"type": "string", "pattern": "^[A2-9TJQK][CDHS]$", "examples": ["TS"]})]
"""A card in a reply."""

_CARD_TEXT = WithJsonSchema(
    {
        "type": "string",
        "description": "A rank and a suit, in any letter case: `TS`, `10s` and `10♠` are one card.",
        "examples": ["TS"],
    }
)
CardText = Annotated[Card, PlainValidator(_read_card), _CARD_TEXT]
"""A card in a request."""

CanonicalCard = Annotated[str, BeforeValidator(lambda value: _read_card(value).code), _CARD_TEXT]
"""A card in a shape that goes both ways."""

MeldsText = Annotated[list[Annotated[list[CardText], Field(max_length=13)]], Field(max_length=10)]


def codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def _require_number(value: object) -> object:
    if isinstance(value, bool | str):
        raise ValueError("give a whole number, without quotes")
    return value


WholeNumber = BeforeValidator(_require_number)
Version = Annotated[int, Field(ge=0, le=10**12), WholeNumber]
MatchNumber = Annotated[int, Field(ge=1, le=HIGHEST_NUMBER), WholeNumber]
Moment = Annotated[AwareDatetime, Field(examples=["2026-03-14T19:30:00Z"])]


def moment_of(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def moment_or_none(milliseconds: int | None) -> datetime | None:
    return None if milliseconds is None else moment_of(milliseconds)


def milliseconds_of(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)
