"""What a knock would pay: the chance of each defence, which is the other seat's deadwood after its layoffs.

Counting says which defences are possible, and the defence network weighs those.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.showdown import GIN_BONUS, KNOCK_LIMIT, UNDERCUT_BONUS
from gin_rummy.evaluation.arrays import POINTS, Floats, Ints, card_flags, columns, join
from gin_rummy.evaluation.belief import Beliefs
from gin_rummy.evaluation.certainty import MOST_DEADWOOD
from gin_rummy.evaluation.masks import run_neighbours, same_ranks
from gin_rummy.evaluation.model import Network, softmax
from gin_rummy.evaluation.position import Positions
from gin_rummy.evaluation.stakes import MOST_POINTS, RESULTS, certain_forecast, interpolation

DefenceCounter = Callable[[Floats, Ints, Ints, Ints, Floats, Ints, Ints, Ints], None]

DEFENCES = np.array([*range(13), 14, 16, 19, 22, 26, 30, 35, 41, 48, 56, 66, 80])
"""The deadwood counts that the networks give a chance for. One between two of them is shared between the two."""
_COUNTS = np.arange(MOST_DEADWOOD + 1)
DEFENCE_SHARES = interpolation(_COUNTS, DEFENCES)
"""By any count of deadwood: how it is shared among the `DEFENCES`."""
_WIDTHS = DEFENCE_SHARES @ DEFENCE_SHARES.sum(axis=0)
_FROM_FLOOR = (np.isin(_COUNTS, DEFENCES) & (_COUNTS[:, None] < _COUNTS)) + np.eye(len(_COUNTS), dtype=np.float32)
_LAYOFF_INPUTS = 6
_LAYOFF_WORTH = columns([np.ones_like(POINTS), POINTS / 5])


class Declarations(NamedTuple):
    """Knocks that are open to a batch of positions, in the order of the positions."""

    position: Ints
    deadwood: Ints
    runs: Ints
    """The mask of the cards declared in runs."""
    sets: Ints


def knock_points(deadwood: int, defence: int) -> int:
    """What the knocker wins, or loses if negative."""
    if deadwood == 0:
        return GIN_BONUS + defence
    return defence - deadwood if defence > deadwood else defence - deadwood - UNDERCUT_BONUS


KNOCK_POINTS = np.array(
    [[knock_points(deadwood, defence) for defence in range(len(_COUNTS))] for deadwood in range(KNOCK_LIMIT + 1)],
    np.int16,
)
"""By the deadwood declared, and the defence."""
_FORECASTS = certain_forecast(KNOCK_POINTS)


class Knocks(NamedTuple):
    """By declaration."""

    defences: Floats
    """The chance of each count, from 0 to `MOST_DEADWOOD`."""
    forecasts: Floats
    priors: Floats
    """The weight that counting alone gives each count: 0 if it is impossible."""
    inputs: Floats
    """What the defence network was shown."""


def forecast_knocks(
    network: Network,
    positions: Positions,
    declarations: Declarations,
    beliefs: Beliefs,
    context: Floats,
    note_defences: DefenceCounter,
) -> Knocks:
    at, takes_layoffs = declarations.position, declarations.deadwood > 0
    shares, floors = np.zeros((len(at), len(_COUNTS)), np.float32), np.zeros(len(at), np.int64)
    # Most positions have no knock, and are quicker for skipping the rest.
    if not len(at):
        widths = (len(RESULTS), _LAYOFF_INPUTS + context.shape[1] + 1)
        forecasts, inputs = (np.zeros((0, width), np.float32) for width in widths)
        return Knocks(shares, forecasts, shares, inputs)
    runs, sets = declarations.runs * takes_layoffs, declarations.sets * takes_layoffs
    note_defences(shares, floors, positions.known, positions.unseen, beliefs.held, at, runs, sets)
    totals = shares.sum(axis=1, keepdims=True)
    counted = totals > 0
    priors = np.where(counted, shares / (totals + ~counted) / _WIDTHS, _FROM_FLOOR[floors])
    inputs = join([_layoffs(runs, sets, beliefs.held[at], beliefs.loose[at]), context[at], counted])
    # No possible count is ruled out, so that some count is always left.
    weights = softmax(network.logits(inputs[:, None])[:, 0]) + 1e-12
    defences = priors * (weights[:, None] @ DEFENCE_SHARES.T)[:, 0]
    defences /= defences.sum(axis=1, keepdims=True)
    return Knocks(defences, (defences[:, None] @ _FORECASTS[declarations.deadwood])[:, 0], priors, inputs)


def _layoffs(runs: Ints, sets: Ints, held: Floats, loose: Floats) -> Floats:
    ends = run_neighbours(runs) & ~runs
    direct = card_flags(ends | same_ranks(sets))
    # A card one further out can be laid only behind the one between.
    end_held = held * card_flags(ends)
    chained = np.zeros_like(held)
    lanes, end_lanes = chained.reshape(-1, 4, 13), end_held.reshape(-1, 4, 13)
    lanes[..., 1:] += end_lanes[..., :-1]
    lanes[..., :-1] += end_lanes[..., 1:]
    sums: Floats = np.stack([direct * held, direct * loose, chained * loose], axis=1) @ _LAYOFF_WORTH
    return sums.reshape(len(runs), _LAYOFF_INPUTS)


def knock_worths(declarations: Declarations, worths: Floats) -> Floats:
    """By declaration and count of the defence: its worth, given each position's worth of every number of points."""
    found: Floats = worths[declarations.position[:, None], MOST_POINTS + KNOCK_POINTS[declarations.deadwood]]
    return found
