"""From a move's loss to its grade, and to a hand's points lost and accuracy."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import exp
from statistics import fmean


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_error(self) -> bool:
        return self not in (Grade.BEST, Grade.GOOD)


NOISE = 1.0
"""A smaller loss is within the model's own error, and is no fault of the player's."""
_LOSS_BELOW = {Grade.BEST: 0.1, Grade.GOOD: NOISE, Grade.INACCURACY: 2.5, Grade.MISTAKE: 5.0}
_ACCURACY_SCALE = 2.0
"""Each loss of this many points past the noise divides a move's accuracy by e."""
POINTS_LOST_SCALE: Mapping[str, float] = {"learner": 14.7, "careful": 5.5, "master": 1.9}
"""Each opponent's points lost in an average hand, as `python -m tests.benchmarks.coach players` prints them."""


def grade_of(loss: float) -> Grade:
    return next((grade for grade, limit in _LOSS_BELOW.items() if loss < limit), Grade.BLUNDER)


def points_lost_in(losses: Sequence[float]) -> float:
    """The sum of the losses that are errors, so that the kinds of error add up to it."""
    return round(sum((loss for loss in losses if loss >= NOISE), 0.0), 2)


def accuracy_of(losses: Sequence[float]) -> float | None:
    """From 0 to 100, or None with no move to judge. One blunder costs one move's share at most."""
    if not losses:
        return None
    return round(100 * fmean(exp(-max(loss - NOISE, 0) / _ACCURACY_SCALE) for loss in losses), 1)
