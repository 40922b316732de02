"""What an evaluation is told besides the position: what is played for, and against whom."""

from enum import StrEnum


class Stakes(StrEnum):
    MATCH = "match"
    """Winning the match, from the view's score."""
    POINTS = "points"
    """The hand's points, whatever the score."""


class OpponentKind(StrEnum):
    """Who holds the other hand. The built-in opponents go by their names: `OpponentKind("careful")`."""

    UNKNOWN = "unknown"
    """Anyone, judged by how they have ended this match's earlier hands."""
    SOUND = "sound"
    """A strong player, of no known habits."""
    LEARNER = "learner"
    CAREFUL = "careful"
    MASTER = "master"
    SHARP = "sharp"
    """The networks take it for Master, whose habits it has. Only its chances in the match differ."""

    @property
    def number(self) -> int:
        """Its place in this order, by which arrays and compiled code know it."""
        return list(OpponentKind).index(self)
