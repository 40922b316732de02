"""The learned parts, and the file that holds them."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation.arrays import Floats

WEIGHTS_PATH = Path(__file__).with_name("weights.npz")
_FORMAT = 3
NETWORKS = ("belief", "deadwood", "value", "defence", "endings")


def _product(rows: Floats, weights: Floats) -> Floats:
    # A browser's numpy has no BLAS, and there `einsum` takes half as long as `@`.
    product: Floats = np.einsum("...k,kj->...j", rows, weights) if sys.platform == "emscripten" else rows @ weights
    return product


class Network(NamedTuple):
    """A stack of linear layers with ReLU between them."""

    layers: tuple[Floats, ...]
    """A row of weights for each input, and then a row of biases."""

    def logits(self, inputs: Floats) -> Floats:
        """Answers each row of inputs. A stack of matrices is multiplied one matrix at a time."""
        signal = inputs
        for depth, layer in enumerate(self.layers):
            if depth:
                np.maximum(signal, 0, out=signal)
            signal = _product(signal, layer[:-1])
            signal += layer[-1]
        return signal


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


class Model(NamedTuple):
    belief: Network
    """What each card is to the other seat."""
    deadwood: Network
    """The deadwood that the other seat has now."""
    value: Network
    """How the hand will end, after a discard or before a draw from the stock."""
    defence: Network
    """The deadwood that the other seat would be left with after a knock."""
    endings: Network
    """How a win or a loss would come about, from the value network's inputs."""
    equity: Floats
    """The chance of winning the match, by kind of opponent, one's own score and the other's."""
    average_deal: Floats
    """What a deal is worth on average to the seat that leads: with the choice of the upcard, and without."""

    def save(self, path: Path) -> None:
        arrays = {name: getattr(self, name) for name in self._fields if name not in NETWORKS}
        for name in NETWORKS:
            for depth, layer in enumerate(getattr(self, name).layers):
                arrays[f"{name}.{depth}"] = layer.astype(np.float16)
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, format=_FORMAT, **arrays)

    @classmethod
    def load(cls, path: Path) -> Model:
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["format"] != _FORMAT:
                raise ValueError(f"{path} holds weights in format {arrays['format']}, and only {_FORMAT} is known.")
            return cls.of(arrays)

    @classmethod
    def of(cls, arrays: Mapping[str, Floats]) -> Model:
        belief, deadwood, value, defence, endings = (
            Network(tuple(arrays[key].astype(np.float32) for key in sorted(arrays) if key.startswith(f"{name}.")))
            for name in NETWORKS
        )
        return cls(belief, deadwood, value, defence, endings, arrays["equity"], arrays["average_deal"])


@cache
def shipped_model() -> Model:
    return Model.load(WEIGHTS_PATH)


@cache
def weights_fingerprint() -> str:
    """Changes whenever the weights do, so that what was worked out from older ones can be told apart."""
    return sha256(WEIGHTS_PATH.read_bytes()).hexdigest()[:12]
