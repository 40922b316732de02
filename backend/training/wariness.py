"""The last step of training: correcting the odds of an undercut by the knocks that are really played.

A knock is played where its risk looks low, and so most often where the network has underrated it. That is worst
against a stranger who waits for gin, and has been taken for someone else.
"""

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation import profile
from gin_rummy.evaluation.appraisal import calls_for_wariness
from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.model import STOCK_COUNTS, Model
from gin_rummy.evaluation.stakes import RESULTS
from training.policy import NO_EXPLORATION, pick
from training.styles import CAREFUL, LEARNER, SELF, fixed_style, waiting_styles
from training.tables import Events, advance, face, open_tables

_TABLES = 256
_LATENESS = (STOCK_COUNTS - 1 - np.arange(STOCK_COUNTS)) / (STOCK_COUNTS - 1 - STOCK_RESERVE)
_CURVES = np.column_stack([np.ones(STOCK_COUNTS), _LATENESS**3])
"""By the count of the stock. Late knocks are rare, so the fit is only a constant and a rise toward the end."""
_NEWTON_STEPS = 8
_NEVER = -1e6
_NAMED_STYLES = {
    profile.SOUND: fixed_style(SELF, (profile.SOUND, profile.SOUND)),
    profile.LEARNER: fixed_style(LEARNER, (profile.LEARNER, profile.UNKNOWN)),
    profile.CAREFUL: fixed_style(CAREFUL, (profile.CAREFUL, profile.UNKNOWN)),
    profile.MASTER: fixed_style(SELF, (profile.MASTER, profile.UNKNOWN)),
}


def with_wariness(model: Model, steps: int, rng: np.random.Generator) -> Model:
    """Of a stranger first, since that is part of how Master plays. The others need less correcting, and fewer steps."""
    model = fitted(model, profile.UNKNOWN, steps, rng)
    for faced, stream in zip(_NAMED_STYLES, rng.spawn(len(_NAMED_STYLES)), strict=True):
        model = fitted(model, faced, steps // 2, stream)
    return model


def fitted(model: Model, faced: int, steps: int, rng: np.random.Generator) -> Model:
    """Wariness changes which knocks are played, so it is fitted roughly, and then again from `steps` moves a table."""
    model = model._replace(wariness=model.wariness.copy())
    for count in (steps // 3 + 1, steps):
        model.wariness[faced] += correction(_knocks(model, faced, count, rng))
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


def _knocks(model: Model, faced: int, steps: int, rng: np.random.Generator) -> Floats:
    """The knocks short of gin that are played where wariness applies, as `correction` takes them."""
    styles = waiting_styles(_TABLES, rng) if faced == profile.UNKNOWN else _NAMED_STYLES[faced]
    tables, knocks = open_tables(_TABLES, rng, styles), []
    # Only Master faces a stranger. The coach must be as true for a player who knocks at once as for one who heeds it.
    is_hasty = (np.arange(_TABLES) % 2 == 1) & (faced != profile.UNKNOWN)
    for _ in range(steps):
        seats, decisions, events = tables["seat"].copy(), face(model, tables), Events.blank(_TABLES)
        positions, may_knock = decisions.positions, np.isin(np.arange(_TABLES), decisions.declarations.position)
        decisions.row_values[is_hasty & may_knock & (seats == 0)] = _NEVER
        picks = pick(tables, decisions, NO_EXPLORATION, rng)
        advance(tables, decisions, picks.moves, events, rng)

        applies = (profile.faced_in(positions.profile) == faced) & calls_for_wariness(positions)
        # Index -1, for no knock, finds the 0 that is added last.
        short_of_gin = np.append(decisions.declarations.deadwood, 0)[picks.moves.knock] > 0
        figures = (positions.stock_count, picks.forecast @ (RESULTS < 0), (1 - 2 * seats) * events.points < 0)
        knocks.append(np.column_stack(figures)[short_of_gin & applies])
    return np.concatenate(knocks)
