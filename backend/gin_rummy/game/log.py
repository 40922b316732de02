"""A match's log: one step for each accepted request, and what still stands after the undos."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import dropwhile
from typing import NamedTuple

from gin_rummy.engine.moves import Knock, Move, Seat
from gin_rummy.game import notation
from gin_rummy.game.notation import ExplainedMove
from gin_rummy.game.record import Record


class Command(StrEnum):
    """The requests that are not moves."""

    NEXT_HAND = "next-hand"
    UNDO = "undo"
    RESTART = "restart"
    JOIN = "join"
    ACCEPT = "accept"
    CANCEL = "cancel"
    REMATCH = "rematch"
    RESIGN = "resign"
    CLAIM = "claim"


Request = Move | Command


class Step(NamedTuple):
    """One accepted request, with the computer's answer."""

    version: int
    """The version of the match that the request was made on."""
    hand_number: int
    seat: Seat
    request: str
    moves: tuple[ExplainedMove, ...] = ()


class LoggedMatch(NamedTuple):
    """A match with its whole log."""

    record: Record
    steps: Sequence[Step]


class Change(NamedTuple):
    record: Record
    step: Step
    successor: Record | None = None
    """The new match that a restart begins."""


def request_name(request: Request) -> str:
    """Names a request. A repeat has the same name, in whatever order a knock lists its melds."""
    if isinstance(request, Command):
        return request.value
    return notation.write_move(Knock(request.card, sorted(request.melds)) if isinstance(request, Knock) else request)


def standing(steps: Iterable[Step]) -> list[Step]:
    """Returns the steps that no later undo took back, without the undos themselves."""
    kept: list[Step] = []
    for logged in steps:
        if logged.request != Command.UNDO:
            kept.append(logged)
        elif (undone := _last_with_moves(kept)) is not None:
            del kept[undone]
    return kept


def _last_with_moves(steps: Sequence[Step]) -> int | None:
    return next((place for place in reversed(range(len(steps))) if steps[place].moves), None)


def taken_back(steps: Sequence[Step]) -> list[Step]:
    """Returns the undos and the steps that they took back. A log means the same without them."""
    stand = {step.version for step in standing(steps)}
    return [step for step in steps if step.version not in stand]


def moves_of(steps: Iterable[Step]) -> list[ExplainedMove]:
    return [move for logged in standing(steps) for move in logged.moves]


class Lateness(StrEnum):
    """What a request with an old version turns out to be."""

    REPEAT = "repeat"
    STILL_MEANT = "still meant"
    STALE = "stale"


def lateness(since: Sequence[Step], version: int, seat: Seat, request: Request) -> Lateness:
    """Judges a request that was sent for an earlier version, by the steps from that version on."""
    if not since or since[0].version != version:
        return Lateness.STALE
    if request in (Command.RESIGN, Command.ACCEPT):
        return Lateness.STILL_MEANT
    name = request_name(request)
    if request in (Command.NEXT_HAND, Command.REMATCH):
        # Both seats ask for these, and neither makes the other's asking stale.
        since = list(dropwhile(lambda step: (step.seat, step.request) == (seat.other, name), since))
        if not since:
            return Lateness.STILL_MEANT
    was_accepted = (since[0].seat, since[0].request) == (seat, name)
    stands = request is Command.UNDO or since[0] in standing(since)
    return Lateness.REPEAT if was_accepted and stands else Lateness.STALE
