"""Cards as arrays. Master works on batches of positions, so that training and play run the same code."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gin_rummy.engine.cards import DECK

Floats = NDArray[np.float32]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

CARDS = len(DECK)
HELD = 11
"""The cards in a hand between its draw and its discard."""
NO_CARD = CARDS
"""An index past the last card. Tables by card that can meet it have one more entry."""
WHOLE_POINTS = np.array([card.points for card in DECK], np.int8)
POINTS = WHOLE_POINTS.astype(np.float32)
CARD_BITS = np.array([card.bit for card in DECK], np.int64)
"""Masks are made from this table: an index has 32 bits in a browser, where `1 << index` would overflow."""


def card_flags(masks: Ints) -> Flags:
    """Each mask as 52 flags."""
    octets = masks.astype("<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=CARDS, bitorder="little").view(np.bool_)


def columns(values: Sequence[NDArray[Any]] | NDArray[Any]) -> Floats:
    """Arrays of one shape, side by side on a new last axis."""
    stacked = np.array(values, np.float32)
    return stacked.transpose(*range(1, stacked.ndim), 0)


def join(blocks: Sequence[NDArray[Any]]) -> Floats:
    """Blocks of inputs, end to end on the last axis. The later ones are broadcast to the shape of the first."""
    joined = np.empty((*blocks[0].shape[:-1], sum(block.shape[-1] for block in blocks)), np.float32)
    start = 0
    for block in blocks:
        joined[..., start : start + block.shape[-1]] = block
        start += block.shape[-1]
    return joined
