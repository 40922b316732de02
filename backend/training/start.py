"""The random weights that training can start from."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.belief import PLACES, QUESTIONS
from gin_rummy.evaluation.endings import CANCELED
from gin_rummy.evaluation.knocking import DEFENCES
from gin_rummy.evaluation.model import Model, Network
from gin_rummy.evaluation.stakes import EQUITY_TABLES, RESULTS
from training.equity import match_equity
from training.plan import Widths
from training.tables import face, open_tables

_OUTPUTS = (QUESTIONS, len(DEFENCES), len(RESULTS), len(DEFENCES), CANCELED)


class _Silent(Network):
    """Answers zeros to any number of inputs, which lets them be counted."""

    def logits(self, inputs: Floats) -> Floats:
        return np.zeros((*inputs.shape[:-1], self.layers[0].size), np.float32)


def random_model(widths: Widths, rng: np.random.Generator) -> Model:
    silent = [_Silent((np.zeros(size, np.float32),)) for size in _OUTPUTS]
    equity = np.stack([match_equity(np.arange(-50, 51))] * (EQUITY_TABLES.max() + 1))
    model = Model._make([*silent, equity, np.zeros(2, np.float32)])
    appraisal = face(model, open_tables(1, rng)).appraisal
    _, for_deadwood, for_value = appraisal.inputs
    shown = (PLACES, for_deadwood, for_value, appraisal.knocks.inputs, for_value)
    sizes = zip(shown, widths, _OUTPUTS, strict=True)
    networks = [_random_network((inputs.shape[-1], *hidden, outputs), rng) for inputs, hidden, outputs in sizes]
    return Model._make([*networks, equity, model.average_deal])


def _random_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    layers = [
        rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32) for inputs, outputs in pairwise(sizes)
    ]
    layers[-1] *= 0.1
    return Network(tuple(layers))
