"""What each move of some finished playouts came to, with the luck of the draws taken out.

A move's surprise is how far the seat's next forecast, or the result, fell from its own. Its forecast and all the
surprises from it on add up to the result. Fading the later ones gives a λ-return, which is steadier but leans on the
model. Only luck that averages exactly zero is taken out, so nothing here trusts the beliefs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.stakes import ALL_POINTS, AT_RESULTS, MOST_POINTS, certain_forecast
from training.compiled import compiled
from training.luck import LUCK_TERMS, LuckFilter, draw_terms
from training.tables import Events

CERTAIN = certain_forecast(ALL_POINTS)
_DECAY = 0.8
"""The λ, for each decision."""


class Step(NamedTuple):
    """One move at each of some tables."""

    tables: Ints
    seats: Ints
    forecasts: Floats
    values: Floats
    worths: Floats
    """Of each of `ALL_POINTS` to the seat."""
    events: Events


class Returns(NamedTuple):
    """By move, in the order of the steps."""

    results: Floats
    """The worth of how the hand ended, less the luck."""
    steadied: Floats
    """The λ-return of that worth."""
    forecasts: Floats
    """The λ-return of the forecast."""
    endings: Ints


def returns(steps: Sequence[Step], luck_filter: LuckFilter) -> Returns:
    table_count = max(step.tables.max() for step in steps) + 1
    forecasts, values = (
        np.concatenate(each) for each in zip(*((step.forecasts, step.values) for step in steps), strict=True)
    )
    count = len(values)
    outcomes, later_values = np.empty_like(forecasts), np.empty_like(values)
    sequels, endings = np.empty(count, np.int64), np.empty(count, np.int64)
    draws = np.empty((count, 2, LUCK_TERMS), np.float32)
    # Working back from the last step, by table and seat: the next move, the luck until then, and how the hand ended.
    sequel, luck = np.full((table_count, 2), -1), np.zeros((table_count, 2, 2, LUCK_TERMS), np.float32)
    won, ending = np.zeros((table_count, 2), np.int64), np.zeros((table_count, 2), np.int64)
    for tables, seats, _, _, worths, events in reversed(steps):
        moves, mover, over = np.arange(count - len(tables), count), (tables, seats), events.hand_over
        count -= len(tables)
        won[tables[over]], ending[tables[over]] = np.outer(events.points[over], (1, -1)), events.endings[over]
        luck[tables, 0] += events.luck
        luck[tables, 1] += events.luck[:, ::-1]
        sequels[moves], draws[moves], endings[moves] = sequel[mover], luck[mover], ending[mover]
        result = MOST_POINTS + won[mover]
        outcomes[moves], later_values[moves] = CERTAIN[result], worths[np.arange(len(tables)), result]
        sequel[mover], luck[mover] = moves, 0
    goes_on = sequels >= 0
    outcomes[goes_on], later_values[goes_on] = forecasts[sequels[goes_on]], values[sequels[goes_on]]

    surprises = luck_filter.steady(outcomes - forecasts, draw_terms(draws, values))
    worths = np.concatenate([step.worths[:, AT_RESULTS] for step in steps])
    gains = later_values - values - np.vecdot(outcomes - forecasts - surprises, worths)
    results, steadied = (values + with_sequels(gains[:, None], sequels, decay, True)[:, 0] for decay in (1.0, _DECAY))
    return Returns(results, steadied, forecasts + with_sequels(surprises, sequels, _DECAY, True), endings)


@compiled
def with_sequels(surprises: Floats, sequels: Ints, decay: float, backward: bool) -> Floats:
    """Adds to each surprise those that follow it, fading by `decay`. Sequels come later in the list if `backward`."""
    totals = surprises.copy()
    for place in range(len(sequels)):
        move = len(sequels) - 1 - place if backward else place
        for column in range(totals.shape[1] if sequels[move] >= 0 else 0):
            totals[move, column] += decay * totals[sequels[move], column]
    return totals
