"""The costly steps of an appraisal as compiled loops. A test holds them equal to those that play uses."""

from math import exp, sqrt

import numpy as np

from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.appraisal import Kernels
from gin_rummy.evaluation.arrays import CARDS, HELD, NO_CARD, POINTS, WHOLE_POINTS, Flags, Floats, Ints
from gin_rummy.evaluation.belief import Beliefs
from gin_rummy.evaluation.certainty import meld_bounds, note_defences
from gin_rummy.evaluation.lookahead import GIN, NINE_MELDED, NO_PLAN, Outlook
from gin_rummy.evaluation.masks import in_runs, in_sets, run_neighbours, same_ranks
from gin_rummy.evaluation.rows import (
    DANGER,
    DEADWOOD_MARKS,
    EFFECT_SCALES,
    HORIZONS,
    MAIN_EFFECTS,
    MELDED_MARKS,
    RELATIVES,
    SIZE_CLASS,
    SIZE_CLASSES,
    Rows,
    draw_sources,
)
from gin_rummy.evaluation.triples import THIRD_CARDS
from training.compiled import borrowing, compiled, lowest_card
from training.lookahead import look_ahead

_EFFECTS, _SOURCES = len(EFFECT_SCALES), 5
_GIN, _KNOCK, _NINE, _TO_NINE, _TO_GIN, _TWO_MORE, _MORE, _TO_2, _TO_5, _SAVED, _MELD_SAVED, _MELD = range(12)
_NEAR_NINE, _NEAR_GIN, _ROOT = range(12, 15)
_THRESHOLDS = ((_KNOCK, KNOCK_LIMIT), (_TO_5, 5), (_TO_2, 2), (_GIN, 0))
_SQUARE_ROOTS = np.sqrt(np.arange(NO_PLAN + 1, dtype=np.float32))
_WORTH = (np.arange(11)[:, None] == WHOLE_POINTS).astype(np.float32)
"""By points and card."""
# Where each part of a row's prospects starts, and of its shape.
_DRAWS = 4 + len(DEADWOOD_MARKS) + len(MELDED_MARKS)
_MAIN_DRAWS = _DRAWS + 2 * _EFFECTS
_ROOTS = _MAIN_DRAWS + (_SOURCES - 2) * MAIN_EFFECTS
_LOOSE = _ROOTS + MAIN_EFFECTS
_MELDS, _BAITS, _NEXT_SHAPES, _SHAPE = (SIZE_CLASSES + start for start in (0, 5, 7, 11))


def _describe_rows(cards: Ints, draws_next: Flags, outlook: Outlook, beliefs: Beliefs, traits: Floats) -> Rows:
    count, safety = len(cards), _LOOSE + len(HORIZONS) * traits.shape[-1]
    rows = Rows(*(np.zeros((count, HELD, width), np.float32) for width in (safety + 3, _SHAPE)))
    _note_hands(rows, outlook, beliefs)

    sources = draw_sources(beliefs)
    sums = np.empty((_EFFECTS + 1, _SOURCES), np.float32)
    baited = RELATIVES[cards] * ~draws_next
    _note_draws(rows, baited, outlook, sources, _WORTH @ sources, sums)

    stuck, pair_outs = np.zeros((count, HELD, len(HORIZONS), HELD), np.float32), np.empty((HELD, HELD), np.float32)
    safeties = np.exp(-2 * traits[..., DANGER])
    _note_loose_cards(rows, stuck, cards, outlook.in_melds, beliefs.drawn_next, safeties, pair_outs)
    rows.prospects[..., _LOOSE:safety] = (stuck.reshape(count, -1, HELD) @ (traits / 3)).reshape(count, HELD, -1)
    return rows


@borrowing
def _note_hands(rows: Rows, outlook: Outlook, beliefs: Beliefs) -> None:
    prospects, shape = rows
    for slot in range(outlook.deadwood.size):
        at, row = divmod(slot, HELD)
        deadwood, of_nine = outlook.deadwood[at, row], outlook.deadwood_of_nine[at, row]
        for place, size in enumerate((deadwood / 30, min(deadwood, 15) / 10, of_nine / 30, min(of_nine, 12) / 10)):
            prospects[at, row, place] = size
        for place in range(len(DEADWOOD_MARKS)):
            prospects[at, row, 4 + place] = deadwood <= DEADWOOD_MARKS[place]
        for place in range(len(MELDED_MARKS)):
            prospects[at, row, 4 + len(DEADWOOD_MARKS) + place] = outlook.melded[at, row] >= MELDED_MARKS[place]

        runs, sets = in_runs(outlook.in_melds[at, row]), in_sets(outlook.in_melds[at, row])
        shape[at, row, _MELDS], shape[at, row, _MELDS + 1] = runs.bit_count() / 5, sets.bit_count() / 5
        ends = (run_neighbours(runs) | same_ranks(sets)) & ~outlook.in_melds[at, row]
        while ends:
            card = lowest_card(ends)
            ends &= ends - 1
            shape[at, row, _MELDS + 2] += beliefs.drawn_next[at, card] * 8
            shape[at, row, _MELDS + 3] += beliefs.held[at, card]
            shape[at, row, _MELDS + 4] += beliefs.loose[at, card] * POINTS[card] / 4


