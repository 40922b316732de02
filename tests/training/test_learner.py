"""The parts of training that need no compiling."""

import numpy as np
import pytest

from gin_rummy.evaluation.model import Network, softmax
from training.equity import match_equity
from training.experience import Examples
from training.learner import VALUE_ERROR_WEIGHT, Learner, defence_gradient, layer_gradients, new_network, value_gradient


def test_the_value_gradient_is_the_slope_of_its_loss():
    rng = np.random.default_rng(0)
    network = Network(tuple(layer.astype(np.float64) for layer in new_network((4, 6, 5, 3), rng).layers))
    batch = Examples(rng.normal(size=(8, 4)), rng.dirichlet(np.ones(3), 8), rng.normal(0, 20, (8, 3)))

    def loss():
        forecast = softmax(network.logits(batch.inputs))
        error = ((forecast - batch.targets) * batch.weights).sum(axis=1)
        return (VALUE_ERROR_WEIGHT * error**2 / 2 - (batch.targets * np.log(forecast)).sum(axis=1)).mean()

    for layer, (_, slope) in zip(network.layers, layer_gradients(network, batch, value_gradient), strict=True):
        for place in np.ndindex(layer.shape):
            before = loss()
            layer[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(slope[place], abs=1e-4)


def test_a_learner_fits_what_no_straight_line_can():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(2000, 2)).astype(np.float32)
    classes = (inputs.prod(axis=1) > 0).astype(int)
    learner = Learner(new_network((2, 16, 2), rng), defence_gradient, capacity=2000, batch_size=100, reuse=20)
    learner.learn(Examples(inputs, np.eye(2, dtype=np.float32)[classes], np.ones((2000, 1), np.float32)), 0.01, rng)
    assert (learner.network.logits(inputs).argmax(axis=1) == classes).mean() > 0.95


def test_match_equity_is_that_of_a_fair_race():
    equity = match_equity(np.full(1_000_000, 50))
    assert equity[0, 0] == pytest.approx(0.5)
    assert equity[50, 0] == pytest.approx(0.75, abs=1e-3)
    assert (equity[100, :100] == 1).all()
    np.testing.assert_allclose(equity[:100, :100] + equity[:100, :100].T, 1, atol=1e-6)
