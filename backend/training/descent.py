"""Gradient descent for a `Network`. Each loss is given by its slopes: how it grows with each of the logits."""

import numpy as np

from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.model import Network, sigmoid, softmax

VALUE_ERROR_WEIGHT = 0.02
"""Of the squared error in points, beside the cross-entropy. Moves are chosen by the mean, so the mean comes first."""
_MOMENTUM, _SCALE_MEMORY = 0.9, 0.995
_WHITEN_EVERY = 100
_DAMPING = 3e-3
_TINY = 1e-15
"""Keeps the averages of a unit that never fires from decaying to subnormal numbers, which are very slow."""


def belief_slopes(logits: Floats, targets: Floats, applies: Floats) -> Floats:
    """Of the cross-entropy of each question that applies."""
    return applies * (sigmoid(logits) - targets)


def defence_slopes(logits: Floats, targets: Floats, log_priors: Floats) -> Floats:
    """Of the cross-entropy, once the priors have weighted the chances."""
    return softmax(logits + log_priors) - targets


def value_slopes(logits: Floats, targets: Floats, stakes: Floats) -> Floats:
    """Of the cross-entropy, and of half the weighted square of the error in the mean."""
    forecasts = softmax(logits)
    errors = np.vecdot(forecasts - targets, stakes)[..., None]
    slopes: Floats = forecasts - targets + VALUE_ERROR_WEIGHT * errors * mean_slopes(forecasts, stakes)
    return slopes


def mean_slopes(forecasts: Floats, stakes: Floats) -> Floats:
    """Of a forecast's mean."""
    slopes: Floats = forecasts * (stakes - np.vecdot(forecasts, stakes)[..., None])
    return slopes


def signals_of(network: Network, inputs: Floats) -> list[Floats]:
    """What goes into each layer, and then the logits."""
    signals = [inputs]
    for layer in network.layers:
        signal = signals[-1] @ layer[:-1] + layer[-1]
        signals.append(signal if layer is network.layers[-1] else np.maximum(signal, 0, out=signal))
    return signals


def layer_slopes(network: Network, signals: list[Floats], slopes: Floats) -> list[Floats]:
    """Carries the slopes of a loss back from the logits to the weights of each layer."""
    found: list[Floats] = []
    for layer, signal in zip(network.layers[::-1], signals[-2::-1], strict=True):
        found.insert(0, np.vstack([signal.T @ slopes, slopes.sum(axis=0)]))
        if layer is not network.layers[0]:
            slopes = slopes @ layer[:-1].T * (signal > 0)
    return found


class Descent:
    """Changes a network in place, a batch at a time."""

    def __init__(self, network: Network) -> None:
        self.network, self.optimisers = network, [_WhitenedAdam(layer) for layer in network.layers]

    def step(self, signals: list[Floats], slopes: Floats, rate: float) -> None:
        """Takes a batch's `signals_of`, and the slopes of its loss."""
        by_layer = layer_slopes(self.network, signals, slopes.reshape(signals[-1].shape))
        for optimiser, signal, slope in zip(self.optimisers, signals[:-1], by_layer, strict=True):
            optimiser.step(signal, slope, rate)


class _WhitenedAdam:
    """Adam for one layer, as if its inputs were uncorrelated. Many of them nearly repeat each other."""

    def __init__(self, layer: Floats) -> None:
        self.layer, self.steps = layer, 0
        self.momentum, self.scale = np.zeros_like(layer), np.zeros_like(layer)
        self.covariance, self.whitener = (np.eye(len(layer), dtype=np.float32) for _ in range(2))

    def step(self, inputs: Floats, slope: Floats, rate: float) -> None:
        if self.steps % _WHITEN_EVERY == 0:
            padded = np.pad(inputs, ((0, 0), (0, 1)), constant_values=1)
            self.covariance += 0.2 * (padded.T @ padded / len(inputs) - self.covariance)
            variances, axes = np.linalg.eigh(self.covariance)
            self.whitener = axes / np.sqrt(np.maximum(variances, 0) + _DAMPING) @ axes.T
        self.steps += 1
        slope = self.whitener @ slope + _TINY
        self.momentum += (1 - _MOMENTUM) * (slope - self.momentum)
        self.scale += (1 - _SCALE_MEMORY) * (slope * slope - self.scale)
        size = np.sqrt(self.scale / (1 - _SCALE_MEMORY**self.steps) + 1e-14)
        self.layer -= rate * (self.whitener @ (self.momentum / size))
