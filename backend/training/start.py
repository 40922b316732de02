"""The model that a run starts from: random weights, or earlier ones in larger networks."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.belief import PLACES, QUESTIONS
from gin_rummy.evaluation.endings import CANCELED
from gin_rummy.evaluation.knocking import DEFENCES
from gin_rummy.evaluation.model import Model, Network
from gin_rummy.evaluation.stakes import EQUITY_TABLES, RESULTS
from training.equity import match_equity
from training.plan import Widths
from training.tables import face, open_tables

_OUTPUTS = (QUESTIONS, len(RESULTS), len(DEFENCES))
_ENDINGS_WIDTH = 48


class _Silent(Network):
    """Answers zeros to any number of inputs, which lets them be counted."""

    def logits(self, inputs: Floats, places: Ints | None = None) -> Floats:
        rows = inputs.shape[:-1] if places is None else (len(inputs), len(places))
        return np.zeros((*rows, self.layers[0].size), np.float32)


def random_model(widths: Widths, rng: np.random.Generator) -> Model:
    belief, value, defence = (_Silent((np.zeros(size, np.float32),)) for size in _OUTPUTS)
    equity = np.stack([match_equity(np.arange(-50, 51))] * (EQUITY_TABLES.max() + 1))
    inputs = face(
        Model(belief, value, defence, value, equity, np.zeros(2, np.float32)), open_tables(1, rng)
    ).appraisal.inputs
    sizes = zip((PLACES, inputs.value, inputs.defence), widths, _OUTPUTS, strict=True)
    networks = [_random_network((shown.shape[-1], *hidden, outputs), rng) for shown, hidden, outputs in sizes]
    endings = _random_network((inputs.value.shape[-1], _ENDINGS_WIDTH, CANCELED), rng)
    return Model(networks[0], networks[1], networks[2], endings, equity, np.zeros(2, np.float32))


def _random_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    layers = [
        rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32) for inputs, outputs in pairwise(sizes)
    ]
    layers[-1] *= 0.1
    return Network(tuple(layers))


def earlier_model(path: Path, rng: np.random.Generator, widths: Widths | None = None) -> Model:
    """Weights of this or an earlier format, in networks that may be wider, and that answer just as they did.

    Inputs are only ever added at the end, so an earlier network gives the later ones no weight. Wariness is left
    behind, as a run fits its own.
    """
    with np.load(path, allow_pickle=False) as arrays:
        earlier = Model.of(arrays)
    networks = (earlier.belief, earlier.value, earlier.defence)
    model = random_model(widths or [[layer.shape[1] for layer in each.layers[:-1]] for each in networks], rng)
    for network, wider in zip(networks, (model.belief, model.value, model.defence), strict=True):
        for old, new in zip(network.layers, wider.layers, strict=True):
            units = new[:, : old.shape[1]]
            units[:] = 0
            units[: len(old) - 1], units[-1] = old[:-1], old[-1]
    model.equity[:], model.average_deal[:] = earlier.equity, earlier.average_deal
    return model._replace(endings=earlier.endings) if earlier.endings.layers else model
