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
EQUITY_TABLES = np.array([0, 0, 1, 2, 0])
"""By who is faced: which of a model's tables of match equity holds. All but Learner and Careful count as equals."""
_GIN_LOST, _NO_POINTS, _GIN_WON = np.searchsorted(RESULTS, (-26, 0, 26))
_TELLING_RESULTS = np.searchsorted(RESULTS, (-55, -32, -13, -4, 4, 13, 32, 55))


def certain_forecast(points: Ints) -> Floats:
    """The forecast of each result that is already known."""
    return np.stack([np.interp(points, RESULTS, only) for only in np.eye(len(RESULTS))], axis=-1).astype(np.float32)


def win_chances_at(equity: Floats, faced: Ints | int, score: Ints, other_score: Ints) -> Floats:
    """The chance of winning the match after each result."""
    own = np.minimum(score[:, None] + np.maximum(RESULTS, 0), WINNING_SCORE)
    other = np.minimum(other_score[:, None] - np.minimum(RESULTS, 0), WINNING_SCORE)
    chances: Floats = equity[EQUITY_TABLES[faced][..., None], own, other]
    return chances


def normalised(win_chances: Floats) -> Floats:
    """The chances after each result, as points: a canceled hand is 0, and a bare gin won and lost are 52 apart."""
    swing = win_chances[:, _GIN_WON, None] - win_chances[:, _GIN_LOST, None]
    points: Floats = (win_chances - win_chances[:, _NO_POINTS, None]) * (PLAIN_STAKES[_GIN_WON] * 2 / swing)
    return points


def stakes_at(equity: Floats, faced: Ints | int, score: Ints, other_score: Ints) -> Floats:
    """The same for the networks, scaled to the total of the plain stakes so that none is ever very large."""
    change = normalised(win_chances_at(equity, faced, score, other_score))
    stakes: Floats = change * (np.abs(PLAIN_STAKES).sum() / np.abs(change).sum(axis=1, keepdims=True))
    return stakes


def stake_inputs(stakes: Floats) -> Floats:
    """How far the score bends the stakes. It changes how the rest of the hand is played, and so the forecast."""
    return (stakes - PLAIN_STAKES).take(_TELLING_RESULTS, axis=1) / 20