@borrowing
def _note_draws(rows: Rows, baited: Ints, outlook: Outlook, sources: Floats, by_points: Floats, sums: Floats) -> None:
    for slot in range(baited.size):
        at, row = divmod(slot, HELD)
        now, of_nine, shape = outlook.deadwood[at, row], outlook.deadwood_of_nine[at, row], rows.shape[at, row]
        sums[:] = 0
        # Most draws meld nothing, and matter only by their points. Those that do are then put right.
        for points in range(1, len(_WORTH)):
            after, source = min(of_nine + points, now), by_points[at, points]
            _add_deadwood(sums, source, after, NO_PLAN, now - after, _SQUARE_ROOTS[after])
        for card in range(CARDS):
            size = outlook.melded_after[at, row, card]
            if size:
                unmelded, source = min(of_nine + WHOLE_POINTS[card], now), sources[at, card]
                after = min(unmelded, outlook.deadwood_after[at, row, card])
                _add_deadwood(
                    sums, source, after, unmelded, unmelded - after, _SQUARE_ROOTS[after] - _SQUARE_ROOTS[unmelded]
                )
                _add_meld(sums, shape, source, size, size - outlook.melded[at, row], now - after)
                if baited[at, row] >> card & 1:
                    shape[_BAITS] += source[2] * 24
                    shape[_BAITS + 1] += (after == 0 < now) * source[2] * 24
        for card in range(CARDS if now == 0 else 0):
            shape[_BAITS + 1] += (baited[at, row] >> card & 1) * sources[at, card, 2] * 24
        _add_second_draws(sums, sources[at], outlook.second_draws[at, NINE_MELDED, row], _TO_NINE, _NEAR_NINE)
        _add_second_draws(sums, sources[at], outlook.second_draws[at, GIN, row], _TO_GIN, _NEAR_GIN)
        shape[_NEXT_SHAPES + 3] = sums[_ROOT, 0] / 4
        _note_averages(rows.prospects[at, row], sums)


@borrowing
def _add(sums: Floats, effect: int, source: Floats, amount: float) -> None:
    for kind in range(_SOURCES if effect < MAIN_EFFECTS else 2):
        sums[effect, kind] += np.float32(amount) * source[kind]


@borrowing
def _add_deadwood(sums: Floats, source: Floats, after: int, counted_as: int, saved: int, root: float) -> None:
    _add(sums, _SAVED, source, saved)
    sums[_ROOT, 0] += root * source[0]
    if after <= KNOCK_LIMIT:
        for effect, threshold in _THRESHOLDS:
            _add(sums, effect, source, after <= threshold < counted_as)


@borrowing
def _add_meld(sums: Floats, shape: Floats, source: Floats, size: int, newly_melded: int, saved: int) -> None:
    _add(sums, _NINE, source, size >= 9)
    _add(sums, _TWO_MORE, source, newly_melded >= 2)
    _add(sums, _MORE, source, newly_melded >= 1)
    _add(sums, _MELD_SAVED, source, saved)
    _add(sums, _MELD, source, 1)
    for place in range(3):
        shape[_NEXT_SHAPES + place] += (size >= 6 + place) * source[0] * 4


@borrowing
def _add_second_draws(sums: Floats, sources: Floats, chances: Floats, effect: int, at_all: int) -> None:
    for card in range(CARDS):
        if chances[card] > 0:
            _add(sums, effect, sources[card], chances[card])
            _add(sums, at_all, sources[card], 1)


@borrowing
def _note_averages(prospects: Floats, sums: Floats) -> None:
    for effect in range(_EFFECTS):
        for source in range(2):
            prospects[_DRAWS + source * _EFFECTS + effect] = sums[effect, source] * EFFECT_SCALES[effect]
    for effect in range(MAIN_EFFECTS):
        for source in range(_SOURCES - 2):
            prospects[_MAIN_DRAWS + source * MAIN_EFFECTS + effect] = sums[effect, 2 + source] * EFFECT_SCALES[effect]
        prospects[_ROOTS + effect] = sqrt(prospects[_DRAWS + effect])


@borrowing
def _note_loose_cards(
    rows: Rows, stuck: Floats, cards: Ints, in_melds: Ints, drawn_next: Floats, safeties: Floats, pair_outs: Floats
) -> None:
    for at in range(len(cards)):
        _note_pair_outs(pair_outs, cards[at], drawn_next[at])
        for row in range(HELD):
            melded = 0
            for place in range(HELD):
                melded |= (in_melds[at, row] >> cards[at, place] & 1) << place
            loose = places = (1 << HELD) - 1 ^ melded ^ 1 << row
            safety = all_outs = with_melded = 0.0
            while places:
                place, outs = lowest_card(places), 0.0
                places &= places - 1
                for other in range(HELD):
                    outs += pair_outs[place, other] * (loose >> other & 1)
                    with_melded += pair_outs[place, other] * (melded >> other & 1)
                for horizon, draws in enumerate(HORIZONS):
                    stuck[at, row, horizon, place] = exp(np.float32(-outs * draws)) if outs * draws else 1
                safety, all_outs = max(safety, stuck[at, row, -1, place] * safeties[at, place]), all_outs + outs
                rows.shape[at, row, SIZE_CLASS[cards[at, place]]] += 0.5
            prospects = rows.prospects[at, row]
            prospects[-3], prospects[-2], prospects[-1] = safety, with_melded * 5, all_outs * 2


@borrowing
def _note_pair_outs(pair_outs: Floats, cards: Ints, drawn_next: Floats) -> None:
    pair_outs[:] = 0
    for first in range(HELD):
        for second in range(first):
            for third in THIRD_CARDS[:, cards[first], cards[second]]:
                if third != NO_CARD:
                    pair_outs[first, second] = pair_outs[second, first] = pair_outs[first, second] + drawn_next[third]


COMPILED = Kernels(look_ahead, _describe_rows, compiled(meld_bounds), compiled(note_defences))
