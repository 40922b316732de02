"""Personal bests, the Top 10s, and what a win gained."""

from typing import Self

from pydantic import Field

from gin_rummy.game.bests import Bests, Gains, Standing
from gin_rummy.wire.base import Moment, Reply, moment_of

ANONYMOUS = "Anonymous"


class RecordGain(Reply):
    improved: bool
    """Whether this win bettered your personal best."""
    rank: int | None
    """The place that this win took in the Top 10. Null if it is outside, or if an earlier win of yours is better."""


class MatchRecords(Reply):
    fastest: RecordGain
    fewest_hands: RecordGain

    @classmethod
    def of(cls, gains: Gains) -> Self:
        return cls(**{board.value: RecordGain(**gain._asdict()) for board, gain in gains.items()})


class PersonalBests(Reply):
    """Null where there is no win yet."""

    fastest_ms: int | None = Field(examples=[412_500])
    fewest_hands: int | None = Field(examples=[4])

    @classmethod
    def of(cls, best: Bests | None) -> Self:
        if best is None:
            return cls(fastest_ms=None, fewest_hands=None)
        return cls(fastest_ms=best.fastest_ms, fewest_hands=best.fewest_hands)


class LeaderboardRow(Reply):
    """A player's best Ranked win."""

    rank: int = Field(examples=[1])
    player_id: str = Field(examples=["9b1f64c0d27a8e35"])
    """The `id` of the player, by which you can find your own row."""
    name: str = Field(examples=[ANONYMOUS])
    elapsed_ms: int = Field(examples=[412_500])
    hands: int = Field(examples=[4])
    finished_at: Moment

    @classmethod
    def of(cls, standing: Standing) -> Self:
        win = standing.win
        return cls(
            rank=standing.rank,
            player_id=standing.player_id,
            name=standing.name or ANONYMOUS,
            elapsed_ms=win.elapsed_ms,
            hands=win.hands,
            finished_at=moment_of(win.finished_at),
        )


class Leaderboard(Reply):
    """The two Top 10s. A tie goes to the better other figure, and then to the earlier win."""

    fastest: list[LeaderboardRow]
    fewest_hands: list[LeaderboardRow]
