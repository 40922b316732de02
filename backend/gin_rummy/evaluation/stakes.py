"""What each way of ending a hand is worth: in points, or at the score of a match.

A forecast is a chance for each of the `RESULTS`. A result between two of them is shared between the two, so that
the expected points of a forecast are exact.
"""

import numpy as np

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.evaluation.arrays import Floats, Ints

_WINS = (1, 4, 8, 13, 19, 26, 32, 40, 55, 90)
RESULTS = np.array([*(-points for points in reversed(_WINS)), 0, *_WINS])
"""The points won, or lost if negative."""
PLAIN_STAKES = RESULTS.astype(np.float32)
"""The stakes of a player who ignores the score."""
_TELLING_RESULTS = np.searchsorted(RESULTS, (-55, -32, -13, -4, 4, 13, 32, 55))


def certain_forecast(points: Ints) -> Floats:
    """The forecast of each result that is already known."""
    return np.stack([np.interp(points, RESULTS, only) for only in np.eye(len(RESULTS))], axis=-1).astype(np.float32)


def win_chances_at(equity: Floats, score: Ints, other_score: Ints) -> Floats:
    """The chance of winning the match after each result."""
    own = np.minimum(score[:, None] + np.maximum(RESULTS, 0), WINNING_SCORE)
    other = np.minimum(other_score[:, None] - np.minimum(RESULTS, 0), WINNING_SCORE)
    return equity[own, other]


def stakes_at(equity: Floats, score: Ints, other_score: Ints) -> Floats:
    """How much each result would change the chance of winning the match, scaled to the size of points."""
    change = win_chances_at(equity, score, other_score) - equity[score, other_score][:, None]
    stakes: Floats = change * (np.abs(PLAIN_STAKES).sum() / np.abs(change).sum(axis=1, keepdims=True))
    return stakes


def stake_inputs(stakes: Floats) -> Floats:
    """How far the score bends the stakes. It changes how the rest of the hand is played, and so the forecast."""
    return (stakes - PLAIN_STAKES)[:, _TELLING_RESULTS] / 20
