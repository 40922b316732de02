"""Fits a network to the examples that it has met most recently."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.model import Network, sigmoid, softmax
from training.experience import Examples

Gradient = Callable[[Floats, Examples], Floats]
"""From a batch's logits to the slope of its loss."""

_MOMENTUM, _SCALE_MEMORY = 0.9, 0.995
_WHITEN_EVERY = 40
_DAMPING = 3e-3
VALUE_ERROR_WEIGHT = 0.02
"""Of the squared error in points, beside the cross-entropy. Moves are chosen by the mean, so the mean comes first."""


def belief_gradient(logits: Floats, batch: Examples) -> Floats:
    return (sigmoid(logits) - batch.targets) * batch.weights


def defence_gradient(logits: Floats, batch: Examples) -> Floats:
    return softmax(logits) - batch.targets


def value_gradient(logits: Floats, batch: Examples) -> Floats:
    forecast, stakes = softmax(logits), batch.weights
    value = (forecast * stakes).sum(axis=1, keepdims=True)
    error = value - (batch.targets * stakes).sum(axis=1, keepdims=True)
    slope: Floats = forecast - batch.targets + VALUE_ERROR_WEIGHT * error * forecast * (stakes - value)
    return slope


def new_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    layers = [
        rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32) for inputs, outputs in pairwise(sizes)
    ]
    layers[-1] *= 0.1
    return Network(tuple(layers))


def layer_gradients(network: Network, batch: Examples, gradient: Gradient) -> list[tuple[Floats, Floats]]:
    """For each layer: its inputs, and the slope of the batch's mean loss by its weights."""
    signals = [batch.inputs]
    for layer in network.layers:
        signal = signals[-1] @ layer[:-1]
        signal += layer[-1]
        signals.append(signal if layer is network.layers[-1] else np.maximum(signal, 0, out=signal))
    slope = gradient(signals.pop(), batch) / len(batch.inputs)
    found = []
    for layer, inputs in zip(reversed(network.layers), reversed(signals), strict=True):
        found.append((inputs, np.vstack([inputs.T @ slope, slope.sum(axis=0)])))
        if inputs is not batch.inputs:
            slope = slope @ layer[:-1].T
            slope *= inputs > 0
    return found[::-1]


class _WhitenedAdam:
    """Adam for one layer, as if its inputs were uncorrelated. Many of them nearly repeat each other."""

    def __init__(self, layer: Floats) -> None:
        self.layer, self.steps = layer, 0
        self.momentum, self.scale = np.zeros_like(layer), np.zeros_like(layer)
        self.covariance = np.eye(len(layer))
        self.whitener = np.eye(len(layer), dtype=np.float32)

    def step(self, inputs: Floats, slope: Floats, rate: float) -> None:
        if self.steps % _WHITEN_EVERY == 0:
            padded = np.column_stack([inputs, np.ones(len(inputs))])
            self.covariance += 0.2 * (padded.T @ padded / len(inputs) - self.covariance)
            variances, axes = np.linalg.eigh(self.covariance)
            self.whitener = (axes / np.sqrt(variances + _DAMPING) @ axes.T).astype(np.float32)
        self.steps += 1
        slope = self.whitener @ slope
        self.momentum += (1 - _MOMENTUM) * (slope - self.momentum)
        # The floor keeps an idle unit's scale from decaying into subnormal numbers, which are slow.
        self.scale += (1 - _SCALE_MEMORY) * (slope * slope + 1e-16 - self.scale)
        size = np.sqrt(self.scale / (1 - _SCALE_MEMORY**self.steps))
        self.layer -= self.whitener @ (rate * self.momentum / size)


class Learner:
    """A network, changed in place, with a ring of recent examples."""

    def __init__(self, network: Network, gradient: Gradient, capacity: int, batch_size: int, reuse: float) -> None:
        self.network, self.gradient = network, gradient
        self.capacity, self.batch_size, self.reuse = capacity, batch_size, reuse
        self.optimisers = [_WhitenedAdam(layer) for layer in network.layers]
        self.memory: Examples | None = None
        self.met = 0

    def learn(self, fresh: Examples, rate: float, rng: np.random.Generator) -> None:
        """Remember the examples, and take enough steps that each is used about `reuse` times."""
        if self.memory is None:
            self.memory = Examples(*(np.zeros((self.capacity, array.shape[1]), np.float32) for array in fresh))
        places = (self.met + np.arange(len(fresh.inputs))) % self.capacity
        for stored, array in zip(self.memory, fresh, strict=True):
            stored[places] = array
        self.met += len(places)
        # Early examples come from much weaker play, so the window opens only as the run goes on.
        window = min(max(self.met // 3, len(places)), self.capacity)
        for _ in range(round(self.reuse * len(places) / self.batch_size)):
            chosen = (self.met - 1 - rng.integers(0, window, self.batch_size)) % self.capacity
            batch = Examples(*(stored.take(chosen, axis=0) for stored in self.memory))
            gradients = layer_gradients(self.network, batch, self.gradient)
            for optimiser, (inputs, slope) in zip(self.optimisers, gradients, strict=True):
                optimiser.step(inputs, slope, rate)
