"""What a knock would pay: the defence network forecasts the other seat's deadwood after its layoffs."""

from typing import NamedTuple, TypeVar

import numpy as np

from gin_rummy.engine.melds import ACES, KINGS
from gin_rummy.engine.showdown import GIN_BONUS, KNOCK_LIMIT, UNDERCUT_BONUS
from gin_rummy.evaluation.arrays import POINTS, Floats, Ints, card_flags, columns, join
from gin_rummy.evaluation.belief import Beliefs, Context
from gin_rummy.evaluation.stakes import certain_forecast

DEFENCES = np.array([*range(13), 14, 16, 19, 22, 26, 30, 35, 41, 48, 56, 66, 80])
"""The deadwood counts that the network gives a chance for. One between two of them is shared between the two."""
_LAYOFF_INPUTS = 6
_Masks = TypeVar("_Masks", int, Ints)


class Declarations(NamedTuple):
    """Knocks that are open to a batch of positions."""

    position: Ints
    deadwood: Ints
    runs: Ints
    """The mask of the cards declared in runs."""
    sets: Ints


def knock_points(deadwood: int, defence: int) -> int:
    """What the knocker wins, or loses if negative."""
    if deadwood == 0:
        return GIN_BONUS + defence
    return defence - deadwood if defence > deadwood else defence - deadwood - UNDERCUT_BONUS


KNOCK_POINTS = np.array(
    [[knock_points(deadwood, defence) for defence in DEFENCES] for deadwood in range(KNOCK_LIMIT + 1)], np.int8
)
"""By the deadwood declared, and the defence."""
_FORECASTS = certain_forecast(KNOCK_POINTS)


def run_neighbours(cards: _Masks) -> _Masks:
    return (cards & ~ACES) >> 1 | (cards & ~KINGS) << 1


def same_ranks(cards: _Masks) -> _Masks:
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & 0x1FFF) * ACES


def in_runs(cards: _Masks) -> _Masks:
    middles = cards & (cards & ~ACES) >> 1 & (cards & ~KINGS) << 1
    return middles | run_neighbours(middles)


def in_sets(cards: _Masks) -> _Masks:
    clubs, diamonds, hearts, spades = cards, cards >> 13, cards >> 26, cards >> 39
    return cards & ((clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)) & 0x1FFF) * ACES


def defence_inputs(declarations: Declarations, beliefs: Beliefs, context: Context) -> Floats:
    """A row for each position as it stands, with nothing to lay off on, and then one for each declaration."""
    whole = join(context)
    bare = join([np.zeros((len(whole), _LAYOFF_INPUTS), np.float32), whole])
    # Most positions have no knock, and are quicker for skipping the rest.
    if not len(declarations.position):
        return bare
    return np.concatenate([bare, join([_layoffs(declarations, beliefs), whole[declarations.position]])])


def _layoffs(declarations: Declarations, beliefs: Beliefs) -> Floats:
    at, open_to_layoffs = declarations.position, declarations.deadwood > 0
    held, loose = beliefs.held[at], beliefs.loose[at]
    runs, sets = declarations.runs * open_to_layoffs, declarations.sets * open_to_layoffs
    ends = run_neighbours(runs) & ~runs
    direct = card_flags(ends | same_ranks(sets))
    # A card one further out can be laid only behind the one between.
    end_held = held * card_flags(ends)
    chained = np.zeros_like(held)
    lanes, end_lanes = chained.reshape(-1, 4, 13), end_held.reshape(-1, 4, 13)
    lanes[..., 1:] += end_lanes[..., :-1]
    lanes[..., :-1] += end_lanes[..., 1:]
    layoffs = np.stack([direct * held, direct * loose, chained * loose], axis=1)
    sums: Floats = layoffs @ columns([np.ones_like(POINTS), POINTS / 5])
    return sums.reshape(len(at), _LAYOFF_INPUTS)


def knock_forecasts(declarations: Declarations, defences: Floats) -> Floats:
    """How each knock would end the hand, given the chance of each of the `DEFENCES`."""
    forecasts: Floats = (defences[:, None] @ _FORECASTS[declarations.deadwood])[:, 0]
    return forecasts
