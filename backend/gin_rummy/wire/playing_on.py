"""Playing on from the middle of a finished hand."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from gin_rummy.engine.cards import DECK, distinct_cards
from gin_rummy.engine.hand import HAND_SIZE, TURN_LIMIT
from gin_rummy.engine.shuffle import shuffled_deck
from gin_rummy.wire.base import CardText, OpponentId, Reply, Request, Seat, WholeNumber, codes, example
from gin_rummy.wire.coach import EXAMPLE_LINE
from gin_rummy.wire.drills import ChosenMove
from gin_rummy.wire.matches import Position
from gin_rummy.wire.moves import Move
from gin_rummy.wire.reviews import Review
from gin_rummy.wire.tools import ScoreRequest

_STOCK_SIZE = len(DECK) - 2 * HAND_SIZE - 1
_Hand = Annotated[list[CardText], Field(min_length=HAND_SIZE, max_length=HAND_SIZE)]
_EXAMPLE = codes(shuffled_deck("match-7", 1))


class WholeDeal(Request):
    """The `deal` of a hand's review."""

    you: _Hand
    opponent: _Hand
    upcard: CardText
    stock: list[CardText] = Field(min_length=_STOCK_SIZE, max_length=_STOCK_SIZE)

    @model_validator(mode="after")
    def _check_distinct(self) -> Self:
        distinct_cards([*self.you, *self.opponent, self.upcard, *self.stock])
        return self


class PlayedOn(Reply):
    """The hand at your next move, or at its end."""

    table: Position
    moves: list[Move]
    """The whole hand so far. Send them back with your next move added."""
    position: str | None = Field(examples=[EXAMPLE_LINE])
    """As a line of text, which `/tools/analysis` takes. Null once the hand is over."""
    review: Review | None
    """Null until the hand is over."""


class PlayOnRequest(Request):
    model_config = example(
        {
            "deal": {"you": _EXAMPLE[:10], "opponent": _EXAMPLE[10:20], "upcard": _EXAMPLE[20], "stock": _EXAMPLE[21:]},
            "moves": [{"action": "draw", "source": "stock"}],
            "opponent": "careful",
        }
    )

    deal: WholeDeal
    moves: list[ChosenMove] = Field(default=[], max_length=2 * TURN_LIMIT, fail_fast=True)
    """Both seats' moves from the deal on. A knock needs its `melds`."""
    leader: Seat = Seat.YOU
    """Who had the hand's first turn."""
    hand_number: Annotated[int, Field(ge=1, le=1_000_000), WholeNumber] = 1
    score: ScoreRequest = ScoreRequest()
    """Before the hand."""
    opponent: OpponentId | None = None
    """Left out, Master plays the other seat."""
