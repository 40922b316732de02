"""Questions about any cards, outside a match."""

from collections import Counter
from typing import Self

from pydantic import Field, model_validator

from gin_rummy.engine.cards import Card
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.showdown import Outcome
from gin_rummy.wire.base import CardText, MeldsText, Reply, Request, example
from gin_rummy.wire.layouts import ReviewLayout


def _require_distinct(cards: list[Card]) -> None:
    card, times = Counter(cards).most_common(1)[0]
    if times > 1:
        raise ValueError(f"{card} is listed more than once, but the deck has only one")


class MeldsRequest(Request):
    model_config = example({"cards": ["AC", "2C", "3C", "2D", "5D", "5H", "5S", "8H", "9H", "10H"]})

    cards: list[CardText] = Field(min_length=1, max_length=HAND_SIZE + 1)

    @model_validator(mode="after")
    def _check_distinct(self) -> Self:
        _require_distinct(self.cards)
        return self


class ShowdownRequest(Request):
    model_config = example(
        {
            "knocker": ["AC", "2C", "3C", "2D", "5D", "5H", "5S", "8H", "9H", "TH"],
            "melds": [["AC", "2C", "3C"], ["5D", "5H", "5S"], ["8H", "9H", "TH"]],
            "defender": ["4C", "JH", "QH", "KC", "KD", "KS", "6S", "7S", "8S", "9D"],
        }
    )

    knocker: list[CardText] = Field(min_length=HAND_SIZE, max_length=HAND_SIZE)
    """The knocker's cards, after the discard."""
    melds: MeldsText
    """The melds that the knocker declares."""
    defender: list[CardText] = Field(min_length=HAND_SIZE, max_length=HAND_SIZE)

    @model_validator(mode="after")
    def _check_distinct(self) -> Self:
        _require_distinct(self.knocker + self.defender)
        return self


class Showdown(Reply):
    outcome: Outcome
    points: int = Field(examples=[7])
    """For the defender after an undercut, and otherwise for the knocker."""
    knocker: ReviewLayout
    defender: ReviewLayout
