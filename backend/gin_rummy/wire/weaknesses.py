"""Points lost, by kind of error and over time."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from gin_rummy import coach
from gin_rummy.game import study
from gin_rummy.game.study import Marks
from gin_rummy.wire.base import Moment, Reply, Request, example, moment_of


class Weakness(Reply):
    kind: str = Field(examples=["unsafe_discard"])
    title: str
    lesson: str
    points_lost: float
    """In a hand, on average."""
    errors: int


class Stretch(Reply):
    """A run of hands."""

    ended_at: Moment
    hands: int
    points_lost: float
    """In a hand, on average."""
    by_kind: dict[str, float]


class Weaknesses(Reply):
    """Of the analysed ones among your last 500 hands, against anyone."""

    model_version: str
    hands: int
    outdated: int
    """How many of them an earlier coach graded. Their figures stand until they are analysed again."""
    pending: int
    """The hands that wait for an analysis, counted up to 1,000."""
    points_lost: float | None
    """In a hand, on average. Null with no hands."""
    points_lost_scale: dict[str, float]
    """What each computer opponent loses in a hand."""
    kinds: list[Weakness]
    """Every kind of error, the costliest first."""
    trend: list[Stretch]
    """Oldest first."""

    @classmethod
    def of(cls, recent: Sequence[Marks], pending: int) -> Self:
        lost, errors = study.lost_by_kind(recent), study.errors_by_kind(recent)
        kinds = [
            Weakness(kind=kind, title=title, lesson=lesson, points_lost=lost.get(kind, 0), errors=errors[kind])
            for kind, (title, lesson) in coach.KINDS.items()
        ]
        return cls(
            model_version=coach.MODEL_VERSION,
            hands=len(recent),
            outdated=study.count_outdated(recent),
            pending=pending,
            points_lost=study.points_lost_a_hand(recent),
            points_lost_scale=dict(coach.POINTS_LOST_SCALE),
            kinds=sorted(kinds, key=lambda weakness: -weakness.points_lost),
            trend=[
                Stretch(
                    ended_at=moment_of(hands[0].played_at),
                    hands=len(hands),
                    points_lost=study.points_lost_a_hand(hands) or 0,
                    by_kind=study.lost_by_kind(hands),
                )
                for hands in study.stretches(recent)
            ],
        )


class CatchUp(Request):
    model_config = example({})

    match_id: str | None = Field(default=None, max_length=64)
    """To analyse this match's hands alone. It may be a friend match."""


class Progress(Reply):
    analysed: int
    """By this request."""
    pending: int
    """The hands that still wait, counted up to 1,000. Ask again until it is 0."""
