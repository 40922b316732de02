"""Picks the moves that are played out beside the best one. Close ones are likeliest, since they decide the grades."""

from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation.arrays import HELD, Flags, Floats, Ints
from training.tables import Decisions, Moves

KINDS = ("draw", "discard", "missed knock", "hasty knock", "declaration", "missed gin")
DRAW, DISCARD, MISSED_KNOCK, HASTY_KNOCK, DECLARATION, MISSED_GIN = range(len(KINDS))
# By kind: the chance that a move as good as the best is tried, and the loss that divides it by e.
# A knock ends the hand, so trying it costs nothing.
_CHANCES, _REACHES = np.array([(0.25, 4), (0.07, 3), (1, 8), (1, np.inf), (1, np.inf), (0.2, 8)]).T
_LEAST_CHANCE = 0.005
_SAME_VALUE = 0.01
"""Moves this close mostly differ only in suit."""
# After a column for each row come the best knock and some other declaration.
_BEST_KNOCK, _OTHER_KNOCK = HELD, HELD + 1


class Alternatives(NamedTuple):
    decision: Ints
    moves: Moves
    kinds: Ints
    losses: Floats


def alternatives(
    decisions: Decisions, best: Moves, open_to: Flags, most: int, rng: np.random.Generator
) -> Alternatives:
    """Up to `most` moves from the decisions that are flagged, chosen only by what the seat can see."""
    everyone, knocks = np.arange(len(best.row)), _two_knocks(decisions, rng)
    # Index -1, for no knock, finds the entry that is added last.
    values = np.column_stack([decisions.row_values, np.append(decisions.knock_values, -np.inf)[knocks]])
    is_knock = best.knock >= 0
    losses = values[everyone, np.where(is_knock, _BEST_KNOCK, best.row), None] - values

    is_stock = np.zeros(values.shape, np.bool_)
    is_stock[:, :HELD] = decisions.appraisal.cards == decisions.positions.upcard[:, None]
    discarding = np.where(is_stock, -np.inf, values)
    draws, kinds = ~is_knock & is_stock[everyone, best.row], np.full(values.shape, -1)
    plays_on = ~is_knock & ~draws
    kinds[plays_on, :HELD], kinds[plays_on, _BEST_KNOCK] = DISCARD, HASTY_KNOCK
    is_gin = np.append(decisions.declarations.deadwood, 1)[best.knock[is_knock]] == 0
    kinds[is_knock, discarding[is_knock, :HELD].argmax(axis=1)] = np.where(is_gin, MISSED_GIN, MISSED_KNOCK)
    kinds[is_knock, _OTHER_KNOCK] = DECLARATION
    kinds[is_stock] = kinds[draws, discarding[draws].argmax(axis=1)] = DRAW

    possible = open_to[:, None] & (kinds >= 0) & (losses > _SAME_VALUE) & np.isfinite(losses)
    at, column = possible.nonzero()
    kind, loss = kinds[at, column], losses[at, column].astype(np.float32)
    chances = np.maximum(_CHANCES[kind] * np.exp(-loss / _REACHES[kind]), _LEAST_CHANCE)
    tried = np.flatnonzero(rng.random(len(at)) < chances)[:most]
    at, column = at[tried], column[tried]
    knock = np.where(column >= HELD, knocks[at, np.maximum(column - HELD, 0)], -1)
    return Alternatives(at, Moves(np.minimum(column, HELD - 1), knock), kind[tried], loss[tried])


def _two_knocks(decisions: Decisions, rng: np.random.Generator) -> Ints:
    """By decision: the best declaration and one at random, or -1 if there is none."""
    counts = np.bincount(decisions.declarations.position, minlength=len(decisions.places))
    drawn = counts.cumsum() - counts + (rng.random(len(counts)) * counts).astype(np.int64)
    return np.column_stack([decisions.best_knocks, np.where(counts > 0, drawn, -1)])
