"""Fits a model's defence, value and endings networks and its match equity to playouts.

The belief and deadwood networks are left alone, so the inputs that the playouts recorded stay true.
"""

from collections.abc import Callable
from copy import deepcopy

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation import endings
from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.model import Model, Network, softmax
from training.descent import Descent, defence_slopes, mean_slopes, signals_of, value_slopes
from training.equity import equity_tables
from training.playouts import Knocks, Playouts, Rows

_BatchSlopes = Callable[[Floats, Ints], Floats]
"""From the logits of some examples, and their numbers, to the slopes of their loss."""
_BATCH_SIZE = 1024
_WARMING_STEPS = 20
_PAIR_WEIGHT = 0.03
"""Of the squared error in a pair's difference, beside the loss in the forecast of each of its moves."""


def fitted(model: Model, playouts: Playouts, rng: np.random.Generator) -> Model:
    """The knocks come first, since playing on is measured against them."""
    defence = _fit_defence(model.defence, playouts.knocks, rng)
    return model._replace(
        defence=defence,
        value=_fit_value(model.value, playouts, _knock_values(defence, playouts.knocks), rng),
        endings=_fit_endings(model.endings, playouts.rows, rng),
        equity=equity_tables(playouts.results),
    )


def _fit_defence(network: Network, knocks: Knocks, rng: np.random.Generator) -> Network:
    def slopes(logits: Floats, chosen: Ints) -> Floats:
        return defence_slopes(logits, knocks.targets[chosen], knocks.log_priors[chosen])

    return _descend(network, knocks.inputs, np.arange(len(knocks.inputs)), slopes, rng, rate=2e-4, passes=3)


def _knock_values(defence: Network, knocks: Knocks) -> Floats:
    chances = softmax(defence.logits(knocks.inputs.astype(np.float32)) + knocks.log_priors)
    values: Floats = np.vecdot(chances, knocks.worths)
    return values


def _fit_value(network: Network, playouts: Playouts, knock_values: Floats, rng: np.random.Generator) -> Network:
    rows, pairs = playouts.rows, playouts.pairs
    usable = (pairs.stock_count > STOCK_RESERVE) & ~pairs.is_knock.all(axis=1)
    is_knock, places = pairs.is_knock[usable], pairs.places[usable]
    # A steadied return leans on the model. Its bias cancels between two moves that play on, but not beside a knock.
    losses = np.where(is_knock.any(axis=1), pairs.real[usable], pairs.steadied[usable])
    in_rows, knocks = places * ~is_knock, knock_values[places * is_knock]

    def slopes(logits: Floats, chosen: Ints) -> Floats:
        targets, worths, forecasts = rows.targets[in_rows[chosen]], rows.worths[in_rows[chosen]], softmax(logits)
        values = np.where(is_knock[chosen], knocks[chosen], np.vecdot(forecasts, worths))
        errors = values[:, 0] - values[:, 1] - losses[chosen]
        of_pair = 2 * _PAIR_WEIGHT * np.column_stack([errors, -errors])[..., None] * mean_slopes(forecasts, worths)
        both: Floats = (value_slopes(logits, targets, worths) + of_pair) * ~is_knock[chosen][..., None]
        return both

    return _descend(network, rows.inputs, in_rows, slopes, rng, rate=1.2e-4, passes=1)


def _fit_endings(network: Network, rows: Rows, rng: np.random.Generator) -> Network:
    decided = np.flatnonzero(rows.endings != endings.CANCELED)

    def slopes(logits: Floats, chosen: Ints) -> Floats:
        """Of the cross-entropy among the wins if the hand was won, and otherwise among the losses."""
        targets = np.eye(endings.CANCELED, dtype=np.float32)[rows.endings[decided[chosen]]]
        groups = (endings.WINS, endings.LOSSES)
        shares = [softmax(logits[:, group]) * targets[:, group].sum(axis=1, keepdims=True) for group in groups]
        errors: Floats = np.hstack(shares) - targets
        return errors

    return _descend(network, rows.inputs, decided, slopes, rng, rate=3e-4, passes=1)


def _descend(
    start: Network,
    inputs: Floats,
    examples: Ints,
    slopes: _BatchSlopes,
    rng: np.random.Generator,
    rate: float,
    passes: int,
) -> Network:
    """Returns a copy of the network after some passes over the examples, each of which is one or more rows of inputs.

    The rate falls to nothing, which averages out the noise of the last batches.
    """
    network = deepcopy(start)
    descent = Descent(network)
    order = np.concatenate([rng.permutation(len(examples)) for _ in range(passes)])
    batches = np.array_split(order, len(order) // _BATCH_SIZE + 1)
    for done, chosen in enumerate(batches):
        rows = examples[chosen]
        signals = signals_of(network, inputs[rows.ravel()].astype(np.float32))
        share = min((done + 1) / _WARMING_STEPS, 1 - done / len(batches))
        by_logit = slopes(signals[-1].reshape(*rows.shape, -1), chosen).astype(np.float32)
        descent.step(signals, by_logit / np.float32(len(chosen)), rate * share)
    return network
