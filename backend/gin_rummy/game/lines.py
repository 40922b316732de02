"""Lines of play, and how two copies of one match relate. The terms are git's: ahead, behind, fork, fast-forward."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from gin_rummy.engine.moves import Discard, Draw, Move, Source
from gin_rummy.game import log
from gin_rummy.game.log import Command, LoggedMatch, request_name
from gin_rummy.game.record import PLAYER, Record

MOST_UNDONE = 200
"""How many moves that were taken back a match remembers."""


class Relation(StrEnum):
    """How an offered line relates to a stored one."""

    NEW = "new"
    SAME = "same"
    AHEAD = "ahead"
    BEHIND = "behind"
    FORKED = "forked"


class Line(NamedTuple):
    """The moves of one copy of a match against the computer."""

    hands: Sequence[Sequence[str]]
    """Both seats' moves in each hand dealt, by name."""
    finished_hands: int
    chosen: int
    """How many of the last hand's moves lead up to the player's last one. The rest are the computer's answer."""
    undone: frozenset[str]
    version: int


def compare(stored: Line | None, offered: Line) -> Relation:
    """Tells how an offered line relates to the stored one.

    A line is ahead if it made the other's last move too, even if it then took it back. If each made the other's, as
    after an undo, the higher version is ahead. No line is ahead of one whose finished hands it would change.
    """
    if stored is None:
        return Relation.NEW
    if stored.hands == offered.hands:
        return Relation.SAME
    may_replace = _has_reached(offered, stored) and shared_hands(stored, offered) == stored.finished_hands
    if not _has_reached(stored, offered):
        return Relation.AHEAD if may_replace else Relation.FORKED
    return Relation.AHEAD if may_replace and offered.version >= stored.version else Relation.BEHIND


def _has_reached(line: Line, other: Line) -> bool:
    """Tells whether `line` ever had the player's last move of `other`, in the same position.

    The computer's answer to it is left out: nobody chose it, and near-ties fall differently on different processors.
    """
    number = len(other.hands)
    if len(line.hands) < number or line.hands[: number - 1] != other.hands[:-1]:
        return False
    return line.hands[number - 1][: other.chosen] == other.hands[-1][: other.chosen] or last_move(other) in line.undone


def shared_hands(one: Line, other: Line) -> int:
    """Counts the finished hands that two lines have in common."""
    pairs = zip(one.hands[: one.finished_hands], other.hands, strict=False)
    return next(
        (place for place, (ours, theirs) in enumerate(pairs) if ours != theirs),
        min(one.finished_hands, other.finished_hands),
    )


def line_of(logged: LoggedMatch) -> Line:
    record, steps = logged
    played = [step for step in log.standing(steps) if step.moves or step.request == Command.NEXT_HAND]
    hands: list[list[str]] = [[] for _ in range(record.match.hand.number)]
    for step in played:
        hands[step.hand_number - 1] += _names(move for move, _ in step.moves)
    answer = len(played[-1].moves) - (played[-1].request != Command.NEXT_HAND) if played else 0
    undone = frozenset(record.undone.split())
    return Line(hands, len(record.match.results), len(hands[-1]) - answer, undone, record.version)


def digest(hand_number: int, moves: Iterable[Move]) -> str:
    """Names a move by the moves of its hand, up to and including it."""
    return _digest(hand_number, _names(moves))


def last_move(line: Line) -> str:
    """Returns the digest of the player's last move."""
    return _digest(len(line.hands), line.hands[-1][: line.chosen])


def was_undone_to(record: Record) -> bool:
    """Tells whether a move was ever taken back that led from the position as it stands."""
    hand = record.match.hand
    played, undone = [each.move for each in hand.history], record.undone.split()
    moves: list[Move] = [*map(Draw, Source), *map(Discard, record.match.view(PLAYER).cards)]
    return any(digest(hand.number, [*played, move]) in undone for move in moves)


def with_undone(undone: str, more: Iterable[str]) -> str:
    """Adds digests to a record's `undone`, and drops the oldest past the limit."""
    return " ".join(list(dict.fromkeys([*undone.split(), *more]))[-MOST_UNDONE:])


def _digest(hand_number: int, names: Sequence[str]) -> str:
    return sha256(f"{hand_number} {' '.join(names)}".encode()).hexdigest()[:8]


def _names(moves: Iterable[Move]) -> list[str]:
    return list(map(request_name, moves))
