"""The size of a training run."""

from collections.abc import Sequence
from typing import NamedTuple

Widths = Sequence[Sequence[int]]
"""Of the hidden layers of each of the `NETWORKS`."""


class Plan(NamedTuple):
    rounds: int = 400
    tables: int = 256
    steps: int = 80
    """The decisions at each table in a round."""
    widths: Widths = ((128, 64), (128, 64), (256, 128), (128, 64), (48,))
    first_rate: float = 2.5e-4
    halving_rounds: int = 200
    """The rate is a half after this many rounds, a third after twice as many, and so on."""
