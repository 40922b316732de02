"""The chance of each way that a hand can end.

A forecast already says how likely a win and a loss are. A small network shares each of those out among its endings,
so the two always agree.
"""

from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation.arrays import Floats, Ints, columns, join
from gin_rummy.evaluation.model import softmax
from gin_rummy.evaluation.stakes import RESULTS


class Endings(NamedTuple):
    """The chances of how the hand ends for the seat that moves. They add up to 1."""

    gin: float
    knock: float
    """It knocks short of gin, and wins."""
    undercutting: float
    """The other seat knocks, and is undercut."""
    undercut: float
    """It knocks, and is undercut."""
    loss: float
    """The other seat knocks or goes gin, and wins."""
    canceled: float


GIN, KNOCK, UNDERCUTTING, UNDERCUT, LOSS, CANCELED = range(len(Endings._fields))
WINS, LOSSES = slice(GIN, UNDERCUT), slice(UNDERCUT, CANCELED)
_WON, _LOST, _CANCELED = (np.sign(RESULTS) == sign for sign in (1, -1, 0))


def endings_of_rows(forecasts: Floats, logits: Floats) -> Floats:
    """The chance of each ending after playing on, given the endings network's logits."""
    won, lost = (forecasts[..., results].sum(axis=-1, keepdims=True) for results in (_WON, _LOST))
    return join([won * softmax(logits[..., WINS]), lost * softmax(logits[..., LOSSES]), forecasts[..., _CANCELED]])


def endings_of_knocks(forecasts: Floats, deadwood: Ints) -> Floats:
    """The chance of each ending after a knock."""
    undercut, is_gin, never = forecasts[:, _LOST].sum(axis=1), deadwood == 0, np.zeros(len(forecasts))
    return columns([is_gin, ~is_gin * np.maximum(1 - undercut, 0), never, undercut, never, never])
