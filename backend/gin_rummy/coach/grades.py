"""From a move's loss to its grade, and to a hand's points lost."""

from collections.abc import Mapping, Sequence
from enum import StrEnum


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
LOSS_BELOW = {Grade.BEST: 0.1, Grade.GOOD: NOISE, Grade.INACCURACY: 2.5, Grade.MISTAKE: 5.0}
POINTS_LOST_SCALE: Mapping[str, float] = {"learner": 13.8, "careful": 5.4, "sharp": 5.1, "master": 1.6}
"""Each opponent's points lost in an average hand, as `python -m tests.benchmarks.level` prints them."""


def grade_of(loss: float) -> Grade:
    return next((grade for grade, limit in LOSS_BELOW.items() if loss < limit), Grade.BLUNDER)


def points_lost_in(losses: Sequence[float]) -> float:
    """The sum of the losses that are errors, so that the kinds of error add up to it."""
    return round(sum((loss for loss in losses if loss >= NOISE), 0.0), 2)
