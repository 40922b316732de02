"""The last step of training: how much more than its network says Master should fear a stranger's undercut.

A knock is played where its risk looks low. Against a player who waits for gin, that is most often where the network
has taken them for someone else, so the knocks that are really played are undercut more often than forecast.
"""

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.model import STOCK_COUNTS, Model
from gin_rummy.evaluation.stakes import RESULTS
from training.policy import NO_EXPLORATION, play_step
from training.styles import waiting_styles
from training.tables import open_tables

_TABLES = 256
_LATENESS = (STOCK_COUNTS - 1 - np.arange(STOCK_COUNTS)) / (STOCK_COUNTS - 1 - STOCK_RESERVE)
_CURVES = np.column_stack([np.ones(STOCK_COUNTS), _LATENESS**3])
"""By the count of the stock. Late knocks are rare, so the fit has only these two to weigh."""
_NEWTON_STEPS = 8


def with_wariness(model: Model, steps: int, rng: np.random.Generator) -> Model:
    """Wariness changes which knocks are played, so it is fitted roughly, and then again over so many steps."""
    for count in (steps // 3 + 1, steps):
        model = model._replace(wariness=model.wariness + correction(_knocks(model, count, rng)))
    return model


def correction(knocks: Floats) -> Floats:
    """By the count of the stock, what the log odds lack. A knock is its stock, the risk stated, and 1 if undercut."""
    stock_counts, stated, undercut = knocks.T
    curves, weights = _CURVES[stock_counts.astype(int)], np.zeros(_CURVES.shape[1])
    # A logistic regression, drawn slightly toward no correction in case the knocks are few.
    for _ in range(_NEWTON_STEPS):
        raised = stated * np.exp(curves @ weights)
        risks = raised / (raised + 1 - stated)
        curvature = curves.T * (risks * (1 - risks)) @ curves + np.eye(len(weights))
        weights += np.linalg.solve(curvature, (undercut - risks) @ curves - weights).clip(-1, 1)
    lacking: Floats = (_CURVES @ weights).astype(np.float32)
    return lacking


def _knocks(model: Model, steps: int, rng: np.random.Generator) -> Floats:
    """Those short of gin."""
    tables, knocks = open_tables(_TABLES, rng, waiting_styles(_TABLES, rng)), []
    for _ in range(steps):
        decisions, picks, endings = play_step(model, tables, NO_EXPLORATION, rng)
        short_of_gin = np.append(decisions.declarations.deadwood, 0)[picks.moves.knock] > 0
        figures = (decisions.positions.stock_count, picks.forecast @ (RESULTS < 0), endings.points < 0)
        knocks.append(np.column_stack(figures)[short_of_gin])
    return np.concatenate(knocks)
