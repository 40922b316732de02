"""Randomness for opponents, seeded from what they see and never from the match's seed."""

from hashlib import blake2b

from gin_rummy.engine.view import View

_BYTES = 4


def roll(view: View) -> float:
    """A number from 0 up to 1 that looks random, and is the same for the same view in every process."""
    position = b"%d:%d:%d" % (view.cards.mask, len(view.history), view.hand_number)
    return int.from_bytes(blake2b(position, digest_size=_BYTES).digest()) / (1 << 8 * _BYTES)
