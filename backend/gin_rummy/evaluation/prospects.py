"""The value network's inputs: a row for each of the eleven cards, describing the hand without it.

The upcard can't be thrown back, so its row stands for leaving it and drawing from the stock.
The bare factors here only bring each input near the size of 1.
"""

from collections.abc import Callable

import numpy as np

from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.arrays import POINTS, Flags, Floats, Ints, columns, join
from gin_rummy.evaluation.batching import times
from gin_rummy.evaluation.belief import Beliefs
from gin_rummy.evaluation.knocking import DEFENCES, KNOCK_POINTS
from gin_rummy.evaluation.lookahead import Outlook
from gin_rummy.evaluation.position import SHOWN, Positions
from gin_rummy.evaluation.rows import OTHER_PLACES, Rows
from gin_rummy.evaluation.stakes import stake_inputs
from gin_rummy.evaluation.triples import COMPLETED_BY, pair_chances

Describer = Callable[[Ints, Flags, Outlook, Beliefs, Floats], Rows]
_KNOCK_POINTS = KNOCK_POINTS[:, DEFENCES].T.astype(np.float32)
_STOCK_MARKS = np.array([3, 4, 5, 6, 8, 12])
_TELLING_DEFENCES = np.searchsorted(DEFENCES, (1, 3, 5, 7, 10, 19, 35))


def value_inputs(
    positions: Positions,
    cards: Ints,
    outlook: Outlook,
    beliefs: Beliefs,
    other_deadwood: Floats,
    context: Floats,
    describe_rows: Describer,
) -> Floats:
    """By position and row. `cards` are the eleven in order."""
    traits = _traits(positions, cards, beliefs)
    thrown = (np.arange(len(cards))[:, None], outlook.places)
    draws_next = cards[thrown] == positions.upcard[:, None]
    shown = positions.marks[thrown[0], cards, SHOWN]
    stock, at_most = positions.stock_count[:, None], other_deadwood.cumsum(axis=1)
    mean_defence = times(other_deadwood, DEFENCES)[:, None] / 30
    stage = (stock <= _STOCK_MARKS, stock % 2)
    rows = describe_rows(cards, draws_next, outlook, beliefs, traits)
    return join(
        [
            traits[thrown] * ~draws_next[..., None],
            columns([draws_next, (shown @ OTHER_PLACES)[thrown] / 2]),
            rows.prospects,
            rows.shape,
            _knock_in_hand(outlook, at_most, times(other_deadwood, _KNOCK_POINTS) / 20),
            join([context, stake_inputs(positions.stakes), *stage, at_most[:, _TELLING_DEFENCES], mean_defence])[
                :, None
            ],
        ]
    )


def _knock_in_hand(outlook: Outlook, risks: Floats, points: Floats) -> Floats:
    """The risk and the points of knocking with the row's deadwood, before any layoffs, if that is low enough."""
    declared = (np.arange(len(risks))[:, None], np.minimum(outlook.deadwood, KNOCK_LIMIT))
    knock: Floats = columns([risks[declared], points[declared]]) * (outlook.deadwood <= KNOCK_LIMIT)[..., None]
    return knock


def _traits(positions: Positions, cards: Ints, beliefs: Beliefs) -> Floats:
    """What each card is in itself, to throw now or to be left with."""
    held = (np.arange(len(cards))[:, None], cards)
    points, wanted, starts_meld = POINTS[cards] / 10, beliefs.wanted[held] * 3, beliefs.starts_meld[held] * 4
    two_draws_from_meld = times(pair_chances(beliefs.drawn_next), COMPLETED_BY)[held] * 200
    return columns(
        [
            points,
            wanted,
            np.ones_like(points),
            points * points,
            points * wanted,
            np.exp(-4 * wanted),
            starts_meld,
            points * starts_meld,
            beliefs.gives_knock[held] * 6,
            beliefs.gives_gin[held] * 10,
            positions.marks[..., SHOWN][held],
            two_draws_from_meld,
        ]
    )
