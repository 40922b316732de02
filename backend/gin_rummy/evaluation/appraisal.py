"""From a batch of positions to a forecast for every move. Training and play both go through `appraise`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import CARD_BITS, HELD, Floats, Ints, card_flags, join
from gin_rummy.evaluation.belief import (
    Beliefs,
    belief_inputs,
    infer,
    other_hand_inputs,
    table_inputs,
    unseen_flags,
)
from gin_rummy.evaluation.knocking import LAYOFF_INPUTS, Declarations, defence_inputs, knock_forecasts
from gin_rummy.evaluation.lookahead import Outlook, look_ahead
from gin_rummy.evaluation.model import Model, softmax
from gin_rummy.evaluation.position import Positions
from gin_rummy.evaluation.prospects import value_inputs
from gin_rummy.evaluation.stakes import certain_forecast

CANCELED = certain_forecast(np.array(0))


class Inputs(NamedTuple):
    """What each network was shown."""

    belief: Floats
    value: Floats
    defence: Floats


class Appraisal(NamedTuple):
    cards: Ints
    """By position: the eleven cards in order, which name the rows."""
    row_forecasts: Floats
    """By position and row: after discarding that card, or for the upcard, before a draw from the stock."""
    knock_forecasts: Floats
    """By declaration."""
    beliefs: Beliefs
    outlook: Outlook
    inputs: Inputs


def appraise(
    model: Model,
    positions: Positions,
    declarations: Declarations,
    search: Callable[[Outlook, Ints, Ints, Floats], None] = look_ahead,
) -> Appraisal:
    """Forecast every move. Training passes its compiled `look_ahead` as `search`."""
    table = table_inputs(positions)
    for_belief = belief_inputs(positions, table)
    beliefs = infer(model.belief, positions, for_belief)
    context = join([table, other_hand_inputs(beliefs)])

    cards = np.nonzero(card_flags(positions.hand))[1].astype(np.int64).reshape(-1, HELD)
    outlook = Outlook.blank(len(cards))
    search(outlook, cards, unseen_flags(positions) @ CARD_BITS, beliefs.drawn_next)
    for_value = value_inputs(positions, cards, beliefs, outlook, context)
    rows = softmax(model.value.logits(for_value))
    rows[positions.stock_count <= STOCK_RESERVE] = CANCELED

    # Most positions have no knock, and are quicker for skipping this.
    for_defence, knocks = np.empty((0, LAYOFF_INPUTS + context.shape[1]), np.float32), rows[0, :0]
    if len(declarations.position):
        for_defence = defence_inputs(declarations, beliefs, context)
        knocks = knock_forecasts(declarations, softmax(model.defence.logits(for_defence)))
    return Appraisal(cards, rows, knocks, beliefs, outlook, Inputs(for_belief, for_value, for_defence))
