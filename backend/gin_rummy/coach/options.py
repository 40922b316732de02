"""Each legal move with its value, its grade and a sentence. Hints, analyses and the board all come from here."""

from typing import NamedTuple

from gin_rummy.coach.grades import NOISE, Grade, grade_of
from gin_rummy.coach.lessons import lesson, merit
from gin_rummy.coach.position import Position, evaluation_of
from gin_rummy.engine.cards import CardSet
from gin_rummy.engine.draws import NO_DRAWS, draws_to
from gin_rummy.engine.moves import Discard, Knock, Move
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate, Endings, Evaluation

_HINTS = 3


class Option(NamedTuple):
    """A legal move, valued on what the seat could see and for a seat that plays its best from then on."""

    move: Move
    expected_points: float
    """The hand's plain points after the move."""
    loss: float
    """The chance of winning the match that it gives up, in points: about those of a hand at 0–0."""
    grade: Grade
    reason: str
    kind: str | None
    """For an error, its key in `KINDS`."""
    win_chance: float
    """For the match, from 0 to 1."""
    deadwood: int
    """After the discard, as declared in a knock. For the stock it is the count now; for the upcard, after the turn."""
    outs: CardSet
    """After a plain discard, the unseen cards that would let more of the hand be melded if drawn next."""
    gin_cards: CardSet
    """The unseen cards that would allow gin."""
    knock_cards: CardSet
    """The unseen cards that would allow a knock, gin included."""
    undercut_chance: float | None
    """For a knock."""
    danger: float | None
    """For a plain discard, the chance that it would meld for the opponent."""
    endings: Endings
    """The chance of each way for the hand to end."""


def rank(position: Position) -> list[Option]:
    """Both draws, or each legal discard and distinct declaration, best first."""
    return options_of(evaluation_of(position))


def hint(view: View, opponent: str | None = None) -> list[Option]:
    """The best few moves, best first. Raises `WrongPhase` unless the seat is to move."""
    return rank(Position.of(view, opponent))[:_HINTS]


def options_of(evaluation: Evaluation) -> list[Option]:
    return [_option(evaluation, candidate) for candidate in evaluation.candidates]


def loss_of(evaluation: Evaluation, candidate: Candidate) -> float:
    # Gin can often be had again next turn, so the model may see little lost in passing it. It can never gain.
    least = NOISE if _passes_gin(evaluation, candidate) else 0.0
    return round(max(evaluation.best.value - candidate.value, least), 2)


def _passes_gin(evaluation: Evaluation, candidate: Candidate) -> bool:
    return evaluation.best.is_gin and not candidate.is_gin


def _option(evaluation: Evaluation, candidate: Candidate) -> Option:
    view, move, loss = evaluation.view, candidate.move, loss_of(evaluation, candidate)
    grade = grade_of(loss)
    kind, reason = lesson(evaluation, candidate) if grade.is_error else (None, merit(evaluation, candidate))
    thrown = move.card if isinstance(move, Discard) and not view.is_last_turn else None
    draws = draws_to(view.cards - thrown, view.unseen_cards) if thrown else NO_DRAWS
    return Option(
        move=move,
        expected_points=round(candidate.expected_points, 2),
        loss=loss,
        grade=grade,
        reason=reason,
        kind=kind,
        win_chance=round(candidate.win_chance, 4),
        deadwood=candidate.deadwood,
        outs=draws.outs,
        gin_cards=draws.gin_cards,
        knock_cards=draws.knock_cards,
        undercut_chance=round(candidate.risk, 4) if isinstance(move, Knock) else None,
        danger=round(evaluation.danger(thrown), 4) if thrown else None,
        endings=Endings(*(round(chance, 4) for chance in candidate.endings)),
    )
