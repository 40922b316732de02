"""The value network's inputs: a row for each of the eleven cards, describing the hand without it.

The upcard can't be thrown back, so its row stands for leaving it and drawing from the stock.
The bare factors here only bring each input near the size of 1.
"""

import numpy as np

from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.arrays import CARDS, HELD, POINTS, WHOLE_POINTS, Floats, Ints, columns, join
from gin_rummy.evaluation.belief import Beliefs
from gin_rummy.evaluation.lookahead import GIN, NINE_MELDED, NO_PLAN, Outlook
from gin_rummy.evaluation.position import SHOWN, Positions
from gin_rummy.evaluation.stakes import stake_inputs
from gin_rummy.evaluation.triples import COMPLETED_BY, THIRD_CARDS, pair_chances

_OTHER_PLACES = 1 - np.eye(HELD, dtype=np.float32)
_DEADWOOD_MARKS = np.array([0, 2, 5, KNOCK_LIMIT], np.int8)
_MELDED_MARKS = np.array([3, 4, 6, 7, 8, 9], np.int8)
_STOCK_MARKS = np.array([3, 4, 5, 6, 8, 12])
# Over how many draws a loose card is given the chance to meld: none, those left in most hands, and very many.
_HORIZONS = np.array([0, 8, 40], np.float32)
_WANTED = 1
"""Its place among the traits."""
_CHIEF_EFFECTS = 6


def value_inputs(positions: Positions, cards: Ints, beliefs: Beliefs, outlook: Outlook, context: Floats) -> Floats:
    """By position and row. `cards` are the eleven in order, and `context` is what holds for the whole position."""
    traits = _traits(positions, cards, beliefs)
    draws_next = (cards == positions.upcard[:, None])[..., None]
    shown = positions.marks[np.arange(len(cards))[:, None], cards, SHOWN]
    stock = positions.stock_count[:, None]
    whole_position = join([context, stake_inputs(positions.stakes), stock <= _STOCK_MARKS, stock % 2])
    return join(
        [
            traits * ~draws_next,
            draws_next,
            (shown @ _OTHER_PLACES / 2)[..., None],
            *_hand_now(outlook),
            *_next_draws(outlook, beliefs),
            *_loose_cards(cards, outlook, beliefs, traits),
            whole_position[:, None],
        ]
    )


def deadwood_after_draw(outlook: Outlook) -> Ints:
    """The least deadwood after each draw and the best discard, whether or not the draw melds."""
    swapped = np.minimum(outlook.deadwood_of_nine[..., None] + WHOLE_POINTS, outlook.deadwood[..., None])
    after: Ints = np.minimum(swapped, outlook.deadwood_after)
    return after


def _traits(positions: Positions, cards: Ints, beliefs: Beliefs) -> Floats:
    """What each card is in itself, to throw now or to be left with."""
    held = (np.arange(len(cards))[:, None], cards)
    points, wanted, starts_meld = POINTS[cards] / 10, beliefs.wanted[held] * 3, beliefs.starts_meld[held] * 4
    two_draws_from_meld = (pair_chances(beliefs.drawn_next) @ COMPLETED_BY)[held] * 200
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


def _hand_now(outlook: Outlook) -> list[Floats]:
    deadwood, of_nine = outlook.deadwood.astype(np.float32), outlook.deadwood_of_nine.astype(np.float32)
    sizes = columns([deadwood / 30, np.minimum(deadwood, 15) / 10, of_nine / 30, np.minimum(of_nine, 12) / 10])
    return [sizes, join([outlook.deadwood[..., None] <= _DEADWOOD_MARKS, outlook.melded[..., None] >= _MELDED_MARKS])]


def _next_draws(outlook: Outlook, beliefs: Beliefs) -> list[Floats]:
    """What one more card would do, weighted by each way that it could come or be kept away."""
    after = deadwood_after_draw(outlook)
    saved = outlook.deadwood[..., None] - after
    newly_melded = outlook.melded_after - outlook.melded[..., None]
    melds = outlook.deadwood_after != NO_PLAN
    to_nine, to_gin = outlook.second_draws[:, NINE_MELDED], outlook.second_draws[:, GIN]
    effects = (
        (after == 0, 10),
        (after <= KNOCK_LIMIT, 2),
        (outlook.melded_after >= 9, 8),
        (to_nine, 40),
        (to_gin, 60),
        (newly_melded >= 2, 5),
        (newly_melded >= 1, 4),
        (after <= 2, 4),
        (after <= 5, 3),
        (saved, 0.25),
        (saved * melds, 0.3),
        (melds, 3),
        (to_nine > 0, 3),
        (to_gin > 0, 3),
    )
    drawn = beliefs.drawn_next
    sources = np.stack(
        [drawn, beliefs.thrown_next, beliefs.loose / 6, drawn * beliefs.wanted * 4, drawn * POINTS / 5], -1
    )
    averages = np.stack([effect.astype(np.float32, copy=False) @ sources for effect, _ in effects], axis=-1)
    averages *= np.array([scale for _, scale in effects], np.float32)
    # Only the first effects, which matter most, are told by every source. Their roots say that the first out
    # counts for more than the fifth.
    rows = (len(after), HELD, -1)
    chief = averages[..., :_CHIEF_EFFECTS]
    return [averages[:, :, :2].reshape(rows), chief[:, :, 2:].reshape(rows), np.sqrt(chief[:, :, 0])]


def _loose_cards(cards: Ints, outlook: Outlook, beliefs: Beliefs, traits: Floats) -> list[Floats]:
    """Sums of the traits of the deadwood cards, and of those among them that are unlikely to meld."""
    count = len(cards)
    loose = _OTHER_PLACES * (outlook.in_melds[..., None] >> cards[:, None] & 1 == 0)
    chances = np.zeros((count, CARDS + 1), np.float32)
    chances[:, :CARDS] = beliefs.drawn_next
    thirds = THIRD_CARDS.reshape(2, -1).take(cards[:, :, None] * CARDS + cards[:, None], axis=1)
    pair_outs = chances.take(thirds + np.arange(count)[:, None, None] * (CARDS + 1)).sum(axis=0)
    outs = loose @ pair_outs
    stuck = loose[:, :, None] * np.exp(outs[:, :, None] * -_HORIZONS[:, None])
    sums = (stuck.reshape(count, -1, HELD) @ traits).reshape(count, HELD, -1) / 3

    # How safe the safest next discard is, among the cards that are going nowhere.
    safety = (stuck[:, :, -1] * np.exp(-2 * traits[:, None, :, _WANTED])).max(axis=-1)
    outs_with_melded = np.einsum("prc,prc->pr", loose, (_OTHER_PLACES - loose) @ pair_outs) * 5
    return [sums, columns([safety, outs_with_melded, np.einsum("prc,prc->pr", loose, outs) * 2])]
