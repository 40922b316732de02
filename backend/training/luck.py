"""Takes the luck of the stock out of the value network's targets.

Most of a target's noise is which cards happened to be drawn. A draw's effects, less their average over the stock,
have a mean of zero whatever came before. So any multiple of them can be taken from a target without bias, and least
squares finds the multiples that leave the least noise.
"""

import numpy as np

from gin_rummy.engine.cards import RANK_POINTS
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.arrays import NO_CARD, Floats, Ints
from training.compiled import compiled, least_deadwood
from training.scripted import least_after_discard

_EFFECTS, _CIRCUMSTANCES = 7, 7
LUCK_TERMS = _EFFECTS * _CIRCUMSTANCES
_MEMORY = 0.95


@compiled
def note_luck(terms: Floats, hand: int, other_hand: int, stock: Ints, would_knock: bool) -> None:
    """Fill in the terms for drawing the first card of the stock: each effect, under each circumstance."""
    now, of_nine, other = least_deadwood(hand), least_after_discard(hand, NO_CARD), least_deadwood(other_hand)
    surprise = np.zeros(_EFFECTS)
    for place, card in enumerate(stock):
        points = RANK_POINTS[card % 13]
        melds = least_deadwood(hand | 1 << card) < now + points
        after = least_after_discard(hand | 1 << card, NO_CARD) if melds else min(now, of_nine + points)
        saved, joins = (now - after) / 10, 1.0 * melds
        effects = (
            1.0 * (after == 0),
            1.0 * (after <= 4),
            1.0 * (after <= KNOCK_LIMIT),
            saved,
            joins,
            joins * saved,
            after**0.5,
        )
        for kind, effect in enumerate(effects):
            surprise[kind] += effect * ((place == 0) - 1 / len(stock))
    own_ready, other_ready = 1.0 * (now <= KNOCK_LIMIT), 1.0 * (other <= KNOCK_LIMIT)
    circumstances = (1.0, len(stock) / 31, now**0.5 / 5, other**0.5 / 5, own_ready, other_ready, 1.0 * would_knock)
    for kind, circumstance in enumerate(circumstances):
        for effect in range(_EFFECTS):
            terms[kind * _EFFECTS + effect] = circumstance * surprise[effect]


class LuckFilter:
    """A running least-squares fit of the forecasts' errors to the luck terms."""

    def __init__(self) -> None:
        # A seat's own draws and the other's have terms of their own.
        self.covariance = np.zeros((2 * LUCK_TERMS, 2 * LUCK_TERMS))
        self.agreement = np.zeros((2 * LUCK_TERMS, 1))

    def steady(self, targets: Floats, forecasts: Floats, terms: Floats) -> Floats:
        """The targets without their luck. Each still adds up to 1, but may hold chances below 0."""
        self.covariance = _MEMORY * self.covariance + terms.T @ terms
        self.agreement = _MEMORY * self.agreement + terms.T @ (targets - forecasts)
        multiples = np.linalg.solve(self.covariance + np.eye(len(self.covariance)), self.agreement)
        return targets - terms @ multiples.astype(np.float32)
