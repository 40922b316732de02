"""Choosing moves in training: the best or nearly, and in some hands worse, so that every move gets a sound value."""

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import HELD, Flags, Floats, Ints
from gin_rummy.evaluation.model import Model
from training.compiled import compiled
from training.styles import RULED, knock_limit
from training.tables import Decisions, Events, Moves, Tables, advance, face

_WILD_LOSS = 1.5
"""A move that gives away more than this says little about how the hand would have gone with good play."""
_BLIND = 1000.0


class Exploration(NamedTuple):
    noise: float
    """The spread of the noise added to each value, in points."""
    explorer_noise: float
    """The same for the seat that explores in a hand."""
    blind_share: float
    """The share of that seat's moves that are picked without looking."""


NO_EXPLORATION = Exploration(0.0, 0.0, 0.0)


class Picks(NamedTuple):
    """By decision."""

    moves: Moves
    forecast: Floats
    best_forecast: Floats
    wild: Flags


def play_step(
    model: Model, tables: Tables, exploration: Exploration, rng: np.random.Generator, frozen: Model | None = None
) -> tuple[Decisions, Picks, Events]:
    """Make one decision at every table. A `frozen` model then answers for the second seat."""
    events = Events.blank(len(tables))
    decisions = face(model, tables)
    picks = pick(tables, decisions, exploration, rng)
    advance(tables, decisions, picks.moves, events, rng)
    if frozen is not None:
        answer_with(frozen, tables, events, rng)
    return decisions, picks, events


def answer_with(frozen: Model, tables: Tables, events: Events, rng: np.random.Generator) -> None:
    """Play for the second seat until the first is to move at every table."""
    while len(waiting := np.flatnonzero(tables["seat"])):
        decisions = face(frozen, tables, waiting)
        advance(tables, decisions, pick(tables, decisions, NO_EXPLORATION, rng).moves, events, rng)


def pick(tables: Tables, decisions: Decisions, exploration: Exploration, rng: np.random.Generator) -> Picks:
    places, appraisal, declarations = decisions.places, decisions.appraisal, decisions.declarations
    everyone, seat = np.arange(len(places)), tables["seat"][places]
    best_knock = decisions.best_knocks
    # Index -1, for no knock, finds the entry that is added last.
    knock_value = np.append(decisions.knock_values, -np.inf)[best_knock]
    deadwood = np.append(declarations.deadwood, 0)[best_knock]
    values = np.column_stack([decisions.row_values, knock_value])
    is_gin = (best_knock >= 0) & (deadwood == 0)
    best = np.where(is_gin, HELD, values.argmax(axis=1))

    explores = tables["explorer"][places] == seat
    spread = np.where(explores, exploration.explorer_noise, exploration.noise)
    spread[explores & (rng.random(len(places)) < exploration.blind_share)] = _BLIND
    noisy = values + spread[:, None] * rng.gumbel(size=values.shape)
    noisy[is_gin & (spread < _BLIND), HELD] = np.inf
    ruled = (tables["style"]["kind"][places] == RULED) & (seat == 1) & (best_knock >= 0)
    _apply_knock_rules(noisy[:, HELD], tables, places, ruled, deadwood, decisions.positions.stock_count)
    chosen = noisy.argmax(axis=1)

    def forecast_of(choice: Ints) -> Floats:
        forecast: Floats = appraisal.row_forecasts[everyone, np.minimum(choice, HELD - 1)]
        forecast[choice == HELD] = appraisal.knocks.forecasts[best_knock[choice == HELD]]
        return forecast

    moves = Moves(np.minimum(chosen, HELD - 1), np.where(chosen == HELD, best_knock, -1))
    wild = values[everyone, best] - values[everyone, chosen] > _WILD_LOSS
    return Picks(moves, forecast_of(chosen), forecast_of(best), wild)


@compiled
def _apply_knock_rules(values: Floats, tables: Tables, places: Ints, ruled: Flags, deadwood: Ints, stock: Ints) -> None:
    for at, place in enumerate(places):
        if ruled[at]:
            limit = knock_limit(tables[place].style, tables[place].turn_count // 2 + 1, stock[at] <= STOCK_RESERVE)
            values[at] = np.inf if deadwood[at] <= limit else -np.inf
