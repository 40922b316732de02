"""Cards arranged as melds and deadwood."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import Field

from gin_rummy.engine import showdown, view
from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.melds import Layout as Arrangement
from gin_rummy.wire.base import CardCode, Reply, codes


def layout_fields(layout: Arrangement) -> dict[str, Any]:
    return {
        "melds": [codes(meld) for meld in layout.melds],
        "deadwood_cards": codes(layout.deadwood_cards),
        "deadwood": layout.deadwood,
    }


class Layout(Reply):
    """Cards arranged as melds and leftovers."""

    melds: list[list[CardCode]] = Field(examples=[[["AC", "2C", "3C"], ["5D", "5H", "5S"], ["8H", "9H", "TH"]]])
    deadwood_cards: list[CardCode] = Field(examples=[["2D"]])
    deadwood: int = Field(examples=[2])
    """What the leftovers count: an ace 1, a picture 10, the rest their number."""


class KnockOption(Layout):
    """A legal declaration. To play it, send its `discard` and `melds` to `knock`."""

    discard: CardCode
    layoff_cards: list[CardCode]
    """The cards that the opponent may hold and could lay directly on these melds."""

    @classmethod
    def of(cls, option: view.KnockOption) -> Self:
        return cls(discard=option.discard.code, layoff_cards=codes(option.layoff_cards), **layout_fields(option.layout))


class Layoff(Reply):
    card: CardCode
    onto: int
    """An index into the knocker's `melds`."""


class ReviewLayout(Layout):
    """One side's cards as they were scored."""

    cards: list[CardCode]
    """All of the side's cards."""
    layoffs: list[Layoff]
    """In an order in which they can be laid. These cards are in neither side's `melds`."""

    @classmethod
    def of(cls, cards: CardSet, layout: Arrangement, layoffs: Iterable[showdown.Layoff] = ()) -> Self:
        laid = [Layoff(card=card.code, onto=onto) for card, onto in layoffs]
        return cls(cards=codes(cards), layoffs=laid, **layout_fields(layout))
