"""What is kept of a hand's analysis, and what many of them add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from hashlib import sha256
from statistics import fmean
from typing import NamedTuple

from gin_rummy import coach
from gin_rummy.engine.moves import Seat
from gin_rummy.game.drills import Drill, DrillOffer, makes_a_drill
from gin_rummy.game.record import Record
from gin_rummy.game.reviews import Review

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


class Findings(NamedTuple):
    marks: Marks
    accuracy: float | None
    decisions: int
    drills: list[DrillOffer]


class MatchAccuracy(NamedTuple):
    """The accuracy over the hands of one match that one model analysed."""

    match_id: str
    started_at: int
    assisted: bool
    hands: int
    decisions: int
    accuracy: float
    model_version: str
    points_lost: float | None


def analyse(record: Record, seat: Seat, review: Review) -> coach.Analysis:
    return coach.analyse(review.positions[0], review.moves, seat, record.computer)


def _drill_id(record: Record, seat: Seat, number: int, decision: coach.Decision) -> str:
    return sha256(f"{record.id}:{seat:d}:{number}:{decision.move_index}".encode()).hexdigest()[:24]


def findings_of(record: Record, seat: Seat, number: int, analysis: coach.Analysis) -> Findings:
    played_at = record.finished_at or record.updated_at
    wrong = [(decision, decision.kind) for decision in analysis.decisions if decision.kind is not None]
    errors = [Error(made.move_index, kind, made.played.grade.value, made.played.loss) for made, kind in wrong]
    drills = [
        DrillOffer(Drill(_drill_id(record, seat, number, made), kind, made.line, played_at), makes_a_drill(made))
        for made, kind in wrong
    ]
    marks = Marks(number, played_at, analysis.points_lost, analysis.luck[seat], errors)
    return Findings(marks, analysis.accuracy, len(analysis.decisions), drills)


def points_lost_a_hand(hands: Sequence[Marks]) -> float | None:
    return round(fmean(hand.points_lost for hand in hands), 2) if hands else None


def lost_by_kind(hands: Sequence[Marks]) -> dict[str, float]:
    """Points lost a hand, the costliest kind first."""
    totals: defaultdict[str, float] = defaultdict(float)
    for hand in hands:
        for error in hand.errors:
            totals[error.kind] += error.loss
    return {kind: round(total / len(hands), 2) for kind, total in sorted(totals.items(), key=lambda pair: -pair[1])}


def errors_by_kind(hands: Sequence[Marks]) -> Counter[str]:
    return Counter(error.kind for hand in hands for error in hand.errors)


def stretches(newest_first: Sequence[Marks]) -> list[Sequence[Marks]]:
    """The hands in equal runs, oldest first, for a trend. Only the oldest may be short."""
    size = max(_LEAST_IN_A_POINT, -(-len(newest_first) // _TREND_POINTS))
    return [newest_first[start : start + size] for start in range(0, len(newest_first), size)][::-1]


def accuracy_over(history: Sequence[MatchAccuracy]) -> float | None:
    """By one model alone: today's if it has graded any of them, and else the latest match's."""
    versions = [point.model_version for point in history]
    if not versions:
        return None
    model = coach.MODEL_VERSION if coach.MODEL_VERSION in versions else versions[-1]
    alike = [point for point in history if point.model_version == model]
    return sum(point.accuracy * point.decisions for point in alike) / sum(point.decisions for point in alike)
