"""What each way of ending a hand is worth: in points, or at the score of a match.

A forecast is a chance for each of the `RESULTS`. A result between two of them is shared between the two, so that
the expected points of a forecast are exact.
"""

import numpy as np

from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.evaluation.arrays import Floats, Ints

MOST_POINTS = 125
ALL_POINTS = np.arange(-MOST_POINTS, MOST_POINTS + 1)
"""Every number of points that a hand can win, or lose if negative."""
_WINS = (1, 4, 8, 13, 19, 26, 32, 40, 55, 90)
RESULTS = np.array([*(-points for points in reversed(_WINS)), 0, *_WINS])
"""Those that a forecast gives a chance for."""
AT_RESULTS = MOST_POINTS + RESULTS
"""Their places among `ALL_POINTS`."""
PLAIN_STAKES = RESULTS.astype(np.float32)
"""The stakes of a player who ignores the score."""
EQUITY_TABLES = np.array([[0, 0], [0, 0], [1, 1], [2, 2], [3, 3], [2, 3]])
"""By kind of opponent: the two of a model's tables of match equity whose mean holds.

One with no name counts as an equal, and Sharp is halfway between Careful and Master.
"""
_GIN = 26
_TELLING_RESULTS = np.searchsorted(RESULTS, (-55, -32, -13, -4, 4, 13, 32, 55))


def interpolation(values: Ints, knots: Ints) -> Floats:
    """How each value is shared between the two knots on either side of it."""
    return np.stack([np.interp(values, knots, only) for only in np.eye(len(knots))], axis=-1).astype(np.float32)


def certain_forecast(points: Ints) -> Floats:
    """The forecast of each result that is already known."""
    return interpolation(points, RESULTS)


def equity_at(equity: Floats, opponent: Ints, score: Ints | int, other_score: Ints | int) -> Floats:
    """The chance of winning the match from a score, before the next deal is seen."""
    first, second = (equity[tables[opponent], score, other_score] for tables in EQUITY_TABLES.T)
    chances: Floats = (first + second) / 2
    return chances


def win_chances_at(equity: Floats, opponent: Ints, score: Ints, other_score: Ints) -> Floats:
    """The chance of winning the match after each of `ALL_POINTS`."""
    own = np.minimum(score[:, None] + np.maximum(ALL_POINTS, 0), WINNING_SCORE)
    other = np.minimum(other_score[:, None] - np.minimum(ALL_POINTS, 0), WINNING_SCORE)
    return equity_at(equity, opponent[:, None], own, other)


def in_points(win_chances: Floats, equity: Floats, opponent: Ints) -> Floats:
    """Scales those chances to points: a canceled hand is 0, and a bare gin won and lost are 52 apart.

    At a lopsided score a hand hardly moves the match, and that scale would magnify slivers. So a point is never a
    smaller chance than it is at 0-0.
    """
    swing = win_chances[:, MOST_POINTS + _GIN] - win_chances[:, MOST_POINTS - _GIN]
    scale = 2 * _GIN / np.maximum(swing, equity_at(equity, opponent, _GIN, 0) - equity_at(equity, opponent, 0, _GIN))
    points: Floats = (win_chances - win_chances[:, MOST_POINTS, None]) * scale[:, None]
    return points


def stakes_of(worths: Floats) -> Floats:
    """The worth of each of the `RESULTS` as the networks are told it: scaled to the total of the plain stakes."""
    at_results = worths[:, AT_RESULTS]
    stakes: Floats = at_results * (np.abs(PLAIN_STAKES).sum() / np.abs(at_results).sum(axis=1, keepdims=True))
    return stakes


def stake_inputs(stakes: Floats) -> Floats:
    """How far the score bends the stakes. It changes how the rest of the hand is played, and so the forecast."""
    return (stakes - PLAIN_STAKES).take(_TELLING_RESULTS, axis=1) / 20
