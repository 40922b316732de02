"""A match's log: one step for each accepted request, and what still stands after the undos."""

from collections.abc import Iterable
from enum import StrEnum

from gin_rummy.engine.moves import Knock, Move
from gin_rummy.play import notation
from gin_rummy.play.notation import ExplainedMove
from gin_rummy.store.matches import StepRow


class Command(StrEnum):
    """The requests that are not moves."""

    NEXT_HAND = "next-hand"
    UNDO = "undo"
    RESTART = "restart"


def request_name(request: Move | Command) -> str:
    """The same text for a request and its repeat, in whatever order a knock lists its melds."""
    if isinstance(request, Command):
        return request.value
    return notation.write_move(Knock(request.card, sorted(request.melds)) if isinstance(request, Knock) else request)


def step(version: int, hand_number: int, request: Move | Command, moves: Iterable[ExplainedMove] = ()) -> StepRow:
    return StepRow(version, hand_number, request_name(request), notation.write_explained(moves))


def standing(steps: Iterable[StepRow]) -> list[StepRow]:
    """The steps that no later undo took back. The undos themselves drop out."""
    kept: list[StepRow] = []
    for logged in steps:
        if logged.request != Command.UNDO:
            kept.append(logged)
        elif kept:
            kept.pop()
    return kept


def moves_of(steps: Iterable[StepRow]) -> list[ExplainedMove]:
    return [move for logged in standing(steps) for move in notation.read_explained(logged.moves)]
