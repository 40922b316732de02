"""Matrix products that give each position of a small batch, to the last bit, what it would get alone.

BLAS rounds a row by how many others come with it. An analysis evaluates a hand's positions together, and each one's
line must give the same figures again.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gin_rummy.evaluation.arrays import Floats, Ints
from gin_rummy.evaluation.model import Network

SMALL_BATCH = 64
"""More positions than this, as in training, are multiplied together for speed."""


def times(rows: NDArray[Any], table: NDArray[Any]) -> NDArray[Any]:
    """`rows @ table`, with a row for each position."""
    product: NDArray[Any] = (rows[:, None] @ table)[:, 0] if len(rows) <= SMALL_BATCH else rows @ table
    return product


def batch_logits(network: Network, inputs: Floats, places: Ints | None = None, owners: Ints | None = None) -> Floats:
    """`network.logits`, with inputs by position. If some have several, `owners` gives the position of each."""
    owners = np.arange(len(inputs)) if owners is None else owners
    count = int(owners.max(initial=0)) + 1
    if not 1 < count <= SMALL_BATCH:
        return network.logits(inputs, places)
    logits = np.concatenate([network.logits(inputs[owners == at], places) for at in range(count)])
    return logits[owners.argsort(kind="stable").argsort()]
