"""What a player has finished of the course, and of the days' positions."""

from typing import NamedTuple

CHAPTERS = ("outs", "upcard", "safety", "knocking", "score")
"""In order. The ids are stored, so none is ever renamed."""
DAYS_KEPT = 30


class Lessons(NamedTuple):
    chapters: frozenset[str] = frozenset()
    positions: frozenset[int] = frozenset()
    """The numbers of the latest days whose position was done."""

    def joined(self, other: "Lessons") -> "Lessons":
        """Gives all that either has finished, so devices may report in any order, and more than once."""
        return Lessons(self.chapters | other.chapters, frozenset(sorted(self.positions | other.positions)[-DAYS_KEPT:]))
