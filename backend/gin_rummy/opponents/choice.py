"""What an opponent is, and what it answers."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gin_rummy.engine.cards import Card
from gin_rummy.engine.errors import WrongPhase
from gin_rummy.engine.moves import Move, Phase
from gin_rummy.engine.view import View


class Reason(NamedTuple):
    """Why a move was chosen: a sentence for players, and its grounds as data."""

    text: str
    code: str
    """A stable name for the kind of reason: `upcard_melds`."""
    cards: tuple[Card, ...] = ()
    """The cards that the sentence names."""
    figures: Mapping[str, float] = {}
    """The numbers that decided it."""


class Choice(NamedTuple):
    move: Move
    reason: Reason


Opponent = Callable[[View], Choice]
"""Deterministic: the same view always gets the same choice."""


def require_turn(view: View) -> None:
    if view.turn is not view.seat or view.phase not in (Phase.DRAW, Phase.DISCARD):
        raise WrongPhase("There is no move to make: it isn't this seat's turn in a hand.")
