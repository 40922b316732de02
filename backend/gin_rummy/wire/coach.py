"""Hints and analyses."""

from typing import Annotated, Self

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

EXAMPLE_LINE = "1-careful-12-40-AC2C3C2D5D5H8H9HTH5SKS-KD7SUQCS2D-B7BE"
Chance = Annotated[float, Field(ge=0, le=1, examples=[0.35])]


def _move_in(view: View, option: coach.Option) -> Move:
    """A move as it looked before it was made, so a stock draw has no card."""
    move = option.move
    if isinstance(move, Draw):
        return move_of(Play(view.seat, move, view.upcard if move.source is Source.UPCARD else None), view.seat)
    return move_of(Play(view.seat, move, move.card), view.seat)


class Endings(Reply):
    """The chance of each way for the hand to end, if you play your best from then on. They add up to 1."""

    gin: Chance
    """You go gin."""
    knock: Chance
    """You knock, and win."""
    undercutting: Chance
    """The opponent knocks, and you win by an undercut."""
    undercut: Chance
    """You knock, and are undercut."""
    loss: Chance
    """The opponent knocks or goes gin, and wins."""
    canceled: Chance


class MoveOption(Reply):
    """A legal move, valued on what you could see."""

    move: Move
    expected_points: float = Field(examples=[6.4])
    """The hand's plain points after this move: negative when the opponent is expected to score."""
    loss: float = Field(examples=[0.0])
    """The chance of winning the match that it gives up, in points like those of a hand at 0–0: 0 or more."""
    grade: coach.Grade
    reason: str
    kind: str | None = Field(examples=[None])
    """For an error, its kind, such as `unsafe_discard`. Later releases may add more."""
    win_chance: Chance
    """For the match, if you play your best from then on."""
    deadwood: int = Field(examples=[12])
    """After the discard, as declared in a knock. For the stock, your count now; for the upcard, after the turn."""
    outs: list[CardCode]
    """For a discard, the unseen cards that would meld more of your hand if drawn next."""
    gin_cards: list[CardCode]
    """For a discard, the unseen cards that would allow gin if drawn next."""
    knock_cards: list[CardCode]
    """For a discard, the unseen cards that would allow a knock if drawn next, gin included."""
    undercut_chance: Chance | None
    """For a knock."""
    danger: Chance | None
    """For a discard, the chance that it would meld for the opponent."""
    endings: Endings | None
    """Null in a hand's analysis, which is large enough already: send the decision's `line` to `/tools/analysis`."""

    @classmethod
    def of(cls, view: View, option: coach.Option, *, with_endings: bool = True) -> Self:
        endings = option.endings._asdict() if with_endings else None
        cards = {name: codes(getattr(option, name)) for name in ("outs", "gin_cards", "knock_cards")}
        return cls(**option._asdict() | cards | {"move": _move_in(view, option), "endings": endings})


class Hint(Reply):
    options: list[MoveOption]
    """The best few moves, best first."""
    position: str = Field(examples=[EXAMPLE_LINE])
    """As a line of text, which `/tools/analysis` takes."""


class Decision(Reply):
    """One of your moves beside the best one."""

    move_index: int
    """Its place in the review's `moves`, from 0."""
    played: Move
    best: Move
    loss: float = Field(examples=[3.1])
    """The chance of winning the match that it gave up, in points like those of a hand at 0–0: 0 or more."""
    grade: coach.Grade
    """`best` and `good` are no errors."""
    reason: str
    kind: str | None = Field(examples=["unsafe_discard"])
    """For an error, its kind. Later releases may add more."""
    position: Position
    """What you could see before the move."""
    line: str = Field(examples=[EXAMPLE_LINE])
    """That position as text, which `/tools/analysis` takes."""
    expected_points: float = Field(examples=[6.4])
    """What that position was worth to you, with the best move."""
    win_chance: Chance
    """For the match, with the best move."""
    played_expected_points: float = Field(examples=[3.3])
    """After the move that you played, and before any luck that followed it."""
    played_win_chance: Chance
    """After the move that you played, and before any luck that followed it."""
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
            kind=decision.kind,
            position=Position(**position_fields(view)),
            line=decision.line,
            expected_points=decision.best.expected_points,
            win_chance=decision.win_chance,
            played_expected_points=decision.played.expected_points,
            played_win_chance=decision.played.win_chance,
            options=[MoveOption.of(view, option, with_endings=False) for option in decision.options],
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
    points_lost: float = Field(examples=[4.6])
    """The sum of the losses of your errors."""
    points_lost_scale: dict[str, float] = Field(examples=[{"learner": 13.0, "careful": 5.0, "master": 0.5}])
    """By opponent's id, the points that it loses in an average hand."""
    model_version: str
    frames: list[Frame]
    """For a replay: frame `i` is the table before move `i` of the review, and the last is the hand's end."""

    @classmethod
    def of(cls, review: Review, analysis: coach.Analysis, seat: Seat) -> Self:
        return cls(
            number=review.result.number,
            decisions=list(map(Decision.of, analysis.decisions)),
            luck=Luck(you=analysis.luck[seat], opponent=analysis.luck[seat.other]),
            points_lost=analysis.points_lost,
            points_lost_scale=dict(coach.POINTS_LOST_SCALE),
            model_version=coach.MODEL_VERSION,
            frames=[Frame.of(match.hand, seat) for match in review.positions],
        )
