"""A player's results and points lost."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from gin_rummy.game import study
from gin_rummy.game.study import Marks, MatchMarks
from gin_rummy.game.tallies import Counts, Streaks
from gin_rummy.wire.base import Moment, Reply, moment_of


class MatchPoint(Reply):
    """The analysed hands of one match."""

    match_id: str
    started_at: Moment
    assisted: bool
    hands: int
    """How many of its hands have been analysed."""
    points_lost: float
    """In a hand, on average."""

    @classmethod
    def of(cls, marks: MatchMarks) -> Self:
        rounded = {"started_at": moment_of(marks.started_at), "points_lost": round(marks.points_lost, 2)}
        return cls(**marks._asdict() | rounded)


class Statistics(Reply):
    """Your results against one opponent, in every mode. Hands that were imported already played don't count."""

    matches_played: int
    """The matches played to 100 points."""
    matches_won: int
    hands_played: int
    hands_won: int
    gins: int
    gins_against: int
    undercuts: int
    """The hands that you won by an undercut."""
    undercuts_against: int
    current_streak: int
    """Matches won in a row."""
    best_streak: int
    history: list[MatchPoint]
    """Those of the last 200 matches that have an analysed hand, oldest first."""
    points_lost: float | None = Field(examples=[6.2])
    """In a hand, on average, over the analysed ones among the last 500. Null until there is one."""
    points_lost_by_kind: dict[str, float]
    """The same, by kind of error, the costliest first."""
    outdated: int
    """How many of those hands an earlier coach graded. Their figures stand until they are analysed again."""

    @classmethod
    def of(cls, counts: Counts, streaks: Streaks, history: Sequence[MatchMarks], recent: Sequence[Marks]) -> Self:
        return cls(
            outdated=study.count_outdated(recent),
            history=list(map(MatchPoint.of, history)),
            points_lost=study.points_lost_a_hand(recent),
            points_lost_by_kind=study.lost_by_kind(recent),
            **counts._asdict(),
            **streaks._asdict(),
        )
