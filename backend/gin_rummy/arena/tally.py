"""The counts that a contest collects. They add up in any order, so workers can each keep their own."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field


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


@dataclass
class Tally:
    pairs: Counter[int] = field(default_factory=Counter)
    """How many pairs A won 0, 1 and 2 matches of."""
    hands: int = 0
    sides: tuple[SideTally, SideTally] = field(default_factory=lambda: (SideTally(), SideTally()))
    """A, then B."""

    def add(self, other: Tally) -> None:
        self.pairs.update(other.pairs)
        self.hands += other.hands
        for side, more in zip(self.sides, other.sides, strict=True):
            side.add(more)
