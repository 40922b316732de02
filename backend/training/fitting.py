"""Fits a model's defence, value and endings networks and its match equity to playouts. This needs PyTorch.

The belief and deadwood networks are left alone, so the inputs that the playouts recorded stay true.
"""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation import endings
from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.model import Model, Network, softmax
from training.equity import equity_tables
from training.learner import WhitenedAdam, defence_loss, signals_of, value_loss
from training.playouts import Knocks, Playouts, Rows

_BatchLoss = Callable[[Tensor, Ints], Tensor]
"""From the logits of some examples, and their numbers, to their total loss."""
_BATCH_SIZE = 1024
_WARMING_STEPS = 20
_PAIR_WEIGHT = 0.03
"""Of the squared error in a pair's difference, beside the `value_loss` of each of its moves."""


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
    def loss(logits: Tensor, chosen: Ints) -> Tensor:
        return defence_loss(logits, _tensor(knocks.targets[chosen]), _tensor(knocks.log_priors[chosen]))

    return _descend(network, knocks.inputs, np.arange(len(knocks.inputs)), loss, rng, rate=2e-4, passes=3)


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

    def loss(logits: Tensor, chosen: Ints) -> Tensor:
        plays_on = torch.from_numpy(~is_knock[chosen])
        targets, worths = _tensor(rows.targets[in_rows[chosen]]), _tensor(rows.worths[in_rows[chosen]])
        values = torch.where(plays_on, (logits.softmax(dim=-1) * worths).sum(dim=-1), _tensor(knocks[chosen]))
        errors = values[:, 0] - values[:, 1] - _tensor(losses[chosen])
        return value_loss(logits[plays_on], targets[plays_on], worths[plays_on]) + _PAIR_WEIGHT * errors.square().sum()

    return _descend(network, rows.inputs, in_rows, loss, rng, rate=1.2e-4, passes=1)


def _fit_endings(network: Network, rows: Rows, rng: np.random.Generator) -> Network:
    decided = np.flatnonzero(rows.endings != endings.CANCELED)

    def loss(logits: Tensor, chosen: Ints) -> Tensor:
        shares = torch.cat([logits[:, group].log_softmax(dim=1) for group in (endings.WINS, endings.LOSSES)], dim=1)
        return -shares.gather(1, torch.from_numpy(rows.endings[decided[chosen], None])).sum()

    return _descend(network, rows.inputs, decided, loss, rng, rate=3e-4, passes=1)


def _tensor(array: NDArray[Any]) -> Tensor:
    return torch.from_numpy(array).float()


def _descend(
    start: Network, inputs: Floats, examples: Ints, loss: _BatchLoss, rng: np.random.Generator, rate: float, passes: int
) -> Network:
    """Returns a copy of the network after some passes over the examples, each of which is one or more rows of inputs.

    The rate falls to nothing, which averages out the noise of the last batches.
    """
    network = deepcopy(start)
    layers = [torch.from_numpy(layer).requires_grad_() for layer in network.layers]
    optimisers = [WhitenedAdam(layer.detach()) for layer in layers]
    order = np.concatenate([rng.permutation(len(examples)) for _ in range(passes)])
    batches = np.array_split(order, len(order) // _BATCH_SIZE + 1)
    for done, chosen in enumerate(batches):
        rows = examples[chosen]
        *signals, logits = signals_of(layers, _tensor(inputs[rows.ravel()]))
        slopes = torch.autograd.grad(loss(logits.view(*rows.shape, -1), chosen) / len(chosen), layers)
        share = min((done + 1) / _WARMING_STEPS, 1 - done / len(batches))
        for optimiser, signal, slope in zip(optimisers, signals, slopes, strict=True):
            optimiser.step(signal.detach(), slope, rate * share)
    return network
