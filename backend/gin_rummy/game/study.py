"""What is kept of a hand's analysis, and what many of them add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from hashlib import sha256
from statistics import fmean
from typing import NamedTuple, Self

from gin_rummy import coach
from gin_rummy.engine.moves import Seat
from gin_rummy.game.drills import Drill, DrillOffer, makes_a_drill
from gin_rummy.game.puzzles import sound_answers
from gin_rummy.game.record import Record
from gin_rummy.game.reviews import Review

_WORST_MOVES = 3
RECENT_HANDS = 500
"""Weaknesses and points lost are of this many hands, so that they describe the player of today."""
RECENT_MATCHES = 200
_TREND_POINTS, _LEAST_IN_A_POINT = 20, 5


class Error(NamedTuple):
    move_index: int
    kind: str
    grade: str
    loss: float


class Marks(NamedTuple):
    """One seat's hand, as one model of the coach found it."""

    number: int
    played_at: int
    points_lost: float
    luck: float
    errors: list[Error]
    model_version: str = coach.MODEL_VERSION

    @property
    def is_outdated(self) -> bool:
        return self.model_version != coach.MODEL_VERSION


class Totals(NamedTuple):
    """One seat's marks, added up."""

    hands: int = 0
    points_lost: float = 0
    luck: float = 0
    errors: int = 0

    @classmethod
    def of(cls, marks: Sequence[Marks]) -> Self:
        lost, luck = sum(hand.points_lost for hand in marks), sum(hand.luck for hand in marks)
        return cls(len(marks), lost, luck, sum(len(hand.errors) for hand in marks))


class Findings(NamedTuple):
    marks: Marks
    drills: list[DrillOffer]


class MatchMarks(NamedTuple):
    """The points lost in the analysed hands of one match."""

    match_id: str
    started_at: int
    assisted: bool
    hands: int
    points_lost: float


def analyse(record: Record, seat: Seat, review: Review) -> coach.Analysis:
    return coach.analyse(review.positions[0], review.moves, seat, record.computer)


def _drill_id(record: Record, seat: Seat, number: int, decision: coach.Decision) -> str:
    return sha256(f"{record.id}:{seat:d}:{number}:{decision.move_index}".encode()).hexdigest()[:24]


def _offer(drill_id: str, kind: str, made: coach.Decision, due_at: int) -> DrillOffer:
    answers = " ".join(sorted(sound_answers(made.view, made.options)))
    return DrillOffer(Drill(drill_id, kind, made.line, due_at, answers=answers), makes_a_drill(made))


def findings_of(record: Record, seat: Seat, number: int, analysis: coach.Analysis) -> Findings:
    played_at = record.finished_at or record.updated_at
    wrong = [(decision, decision.kind) for decision in analysis.decisions if decision.kind is not None]
    errors = [Error(made.move_index, kind, made.played.grade.value, made.played.loss) for made, kind in wrong]
    drills = [_offer(_drill_id(record, seat, number, made), kind, made, played_at) for made, kind in wrong]
    marks = Marks(number, played_at, analysis.points_lost, analysis.luck[seat], errors)
    return Findings(marks, drills)


def points_lost_a_hand(hands: Sequence[Marks]) -> float | None:
    return round(fmean(hand.points_lost for hand in hands), 2) if hands else None


def count_outdated(hands: Sequence[Marks]) -> int:
    return sum(hand.is_outdated for hand in hands)


def lost_by_kind(hands: Sequence[Marks]) -> dict[str, float]:
    """Points lost a hand, the costliest kind first."""
    totals: defaultdict[str, float] = defaultdict(float)
    for hand in hands:
        for error in hand.errors:
            totals[error.kind] += error.loss
    return {kind: round(total / len(hands), 2) for kind, total in sorted(totals.items(), key=lambda pair: -pair[1])}


def errors_by_kind(hands: Sequence[Marks]) -> Counter[str]:
    return Counter(error.kind for hand in hands for error in hand.errors)


def worst_errors(hands: Sequence[Marks]) -> list[tuple[int, Error]]:
    """Returns the costliest few, each with its hand's number."""
    errors = [(hand.number, error) for hand in hands for error in hand.errors]
    return sorted(errors, key=lambda numbered: -numbered[1].loss)[:_WORST_MOVES]


def stretches(newest_first: Sequence[Marks]) -> list[Sequence[Marks]]:
    """The hands in equal runs, oldest first, for a trend. Only the oldest may be short."""
    size = max(_LEAST_IN_A_POINT, -(-len(newest_first) // _TREND_POINTS))
    return [newest_first[start : start + size] for start in range(0, len(newest_first), size)][::-1]
