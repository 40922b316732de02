"""The base models and the small types that the other schemas share."""

import sys
from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from gin_rummy.engine import moves
from gin_rummy.engine.cards import Card
from gin_rummy.game.modes import HIGHEST_NUMBER, POLICIES, Mode
from gin_rummy.game.record import FRIEND, MATCH_ID
from gin_rummy.opponents.roster import PROFILES
from gin_rummy.wire.limits import OBJECT_FIELDS

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_IS_DOCUMENTED = sys.platform != "emscripten"
"""Reading the fields' docstrings parses their source, and a browser has no OpenAPI document to put them in."""


def require_few_fields(value: object) -> object:
    """Refuses a large object unread. pydantic would describe a fault in every field before counting them."""
    if isinstance(value, dict) and len(value) > OBJECT_FIELDS:
        raise ValueError(f"an object may have at most {OBJECT_FIELDS} fields, not {len(value):,}")
    return value


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=_IS_DOCUMENTED)


class Request(BaseModel):
    # A misspelt field is refused: ignoring `"mod": "practice"` would start a Ranked match.
    model_config = ConfigDict(use_attribute_docstrings=_IS_DOCUMENTED, extra="forbid")

    _few_fields = model_validator(mode="before")(require_few_fields)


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


def one_of(names: Collection[str]) -> AfterValidator:
    """Checks a string against a set that may grow. An enum would make generated clients refuse a new value."""

    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"give one of {', '.join(names)}, not {name[:40]!r}")
        return name

    return AfterValidator(check)


_COMPUTER_MODES = [mode.value for mode, policy in POLICIES.items() if not policy.two_players]
OpponentId = Annotated[str, one_of(PROFILES), Field(examples=["careful"])]
ComputerMode = Annotated[str, one_of(_COMPUTER_MODES), Field(examples=["practice"])]
AnyOpponent = Annotated[str, one_of([*PROFILES, FRIEND]), Field(examples=["careful"])]
AnyMode = Annotated[str, one_of(list(Mode)), Field(examples=["practice"])]
MatchId = Annotated[str, Field(pattern=f"^{MATCH_ID.pattern}$", examples=["5f0c2b7e9a1d4c36b8e47f20d3a9c615"])]
Seed = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{1,64}$")]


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
