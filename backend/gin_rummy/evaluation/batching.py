"""Matrix products that give each position of a small batch, to the last bit, what it would get alone.

BLAS rounds a row by how many others come with it. An analysis evaluates a hand's positions together, and each one's
line must give the same figures again.
"""

from typing import Any

from numpy.typing import NDArray

from gin_rummy.evaluation.arrays import Floats
from gin_rummy.evaluation.model import Network

SMALL_BATCH = 64
"""More positions than this, as in training, are multiplied together for speed."""


def times(rows: NDArray[Any], table: NDArray[Any]) -> NDArray[Any]:
    """`rows @ table`, with a row for each position."""
    product: NDArray[Any] = (rows[:, None] @ table)[:, 0] if len(rows) <= SMALL_BATCH else rows @ table
    return product


def batch_logits(network: Network, inputs: Floats) -> Floats:
    """The network's logits for a row of inputs, or a matrix of them, from each position."""
    shape = (len(inputs), -1) if len(inputs) <= SMALL_BATCH else (-1,)
    return network.logits(inputs.reshape(*shape, inputs.shape[-1])).reshape(*inputs.shape[:-1], -1)
