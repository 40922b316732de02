"""Everything that a player needs to check the coach in one position."""

from typing import NamedTuple

from gin_rummy.coach.options import Option, options_of
from gin_rummy.coach.position import Position, evaluation_of
from gin_rummy.engine.cards import Card
from gin_rummy.explain.their_hand import reasons_for


class Examination(NamedTuple):
    options: list[Option]
    """As `rank` gives them."""
    beliefs: dict[Card, float]
    """For each unseen card, the chance that the opponent holds it."""
    belief_reasons: list[str]
    """Sentences on why some of those cards are likelier than others."""


def examine(position: Position) -> Examination:
    """Ranks the moves, and says what the coach believes about the opponent's hand."""
    evaluation = evaluation_of(position)
    beliefs = {card: round(chance, 4) for card, chance in evaluation.beliefs.items()}
    return Examination(options_of(evaluation), beliefs, reasons_for(position.view, beliefs))
