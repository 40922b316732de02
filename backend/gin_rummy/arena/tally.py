"""The counts that a contest collects. They add up in any order, so workers can each keep their own."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

WORST_KEPT = 10


@dataclass
class SideTally:
    points: int = 0
    hands_won: Counter[str] = field(default_factory=Counter)
    """By outcome."""
    turn_times: Counter[int] = field(default_factory=Counter)
    """How many turns took each whole number of microseconds of CPU time."""

    def add(self, other: SideTally) -> None:
        self.points += other.points
        self.hands_won.update(other.hands_won)
        self.turn_times.update(other.turn_times)


class WorstMove(NamedTuple):
    loss: float
    line: str
    kind: str
    played: str
    best: str
    reason: str


@dataclass
class ErrorTally:
    """The errors that the coach found in one side's moves."""

    errors: Counter[str] = field(default_factory=Counter)
    """By kind."""
    hundredths_lost: Counter[str] = field(default_factory=Counter)
    """By kind. Whole numbers, as a sum of floats would depend on its order."""
    worst: list[WorstMove] = field(default_factory=list)
    """The largest loss first."""

    def count(self, move: WorstMove) -> None:
        self.add(ErrorTally(Counter([move.kind]), Counter({move.kind: round(100 * move.loss)}), [move]))

    def add(self, other: ErrorTally) -> None:
        self.errors.update(other.errors)
        self.hundredths_lost.update(other.hundredths_lost)
        self.worst = sorted({*self.worst, *other.worst}, reverse=True)[:WORST_KEPT]


@dataclass
class Tally:
    pairs: Counter[int] = field(default_factory=Counter)
    """How many pairs A won 0, 1 and 2 matches of."""
    hands: int = 0
    sides: tuple[SideTally, SideTally] = field(default_factory=lambda: (SideTally(), SideTally()))
    """A, then B."""
    a_errors: ErrorTally = field(default_factory=ErrorTally)

    def add(self, other: Tally) -> None:
        self.pairs.update(other.pairs)
        self.hands += other.hands
        self.a_errors.add(other.a_errors)
        for side, more in zip(self.sides, other.sides, strict=True):
            side.add(more)
