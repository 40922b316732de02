"""A player's results, points lost and accuracy."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from gin_rummy.game import study
from gin_rummy.game.study import Marks, MatchAccuracy
from gin_rummy.game.tallies import Counts, Streaks
from gin_rummy.wire.base import Moment, Reply, moment_of


class AccuracyPoint(Reply):
    """The accuracy over the analysed hands of one match."""

    match_id: str
    started_at: Moment
    assisted: bool
    hands: int
    """How many of its hands have been analysed."""
    accuracy: float = Field(examples=[84.5])
    model_version: str
    """The coach that graded those hands. Any of the match that another graded first are left out."""
    points_lost: float | None
    """In a hand, on average, by today's coach. Null until it has analysed one."""

    @classmethod
    def of(cls, point: MatchAccuracy) -> Self:
        return cls(
            match_id=point.match_id,
            started_at=moment_of(point.started_at),
            assisted=point.assisted,
            hands=point.hands,
            accuracy=round(point.accuracy, 1),
            model_version=point.model_version,
            points_lost=None if point.points_lost is None else round(point.points_lost, 2),
        )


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
    accuracy: float | None = Field(examples=[84.5])
    """From 0 to 100, over the decisions of one model in `history`. Null until a hand has been analysed."""
    history: list[AccuracyPoint]
    """The last 200 matches with an analysed hand, oldest first."""
    points_lost: float | None = Field(examples=[6.2])
    """In a hand, on average, over the last 500 that today's coach has analysed. Null until there is one."""
    points_lost_by_kind: dict[str, float]
    """The same, by kind of error, the costliest first."""

    @classmethod
    def of(cls, counts: Counts, streaks: Streaks, history: Sequence[MatchAccuracy], recent: Sequence[Marks]) -> Self:
        accuracy = study.accuracy_over(history)
        return cls(
            accuracy=None if accuracy is None else round(accuracy, 1),
            history=list(map(AccuracyPoint.of, history)),
            points_lost=study.points_lost_a_hand(recent),
            points_lost_by_kind=study.lost_by_kind(recent),
            **counts._asdict(),
            **streaks._asdict(),
        )
