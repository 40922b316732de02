"""Fits a network to the examples that it has met most recently. This is all of training that needs PyTorch."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gin_rummy.evaluation.arrays import Ints
from gin_rummy.evaluation.model import Network
from training.labels import Examples

Loss = Callable[[Tensor, Tensor, Tensor], Tensor]
"""From a batch's logits, targets and weights to its total loss."""

_MOMENTUM, _SCALE_MEMORY = 0.9, 0.995
_WHITEN_EVERY = 100
_DAMPING = 3e-3
_VALUE_ERROR_WEIGHT = 0.02
"""Of the squared error in points, beside the cross-entropy. Moves are chosen by the mean, so the mean comes first."""

torch.set_num_threads(1)
torch.set_flush_denormal(True)


def belief_loss(logits: Tensor, targets: Tensor, applies: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, applies, reduction="sum")


def defence_loss(logits: Tensor, targets: Tensor, log_priors: Tensor) -> Tensor:
    return -(targets * (logits + log_priors).log_softmax(dim=1)).sum()


def value_loss(logits: Tensor, targets: Tensor, stakes: Tensor) -> Tensor:
    log_forecast = logits.log_softmax(dim=1)
    error = ((log_forecast.exp() - targets) * stakes).sum(dim=1)
    return _VALUE_ERROR_WEIGHT / 2 * error.square().sum() - (targets * log_forecast).sum()


def signals_of(layers: list[Tensor], inputs: Tensor) -> list[Tensor]:
    """What goes into each layer, and the logits."""
    signals = [inputs]
    for layer in layers:
        signal = torch.addmm(layer[-1], signals[-1], layer[:-1])
        signals.append(signal if layer is layers[-1] else signal.relu_())
    return signals


def _dealt_out(rows: Tensor, places: Tensor | None) -> Tensor:
    return rows if places is None else rows.index_select(1, places.flatten()).view(-1, places.shape[1])


class WhitenedAdam:
    """Adam for one layer, as if its inputs were uncorrelated. Many of them nearly repeat each other."""

    def __init__(self, layer: Tensor) -> None:
        self.layer, self.steps = layer, 0
        self.momentum, self.scale = torch.zeros_like(layer), torch.zeros_like(layer)
        self.covariance = self.whitener = torch.eye(len(layer))

    def step(self, inputs: Tensor, slope: Tensor, rate: float) -> None:
        if self.steps % _WHITEN_EVERY == 0:
            padded = functional.pad(inputs, (0, 1), value=1)
            self.covariance = self.covariance.lerp(padded.T @ padded / len(inputs), 0.2)
            variances, axes = torch.linalg.eigh(self.covariance)
            self.whitener = axes / (variances.clamp(min=0) + _DAMPING).sqrt() @ axes.T
        self.steps += 1
        slope = self.whitener @ slope
        self.momentum.lerp_(slope, 1 - _MOMENTUM)
        self.scale.lerp_(slope.square(), 1 - _SCALE_MEMORY)
        size = (self.scale / (1 - _SCALE_MEMORY**self.steps) + 1e-14).sqrt_()
        self.layer.addmm_(self.whitener, self.momentum / size, alpha=-rate)


class Learner:
    """A network, changed in place, with a ring of recent examples."""

    def __init__(
        self, network: Network, loss: Loss, capacity: int, batch_size: int, reuse: float, places: Ints | None = None
    ) -> None:
        self.places = None if places is None else torch.from_numpy(places)
        self.layers = [torch.from_numpy(layer).requires_grad_() for layer in network.layers]
        self.optimisers = [WhitenedAdam(layer.detach()) for layer in self.layers]
        self.loss, self.capacity, self.batch_size, self.reuse = loss, capacity, batch_size, reuse
        self.memory: list[Tensor] = []
        self.met = 0

    def learn(self, fresh: Examples, rate: float, rng: np.random.Generator) -> None:
        """Remember the examples, and take enough steps that each is used about `reuse` times."""
        count = self._remember(fresh)
        # Early examples come from weaker play, so the window opens only as the run goes on.
        window = min(max(self.met // 4, count), self.capacity)
        for _ in range(round(self.reuse * count / self.batch_size)):
            chosen = torch.from_numpy((self.met - 1 - rng.integers(0, window, self.batch_size)) % self.capacity)
            inputs, targets, weights = (stored.index_select(0, chosen) for stored in self.memory)
            *signals, logits = signals_of(self.layers, _dealt_out(inputs.float(), self.places))
            loss = self.loss(logits.view_as(targets), targets, weights) / len(logits)
            slopes = torch.autograd.grad(loss, self.layers)
            for optimiser, signal, slope in zip(self.optimisers, signals, slopes, strict=True):
                optimiser.step(signal.detach(), slope, rate)

    def _remember(self, fresh: Examples) -> int:
        inputs, targets, weights = map(torch.from_numpy, fresh)
        arrays = (inputs.half(), targets, weights)  # The inputs take most of the memory.
        if not self.memory:
            self.memory = [array.new_empty(self.capacity, *array.shape[1:]) for array in arrays]
        places = (self.met + torch.arange(len(inputs))) % self.capacity
        for stored, array in zip(self.memory, arrays, strict=True):
            stored.index_copy_(0, places, array)
        self.met += len(places)
        return len(places)
