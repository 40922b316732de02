"""Tables of the three-card melds, which every larger meld is made of."""

import numpy as np

from gin_rummy.engine.cards import FULL_MASK
from gin_rummy.engine.melds import extension_mask, is_set, meld_masks
from gin_rummy.evaluation.arrays import CARDS, NO_CARD, Floats, Ints, card_flags

_MASKS = [meld for meld in meld_masks(FULL_MASK) if meld.bit_count() == 3]
IN_TRIPLE = card_flags(np.array(_MASKS, np.int64)).astype(np.float32)
"""By triple and card."""
_TRIPLES = np.nonzero(IN_TRIPLE)[1].reshape(-1, 3)

# A pair is a triple without one of its cards. There are three for each triple: all the first ones, and so on.
_MISSING, _FIRST, _SECOND = (np.roll(_TRIPLES, turn, axis=1).T.ravel() for turn in range(3))
COMPLETED_BY = np.eye(CARDS, dtype=np.float32)[_MISSING]
"""By pair and card."""
FOR_SET = np.tile([is_set(meld) for meld in _MASKS], 3)
"""By pair."""


def _third_cards() -> Ints:
    thirds = np.full((2, CARDS, CARDS), NO_CARD)
    for missing, first, second in zip(_MISSING, _FIRST, _SECOND, strict=True):
        free = int(thirds[0, first, second] != NO_CARD)
        thirds[free, first, second] = thirds[free, second, first] = missing
    return thirds


THIRD_CARDS = _third_cards()
"""For any two cards, the two at most that would meld them, on the first axis. `NO_CARD` fills the gaps."""
ALSO_COMPLETED_BY = np.eye(CARDS + 1, CARDS, dtype=np.float32)[THIRD_CARDS[:, _FIRST, _SECOND].sum(axis=0) - _MISSING]
"""By pair and card: the other card that melds the same two, if there is one."""
EXTENDED_BY = card_flags(np.array([extension_mask(meld) for meld in _MASKS], np.int64)).astype(np.float32)
"""By triple and card."""


def pair_chances(chances: Floats) -> Floats:
    """From each card's chance to each pair's, taking the cards as independent."""
    return chances.take(_FIRST, axis=1) * chances.take(_SECOND, axis=1)


def triple_chances(chances: Floats) -> Floats:
    product: Floats = chances.take(_TRIPLES.T, axis=1).prod(axis=1)
    return product
