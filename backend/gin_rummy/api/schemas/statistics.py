"""A player's results and accuracy."""

from typing import Self

from pydantic import Field

from gin_rummy.api.schemas.base import Moment, Reply, moment_of
from gin_rummy.play.statistics import MatchAccuracy, Tally


class AccuracyPoint(Reply):
    """The accuracy over the analysed hands of one match."""

    match_id: str
    started_at: Moment
    assisted: bool
    hands: int
    """How many of its hands have been analysed."""
    accuracy: float = Field(examples=[84.5])
    model_version: str
    """The coach that graded the last of those hands."""

    @classmethod
    def of(cls, point: MatchAccuracy) -> Self:
        return cls(
            match_id=point.match_id,
            started_at=moment_of(point.started_at),
            assisted=point.assisted,
            hands=point.hands,
            accuracy=round(point.accuracy, 1),
            model_version=point.model_version,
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
    """From 0 to 100, over the decisions behind `history`. Null until a hand has been analysed."""
    history: list[AccuracyPoint]
    """The last 200 matches with an analysed hand, oldest first."""

    @classmethod
    def of(cls, tally: Tally) -> Self:
        accuracy = None if tally.accuracy is None else round(tally.accuracy, 1)
        return cls.model_validate(vars(tally) | {"accuracy": accuracy, "history": map(AccuracyPoint.of, tally.history)})
