"""Hints and analyses."""

from typing import Self

from pydantic import Field

from gin_rummy import coach
from gin_rummy.engine.hand import Hand
from gin_rummy.engine.moves import Draw, Play, Seat, Source
from gin_rummy.engine.view import View
from gin_rummy.game.reviews import Review
from gin_rummy.wire.base import CardCode, Reply, codes
from gin_rummy.wire.layouts import ReviewLayout
from gin_rummy.wire.matches import Position, position_fields
from gin_rummy.wire.moves import Move, move_of
from gin_rummy.wire.reviews import layout_in


def _move_in(view: View, option: coach.Option) -> Move:
    """A move as it looked before it was made, so a stock draw has no card."""
    move = option.move
    if isinstance(move, Draw):
        return move_of(Play(view.seat, move, view.upcard if move.source is Source.UPCARD else None), view.seat)
    return move_of(Play(view.seat, move, move.card), view.seat)


class MoveOption(Reply):
    """A legal move, valued on what you could see."""

    move: Move
    expected_points: float = Field(examples=[6.4])
    """What the hand is worth to you after this move. Negative when the opponent is expected to score."""
    loss: float = Field(examples=[0.0])
    """The expected points given up beside the best move: 0 or more."""
    grade: coach.Grade
    reason: str

    @classmethod
    def of(cls, view: View, option: coach.Option) -> Self:
        return cls(
            move=_move_in(view, option),
            expected_points=option.expected_points,
            loss=option.loss,
            grade=option.grade,
            reason=option.reason,
        )


class Hint(Reply):
    options: list[MoveOption]
    """The best few moves, best first."""

    @classmethod
    def of(cls, view: View, opponent: str | None) -> Self:
        """Thinks for a few milliseconds."""
        return cls(options=[MoveOption.of(view, option) for option in coach.hint(view, opponent)])


class Decision(Reply):
    """One of your moves beside the best one."""

    move_index: int
    """Its place in the review's `moves`, from 0."""
    played: Move
    best: Move
    loss: float = Field(examples=[3.1])
    """The expected points that it gave up: 0 or more."""
    grade: coach.Grade
    """`best` and `good` are no errors."""
    reason: str
    position: Position
    """What you could see before the move."""
    expected_points: float = Field(examples=[6.4])
    """What that position was worth to you, with the best move."""
    options: list[MoveOption]
    """Every legal move, best first."""

    @classmethod
    def of(cls, decision: coach.Decision) -> Self:
        view = decision.view
        return cls(
            move_index=decision.move_index,
            played=_move_in(view, decision.played),
            best=_move_in(view, decision.best),
            loss=decision.played.loss,
            grade=decision.played.grade,
            reason=decision.played.reason,
            position=Position(**position_fields(view)),
            expected_points=decision.best.expected_points,
            options=[MoveOption.of(view, option) for option in decision.options],
        )


class Luck(Reply):
    """What the deal and the stock gave each side beyond the average, in points."""

    you: float = Field(examples=[4.2])
    opponent: float = Field(examples=[-7.5])


class Frame(Reply):
    """The table between two moves, with both hands shown."""

    you: ReviewLayout
    opponent: ReviewLayout
    discard_pile: list[CardCode]
    stock_count: int

    @classmethod
    def of(cls, hand: Hand, seat: Seat) -> Self:
        return cls(
            you=layout_in(hand, seat),
            opponent=layout_in(hand, seat.other),
            discard_pile=codes(hand.discard_pile),
            stock_count=len(hand.stock),
        )


class Analysis(Reply):
    """A finished hand, graded. The values are a model's estimates."""

    number: int = Field(examples=[1])
    decisions: list[Decision]
    luck: Luck
    accuracy: float | None = Field(examples=[84.5])
    """From 0 to 100. Null if the hand ended before you moved."""
    model_version: str
    frames: list[Frame]
    """For a replay: frame `i` is the table before move `i` of the review, and the last is the hand's end."""

    @classmethod
    def of(cls, review: Review, analysis: coach.Analysis, seat: Seat) -> Self:
        return cls(
            number=review.result.number,
            decisions=list(map(Decision.of, analysis.decisions)),
            luck=Luck(you=analysis.luck[seat], opponent=analysis.luck[seat.other]),
            accuracy=analysis.accuracy,
            model_version=coach.MODEL_VERSION,
            frames=[Frame.of(match.hand, seat) for match in review.positions],
        )
