"""The value network's inputs: a row for each of the eleven cards, describing the hand without it.

The upcard can't be thrown back, so its row stands for leaving it and drawing from the stock.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gin_rummy.engine.cards import FULL_MASK
from gin_rummy.engine.melds import meld_masks
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.opponents.master.arrays import (
    CARDS,
    HELD,
    NO_CARD,
    POINTS,
    WHOLE_POINTS,
    Floats,
    Ints,
    card_flags,
    columns,
    join,
)
from gin_rummy.opponents.master.belief import Beliefs
from gin_rummy.opponents.master.lookahead import GIN, NINE_MELDED, NO_PLAN, Outlook
from gin_rummy.opponents.master.position import SHOWN, Positions
from gin_rummy.opponents.master.stakes import stake_inputs

_TRIPLES = np.array(
    [np.flatnonzero(card_flags(np.array(meld))) for meld in meld_masks(FULL_MASK) if meld.bit_count() == 3]
)
_IN_TRIPLE = np.eye(CARDS, dtype=np.float32)[_TRIPLES.T]
_SCALED_POINTS: Floats = POINTS / np.float32(10)
_OTHER_PLACES = 1 - np.eye(HELD, dtype=np.float32)
_DEADWOOD_MARKS = np.array([0, 2, 5, KNOCK_LIMIT], np.int8)
_MELDED_MARKS = np.array([3, 4, 6, 7, 8, 9], np.int8)
# Over how many draws a loose card is given the chance to meld: none, those left in most hands, and very many.
_HORIZONS = np.array([0, 8, 40], np.float32)
_LAST_STOCKS = np.array([3, 4, 5, 6, 8, 12])


def _third_cards() -> Ints:
    """For any two cards, the two at most that would meld them."""
    thirds = np.full((2, CARDS, CARDS), NO_CARD)
    for triple in _TRIPLES:
        for turn in range(3):
            first, second, third = np.roll(triple, turn)
            free = int(thirds[0, first, second] != NO_CARD)
            thirds[free, first, second] = thirds[free, second, first] = third
    return thirds.reshape(2, -1)


_THIRD_CARDS = _third_cards()


def value_inputs(positions: Positions, cards: Ints, beliefs: Beliefs, outlook: Outlook, context: Floats) -> Floats:
    """By position and row. `cards` are the eleven in order, and `context` is what holds for the whole position."""
    batch = np.arange(len(cards))[:, None]
    draws_next = cards == positions.upcard[:, None]
    wanted, gives_gin = beliefs.wanted[batch, cards], beliefs.gives_gin[batch, cards]
    points, shown = _SCALED_POINTS[cards], positions.marks[batch, cards, SHOWN]
    discard = columns([points, wanted * 3, wanted * points * 3, gives_gin * 10, shown]) * ~draws_next[..., None]
    shown_kept = (shown.sum(axis=1, keepdims=True) - shown) / 2
    stock = positions.stock_count[:, None]
    whole_position = join([context, stake_inputs(positions.stakes), stock <= _LAST_STOCKS, stock % 2])
    return join(
        [
            discard,
            columns([draws_next, shown_kept]),
            _hand_now(outlook),
            _next_draws(outlook, beliefs),
            _loose_cards(cards, outlook, beliefs, [points, wanted * 3, gives_gin * 10, shown]),
            whole_position[:, None],
        ]
    )


def deadwood_after_draw(outlook: Outlook) -> Ints:
    """The least deadwood after each draw and the best discard, whether or not the draw melds."""
    swapped = np.minimum(outlook.deadwood_of_nine[..., None] + WHOLE_POINTS, outlook.deadwood[..., None])
    after: Ints = np.minimum(swapped, outlook.deadwood_after)
    return after


def _hand_now(outlook: Outlook) -> Floats:
    deadwood, of_nine = outlook.deadwood.astype(np.float32), outlook.deadwood_of_nine.astype(np.float32)
    sizes = columns([deadwood / 30, np.minimum(deadwood, 15) / 10, of_nine / 30, np.minimum(of_nine, 12) / 10])
    return join([sizes, outlook.deadwood[..., None] <= _DEADWOOD_MARKS, outlook.melded[..., None] >= _MELDED_MARKS])


def _next_draws(outlook: Outlook, beliefs: Beliefs) -> Floats:
    """What the next card would do, averaged over the stock and over the other seat's likely discards."""
    after = deadwood_after_draw(outlook)
    saved = outlook.deadwood[..., None] - after
    newly_melded = outlook.melded_after - outlook.melded[..., None]
    melds = outlook.deadwood_after != NO_PLAN
    to_nine, to_gin = outlook.second_draws[:, NINE_MELDED], outlook.second_draws[:, GIN]
    sources = np.stack([beliefs.drawn_next, beliefs.thrown_next], axis=-1)

    def average(effect: NDArray[Any], scale: float) -> Floats:
        return effect.astype(np.float32, copy=False) @ (sources * scale)

    goals = [
        average(after == 0, 10),
        average(after <= KNOCK_LIMIT, 2),
        average(outlook.melded_after >= 9, 8),
        average(to_nine, 40),
        average(to_gin, 60),
    ]
    steps = [
        average(after <= 2, 4),
        average(after <= 5, 3),
        average(saved, 0.25),
        average(saved * melds, 0.3),
        average(melds, 3),
        average(newly_melded >= 1, 4),
        average(newly_melded >= 2, 5),
        average(to_nine > 0, 3),
        average(to_gin > 0, 3),
    ]
    # The roots, because the first out matters more than the fifth.
    roots = np.sqrt([goal[..., 0] for goal in goals])
    return columns([*(both[..., source] for both in goals + steps for source in range(2)), *roots])


def _loose_cards(cards: Ints, outlook: Outlook, beliefs: Beliefs, traits: list[Floats]) -> Floats:
    """Sums of the traits of the deadwood cards, and of those among them that are unlikely to meld."""
    count = len(cards)
    batch = np.arange(count)[:, None]
    loose = _OTHER_PLACES * (outlook.in_melds[..., None] >> cards[:, None] & 1 == 0)
    chances = np.zeros((count, CARDS + 1), np.float32)
    chances[:, :CARDS] = beliefs.drawn_next
    thirds = _THIRD_CARDS.take(cards[:, :, None] * CARDS + cards[:, None], axis=1)
    pair_outs = chances.take(thirds + batch[..., None] * (CARDS + 1)).sum(axis=0)
    outs = loose @ pair_outs

    first, second, third = chances[:, _TRIPLES.T].transpose(1, 0, 2)
    two_away = (second * third) @ _IN_TRIPLE[0] + (first * third) @ _IN_TRIPLE[1] + (first * second) @ _IN_TRIPLE[2]
    points, wanted = traits[:2]
    room = two_away[batch, cards] * 200
    by_card = columns([*traits, np.ones_like(points), room, points * points, points * wanted]) / 3
    stuck = loose[:, :, None] * np.exp(outs[:, :, None] * -_HORIZONS[:, None])
    sums = (stuck.reshape(count, -1, HELD) @ by_card).reshape(count, HELD, -1)

    # How safe the safest next discard is, among the cards that are going nowhere.
    safety = (stuck[:, :, -1] * np.exp(-2 * wanted[:, None])).max(axis=-1)
    spare_outs = (loose * ((_OTHER_PLACES - loose) @ pair_outs)).sum(axis=-1) * 5
    return join([sums, columns([safety, spare_outs, (loose * outs).sum(axis=-1) * 2])])
