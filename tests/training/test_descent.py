"""The slopes that training follows are those of its losses."""

import numpy as np
import pytest

from gin_rummy.evaluation.model import Network, sigmoid, softmax
from training.descent import (
    VALUE_ERROR_WEIGHT,
    belief_slopes,
    defence_slopes,
    layer_slopes,
    signals_of,
    value_slopes,
)
from training.labels import Examples
from training.learner import Learner

NUDGE = 1e-6


def belief_loss(logits, targets, applies):
    return -(applies * (targets * np.log(sigmoid(logits)) + (1 - targets) * np.log(sigmoid(-logits)))).sum()


def defence_loss(logits, targets, log_priors):
    return -(targets * np.log(softmax(logits + log_priors))).sum()


def value_loss(logits, targets, stakes):
    errors = np.vecdot(softmax(logits) - targets, stakes)
    return defence_loss(logits, targets, 0) + VALUE_ERROR_WEIGHT / 2 * (errors**2).sum()


@pytest.mark.parametrize(
    ("loss", "slopes"), [(belief_loss, belief_slopes), (defence_loss, defence_slopes), (value_loss, value_slopes)]
)
def test_each_weights_slope_is_what_a_nudge_to_it_does_to_the_loss(loss, slopes):
    rng = np.random.default_rng(0)
    network = Network(tuple(rng.normal(0, 0.5, shape) for shape in ((4, 6), (7, 5), (6, 4))))
    inputs, targets, weights = rng.normal(size=(9, 3)), rng.dirichlet(np.ones(4), 9), rng.normal(0, 5, (9, 4))
    signals, before = signals_of(network, inputs), loss(network.logits(inputs), targets, weights)
    found = layer_slopes(network, signals, slopes(signals[-1], targets, weights))
    for layer, layer_slope in zip(network.layers, found, strict=True):
        for place in np.ndindex(layer.shape):
            layer[place] += NUDGE
            change = loss(network.logits(inputs), targets, weights) - before
            layer[place] -= NUDGE
            assert layer_slope[place] == pytest.approx(change / NUDGE, abs=1e-3)


def test_a_learner_fits_what_no_straight_line_can():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(2000, 2)).astype(np.float32)
    classes = (inputs.prod(axis=1) > 0).astype(int)
    network = Network(tuple(rng.normal(0, 0.5, shape).astype(np.float32) for shape in ((3, 16), (17, 2))))
    learner = Learner(network, defence_slopes, capacity=2000, batch_size=100, reuse=20)
    learner.learn(Examples(inputs, np.eye(2, dtype=np.float32)[classes], np.zeros((2000, 1), np.float32)), 0.01, rng)
    assert (network.logits(inputs).argmax(axis=1) == classes).mean() > 0.95
