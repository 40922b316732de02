"""Each legal move with its value, its grade and a sentence. Hints and analysis both come from here."""

from typing import NamedTuple

from gin_rummy.coach.grades import NOISE, Grade, grade_of
from gin_rummy.coach.lessons import lesson
from gin_rummy.coach.merits import merit
from gin_rummy.engine.moves import Move
from gin_rummy.engine.view import View
from gin_rummy.evaluation import Candidate, Evaluation, Faced, Stakes, evaluate

_HINTS = 3


class Option(NamedTuple):
    move: Move
    expected_points: float
    """What the hand is worth to the player after the move, against a sound opponent."""
    loss: float
    """The expected points given up, beside the best move."""
    grade: Grade
    reason: str


def hint(view: View) -> list[Option]:
    """The best few moves, best first. Raises `WrongPhase` unless the seat is to move."""
    evaluation = evaluate(view, Stakes.POINTS, Faced.SOUND)
    # A lesson speaks of a move already made.
    return [
        option_of(evaluation, candidate)._replace(reason=merit(evaluation, candidate))
        for candidate in evaluation.candidates[:_HINTS]
    ]


def option_of(evaluation: Evaluation, candidate: Candidate) -> Option:
    best = evaluation.best
    # Gin can often be had again next turn, so the model may see little lost in passing it. It can never gain.
    passes_gin = best.is_gin and not candidate.is_gin
    value = round(min(candidate.value, best.value - NOISE) if passes_gin else candidate.value, 2)
    loss = round(round(best.value, 2) - value, 2)
    grade = Grade.BLUNDER if passes_gin else grade_of(loss)
    reason = lesson(evaluation, candidate) if grade.is_error else merit(evaluation, candidate)
    return Option(candidate.move, value, loss, grade, reason)
