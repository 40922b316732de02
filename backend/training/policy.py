"""Choosing moves in training: mostly the best, and now and then another, so that every move gets a sound value."""

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import HELD, Flags, Floats, Ints
from training.compiled import compiled
from training.styles import RULED, knock_limit
from training.tables import Decisions, Moves, Tables

_WILD_LOSS = 1.5
"""A move that gives away more than this says little about how the hand would have gone with good play."""


class Exploration(NamedTuple):
    noise: float
    """The spread of the noise added to each value, in points."""
    wild_share: float
    """The share of moves picked without looking."""


NO_EXPLORATION = Exploration(0.0, 0.0)


class Picks(NamedTuple):
    """By table."""

    moves: Moves
    best_forecast: Floats
    wild: Flags


def pick(tables: Tables, decisions: Decisions, exploration: Exploration, rng: np.random.Generator) -> Picks:
    count, appraisal, declarations = len(tables), decisions.appraisal, decisions.declarations
    everyone = np.arange(count)
    best_knock = _best_knocks(count, declarations.position, decisions.knock_values)
    # Index -1, for no knock, finds the entry that is added last.
    knock_value = np.append(decisions.knock_values, -np.inf)[best_knock]
    deadwood = np.append(declarations.deadwood, 0)[best_knock]
    values = np.column_stack([decisions.row_values, knock_value])
    is_gin = (best_knock >= 0) & (deadwood == 0)
    best = np.where(is_gin, HELD, values.argmax(axis=1))

    ruled = (tables["style"]["kind"] == RULED) & (tables["seat"] == 1)
    spread = np.where(~ruled & (rng.random(count) < exploration.wild_share), 1000.0, exploration.noise)
    noisy = values + spread[:, None] * rng.gumbel(size=values.shape)
    noisy[is_gin & (spread == exploration.noise), HELD] = np.inf
    _apply_knock_rules(noisy[:, HELD], tables, ruled & (best_knock >= 0), deadwood, decisions.positions.stock_count)
    chosen = noisy.argmax(axis=1)

    best_forecast = appraisal.row_forecasts[everyone, np.minimum(best, HELD - 1)]
    best_forecast[best == HELD] = appraisal.knock_forecasts[best_knock[best == HELD]]
    moves = Moves(np.minimum(chosen, HELD - 1), np.where(chosen == HELD, best_knock, -1))
    wild = ~ruled & (values[everyone, best] - values[everyone, chosen] > _WILD_LOSS)
    return Picks(moves, best_forecast, wild)


@compiled
def _best_knocks(count: int, tables: Ints, values: Floats) -> Ints:
    best = np.full(count, -1)
    for knock, at in enumerate(tables):
        if best[at] < 0 or values[knock] > values[best[at]]:
            best[at] = knock
    return best


@compiled
def _apply_knock_rules(knock_values: Floats, tables: Tables, ruled: Flags, deadwood: Ints, stock_counts: Ints) -> None:
    for at in range(len(tables)):
        if ruled[at]:
            limit = knock_limit(tables[at].style, tables[at].turn_count // 2 + 1, stock_counts[at] <= STOCK_RESERVE)
            knock_values[at] = np.inf if deadwood[at] <= limit else -np.inf
