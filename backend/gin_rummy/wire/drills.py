"""Positions to solve, and attempts at them."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from gin_rummy import coach
from gin_rummy.engine import moves as engine
from gin_rummy.game import drills, puzzles
from gin_rummy.game.record import FRIEND
from gin_rummy.wire.base import (
    CardText,
    MeldsText,
    Moment,
    OpponentId,
    Reply,
    Request,
    Seat,
    Seed,
    WholeNumber,
    example,
    moment_of,
)
from gin_rummy.wire.coach import EXAMPLE_LINE, MoveOption
from gin_rummy.wire.matches import Position, Score, position_fields
from gin_rummy.wire.moves import Action, Move, move_from, move_of

_EXAMPLE_MOVE = {"action": "discard", "card": "KS"}


class Puzzle(Reply):
    """A position to solve, with no answer."""

    position: str = Field(examples=[EXAMPLE_LINE])
    """As a line of text, which `/tools/analysis` and `/tools/attempt` take."""
    table: Position
    moves: list[Move]
    """The hand so far."""
    score: Score
    opponent: str | None
    """The id of the opponent faced. Null for a sound player."""

    @classmethod
    def at(cls, position: coach.Position) -> Self:
        return cls(**_puzzle_fields(position))


class PuzzleRequest(Request):
    model_config = example({"answer": "play_on", "seed": "first"})

    answer: puzzles.Answer
    """The sort of move that is to solve it. With no knock to be had, `highest` is the highest card of the deadwood."""
    seed: Seed
    """Another seed gives another position."""
    opponent: OpponentId | None = None
    """Left out, a sound player is assumed."""


def _puzzle_fields(position: coach.Position) -> dict[str, Any]:
    view = position.view
    return {
        "position": position.line,
        "table": Position(**position_fields(view)),
        "moves": [move_of(played, view.seat) for played in view.history],
        "score": Score(you=view.score, opponent=view.other_score),
        "opponent": position.opponent,
    }


class Drill(Puzzle):
    """A position in which you made a mistake or a blunder."""

    id: str = Field(examples=["c1d04b7a9e3f5286a0b4d7e9"])
    kind: str = Field(examples=["unsafe_discard"])
    """The kind of error that it was."""
    answers: list[str] = Field(examples=[["other_card"]])
    """The sorts of move that may solve it, as `/tools/puzzle` names them. Mix in positions that have the others."""
    due: bool
    due_at: Moment
    match_path: str = Field(examples=["/matches/5f0c2b7e9a1d4c36b8e47f20d3a9c615"])
    """The match that it was played in, under `/api/v1`."""
    hand_number: int = Field(examples=[3])

    @classmethod
    def of(cls, drill: drills.Drill, origin: drills.Origin, now: int) -> Self:
        collection = "friend-matches" if origin.opponent == FRIEND else "matches"
        source = {"match_path": f"/{collection}/{origin.match_id}", "hand_number": origin.hand_number}
        schedule = {"due": drill.due_at <= now, "due_at": moment_of(drill.due_at)}
        puzzle = _puzzle_fields(coach.Position.read(drill.position))
        return cls(id=drill.id, kind=drill.kind, answers=drill.answers.split(), **schedule, **source, **puzzle)


class DrillPage(Reply):
    items: list[Drill]
    """Those due first."""
    due: int
    """How many are due, counted up to 100."""


class ChosenMove(Request):
    """A draw needs its `source`, and a discard or a knock its `card`. An option's `move` will do as it is."""

    seat: Seat | None = None
    action: Action
    card: CardText | None = None
    source: engine.Source | None = None
    melds: MeldsText = Field(default=[])
    """What a knock declares. Without them, it declares the smallest layout."""

    @model_validator(mode="after")
    def _check_complete(self) -> Self:
        move_from(self.action, self.source, self.card, self.melds)
        return self


class DrillRequest(Request):
    model_config = example({"move": _EXAMPLE_MOVE})

    move: ChosenMove
    utc_offset_minutes: Annotated[int, Field(ge=-1440, le=1440), WholeNumber] | None = None
    """How far your clock is ahead of UTC. With it, a solved drill falls due at 04:00 of your own day."""


class AttemptRequest(Request):
    model_config = example({"position": EXAMPLE_LINE, "move": _EXAMPLE_MOVE})

    move: ChosenMove
    position: str = Field(max_length=coach.LONGEST_LINE)


class Attempt(Reply):
    solved: bool
    """Whether the move is the best, or nearly as good."""
    played: MoveOption
    options: list[MoveOption]
    """Every legal move, best first."""


class DrillAnswer(Attempt):
    due_at: Moment
    """When the drill comes back."""

    @classmethod
    def after(cls, attempt: Attempt, drill: drills.Drill) -> Self:
        return cls(due_at=moment_of(drill.due_at), **dict(attempt))
