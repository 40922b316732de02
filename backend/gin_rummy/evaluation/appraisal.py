"""From a batch of positions to a forecast for every move. Training and play both go through `appraise`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import CARD_BITS, HELD, Flags, Floats, Ints, card_flags
from gin_rummy.evaluation.batching import batch_logits
from gin_rummy.evaluation.belief import Beliefs, Context, belief_facts, context_of, infer, table_inputs, unseen_flags
from gin_rummy.evaluation.knocking import KNOCK_POINTS, Declarations, defence_inputs, knock_forecasts
from gin_rummy.evaluation.lookahead import Outlook, look_ahead
from gin_rummy.evaluation.model import Model, softmax
from gin_rummy.evaluation.position import TURNS, Positions
from gin_rummy.evaluation.profile import faced_in, knocks_as_late
from gin_rummy.evaluation.prospects import Describer, value_inputs
from gin_rummy.evaluation.rows import describe_rows
from gin_rummy.evaluation.stakes import certain_forecast

CANCELED = certain_forecast(np.array(0))


class Kernels(NamedTuple):
    """The costly steps, for which training has compiled twins."""

    look_ahead: Callable[[Outlook, Ints, Ints, Floats], None]
    describe_rows: Describer


_ON_NUMPY = Kernels(look_ahead, describe_rows)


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
    other_deadwood: Floats
    """By position: the chance that the other seat has each of the `DEFENCES` now."""
    outlook: Outlook
    inputs: Inputs


def calls_for_wariness(positions: Positions) -> Flags:
    """All but those against a stranger who has knocked as late as this, and so is unlikely to be waiting for gin."""
    turns_of_both_seats = 2 * positions.tallies[:, TURNS]
    return ~knocks_as_late(positions.profile, turns_of_both_seats)


def appraise(model: Model, positions: Positions, declarations: Declarations, kernels: Kernels = _ON_NUMPY) -> Appraisal:
    """Forecast every move."""
    table = table_inputs(positions)
    for_belief = belief_facts(positions, table)
    beliefs = infer(model.belief, positions, for_belief)
    context = context_of(positions, table, beliefs)
    other_deadwood, knocks, for_defence = forecast_defences(model, positions, declarations, beliefs, context)
    cards, outlook = outlook_of(positions, beliefs, kernels)
    for_value = value_inputs(positions, cards, outlook, beliefs, other_deadwood, context, kernels.describe_rows)
    rows = softmax(batch_logits(model.value, for_value))
    rows[positions.stock_count <= STOCK_RESERVE] = CANCELED
    return Appraisal(cards, rows, knocks, beliefs, other_deadwood, outlook, Inputs(for_belief, for_value, for_defence))


def forecast_defences(
    model: Model, positions: Positions, declarations: Declarations, beliefs: Beliefs, context: Context
) -> tuple[Floats, Floats, Floats]:
    """The other seat's deadwood by position, the forecast of each knock, and the network's inputs."""
    inputs, count = defence_inputs(declarations, beliefs, context), len(positions.hand)
    logits = batch_logits(model.defence, inputs, owners=np.concatenate([np.arange(count), declarations.position]))
    if len(declarations.position):
        wariness = model.wariness[faced_in(positions.profile), positions.stock_count] * calls_for_wariness(positions)
        logits[count:] += wariness[declarations.position, None] * (KNOCK_POINTS[declarations.deadwood] < 0)
    defences = softmax(logits)
    return defences[:count], knock_forecasts(declarations, defences[count:]), inputs


def outlook_of(positions: Positions, beliefs: Beliefs, kernels: Kernels = _ON_NUMPY) -> tuple[Ints, Outlook]:
    """Each position's eleven cards in order, and what the next draws could make of them."""
    cards = card_flags(positions.hand).nonzero()[1].astype(np.int64).reshape(-1, HELD)
    outlook = Outlook.blank(len(cards))
    kernels.look_ahead(outlook, cards, unseen_flags(positions) @ CARD_BITS, beliefs.drawn_next)
    return cards, outlook
