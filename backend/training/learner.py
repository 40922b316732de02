"""Fits a network to the examples that it has met most recently."""

from collections.abc import Callable

import numpy as np

from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.model import Network
from training.descent import Descent, signals_of
from training.labels import Examples

Slopes = Callable[[Floats, Floats, Floats], Floats]
"""From a batch's logits, targets and weights to the slopes of its loss."""


class Learner:
    """A network, changed in place, with a ring of recent examples. `places` deals an example out to several rows."""

    def __init__(
        self, network: Network, slopes: Slopes, capacity: int, batch_size: int, reuse: float, places: Ints | None = None
    ) -> None:
        self.descent, self.slopes, self.places = Descent(network), slopes, places
        self.capacity, self.batch_size, self.reuse = capacity, batch_size, reuse
        self.memory: list[Floats] = []
        self.met = 0

    def learn(self, fresh: Examples, rate: float, rng: np.random.Generator) -> None:
        """Remembers the examples, and takes enough steps that each is used about `reuse` times."""
        self._remember(fresh)
        # Early examples come from weaker play, so the window opens only as the run goes on.
        count = len(fresh.inputs)
        window = min(max(self.met // 4, count), self.capacity)
        for _ in range(round(self.reuse * count / self.batch_size)):
            chosen = (self.met - 1 - rng.integers(0, window, self.batch_size)) % self.capacity
            inputs, targets, weights = (stored[chosen].astype(np.float32) for stored in self.memory)
            if self.places is not None:
                inputs = inputs.take(self.places, axis=1).reshape(-1, self.places.shape[1])
            signals = signals_of(self.descent.network, inputs)
            slopes = self.slopes(signals[-1].reshape(targets.shape), targets, weights)
            self.descent.step(signals, slopes / np.float32(len(inputs)), rate)

    def _remember(self, fresh: Examples) -> None:
        arrays = fresh._replace(inputs=fresh.inputs.astype(np.float16))  # The inputs take most of the memory.
        if not self.memory:
            self.memory = [np.empty((self.capacity, *array.shape[1:]), array.dtype) for array in arrays]
        places = (self.met + np.arange(len(fresh.inputs))) % self.capacity
        for stored, array in zip(self.memory, arrays, strict=True):
            stored[places] = array
        self.met += len(places)
