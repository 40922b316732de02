"""From a batch of positions to a forecast for every move. Training and play both go through `appraise`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import HELD, Floats, Ints, card_flags
from gin_rummy.evaluation.batching import batch_logits
from gin_rummy.evaluation.belief import Beliefs, belief_facts, bounded, context_of, infer, table_inputs
from gin_rummy.evaluation.certainty import meld_bounds, note_defences
from gin_rummy.evaluation.knocking import Declarations, DefenceCounter, Knocks, forecast_knocks
from gin_rummy.evaluation.lookahead import Outlook, look_ahead
from gin_rummy.evaluation.model import Model, softmax
from gin_rummy.evaluation.position import Positions
from gin_rummy.evaluation.prospects import Describer, value_inputs
from gin_rummy.evaluation.rows import describe_rows
from gin_rummy.evaluation.stakes import certain_forecast

CANCELED = certain_forecast(np.array(0))


class Kernels(NamedTuple):
    """The costly steps, for which training has compiled twins."""

    look_ahead: Callable[[Outlook, Ints, Ints, Floats], None]
    describe_rows: Describer
    meld_bounds: Callable[[Ints, Ints], Ints]
    note_defences: DefenceCounter


_UNCOMPILED = Kernels(look_ahead, describe_rows, meld_bounds, note_defences)


class Inputs(NamedTuple):
    """What each network was shown of the positions."""

    belief: Floats
    deadwood: Floats
    value: Floats


class Appraisal(NamedTuple):
    cards: Ints
    """By position: the eleven cards in order, which name the rows."""
    row_forecasts: Floats
    """By position and row: after discarding that card, or for the upcard, before a draw from the stock."""
    knocks: Knocks
    beliefs: Beliefs
    other_deadwood: Floats
    """By position: the chance that the other seat has each of the `DEFENCES` now."""
    outlook: Outlook
    inputs: Inputs


def appraise(
    model: Model, positions: Positions, declarations: Declarations, kernels: Kernels = _UNCOMPILED
) -> Appraisal:
    """Forecasts every move."""
    table = table_inputs(positions)
    for_belief = belief_facts(positions, table)
    inferred = infer(model.belief, positions, for_belief)
    beliefs = bounded(inferred, positions, kernels.meld_bounds(positions.known, positions.unseen))
    context = context_of(positions, table, beliefs)
    other_deadwood = softmax(batch_logits(model.deadwood, context))
    knocks = forecast_knocks(model.defence, positions, declarations, beliefs, context, kernels.note_defences)
    cards, outlook = outlook_of(positions, beliefs, kernels)
    for_value = value_inputs(positions, cards, outlook, beliefs, other_deadwood, context, kernels.describe_rows)
    rows = softmax(batch_logits(model.value, for_value))
    rows[positions.stock_count <= STOCK_RESERVE] = CANCELED
    return Appraisal(cards, rows, knocks, beliefs, other_deadwood, outlook, Inputs(for_belief, context, for_value))


def outlook_of(positions: Positions, beliefs: Beliefs, kernels: Kernels = _UNCOMPILED) -> tuple[Ints, Outlook]:
    """Each position's eleven cards in order, and what the next draws could make of them."""
    cards = card_flags(positions.hand).nonzero()[1].astype(np.int64).reshape(-1, HELD)
    outlook = Outlook.blank(len(cards))
    kernels.look_ahead(outlook, cards, positions.unseen, beliefs.drawn_next)
    return cards, outlook
