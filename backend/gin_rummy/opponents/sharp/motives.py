"""Which moves Sharp never makes, which worse ones tempt it, and how it picks.

It works on batches of positions, so that the simulator plays by this same code. A position's moves are its eleven
rows, as in an `Appraisal`, and then its best knock. Before the draw the upcard's row is the stock, and every other
move takes the upcard. A move that isn't open has a value of minus infinity.
"""

from enum import IntEnum

import numpy as np

from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.appraisal import Appraisal
from gin_rummy.evaluation.arrays import HELD, Flags, Floats, Ints
from gin_rummy.evaluation.lookahead import NO_PLAN, Outlook

KNOCK = HELD
"""The place of the best knock among the moves."""
TEMPERATURE = 2.75
"""A tempting move is played e times less often for each loss of this many points. It sets Sharp's strength."""
_WIDEST_SLIP = 5.0
"""A move that loses this many points is a blunder, and never tempts."""
_SAFER_BY = 0.03
_OUTS_WORTH_A_DRAW = 2


class Motive(IntEnum):
    """Why Sharp might play a move."""

    NONE = 0
    IS_BEST = 1
    # It is the best of the rest, as the very best would look absurd.
    SPARES_MELD = 2
    SHUNS_USELESS_UPCARD = 3
    # It is worse, but has this one thing for it.
    KNOCKS = 4
    WAITS_FOR_GIN = 5
    MELDS_UPCARD = 6
    LEAVES_IDLE_UPCARD = 7
    LESS_DEADWOOD = 8
    MORE_OUTS = 9
    SAFER = 10


def motives_of(appraisal: Appraisal, values: Floats, upcards: Ints) -> Ints:
    """Gives each move's `Motive`. `upcards` has `NO_CARD` after a draw from the stock."""
    everyone, is_stock = np.arange(len(values)), appraisal.cards == upcards[:, None]
    breaks, useless = _absurdities(appraisal.outlook, is_stock)
    # Only a position that Sharp didn't bring about can have nothing else.
    absurd = (breaks | useless) & (np.isfinite(values) & ~(breaks | useless)).any(axis=1, keepdims=True)
    sound = np.where(absurd, -np.inf, values)
    very_best, best = values.argmax(axis=1), sound.argmax(axis=1)
    motives = _temptations(appraisal, sound, is_stock)
    motives[(sound <= sound.max(axis=1, keepdims=True) - _WIDEST_SLIP) | (best != very_best)[:, None]] = Motive.NONE
    avoided = np.where(breaks[everyone, very_best], Motive.SPARES_MELD, Motive.SHUNS_USELESS_UPCARD)
    motives[everyone, best] = np.where(best == very_best, Motive.IS_BEST, avoided)
    return motives


def pick(values: Floats, motives: Ints, rolls: Floats, temperature: float = TEMPERATURE) -> Ints:
    """Picks among the moves that have a motive, by a softmax of their values. Each roll is from 0 up to 1."""
    wanted = np.where(motives == Motive.NONE, -np.inf, values.astype(np.float64))
    reached = np.exp((wanted - wanted.max(axis=1, keepdims=True)) / temperature).cumsum(axis=1)
    picked: Ints = (reached > rolls[:, None] * reached[:, -1:]).argmax(axis=1)
    return picked


def _outs(outlook: Outlook) -> Ints:
    outs: Ints = (outlook.melded_after > outlook.melded[..., None]).sum(axis=2)
    return outs


def _absurdities(outlook: Outlook, is_stock: Flags) -> tuple[Flags, Flags]:
    """Flags the moves that break a meld and bring gin no nearer, and those that take an upcard to no gain."""

    def most(figures: Ints, rows: Flags) -> Ints:
        highest: Ints = np.where(rows, figures, 0).max(axis=1, keepdims=True)
        return highest

    deadwood, outs, gin_cards = outlook.deadwood, _outs(outlook), (outlook.deadwood_after == 0).sum(axis=2)
    least = np.where(is_stock, NO_PLAN, deadwood).min(axis=1, keepdims=True)
    breaks = ~is_stock & (outlook.melded < most(outlook.melded, ~is_stock)) & (deadwood > least)
    breaks &= gin_cards <= most(gin_cards, ~is_stock & ~breaks)
    draws, now = is_stock.any(axis=1, keepdims=True), most(deadwood, is_stock)
    useless = ~is_stock & (deadwood >= now) & (outs <= most(outs, is_stock))
    return np.pad(breaks, ((0, 0), (0, 1))), draws & np.column_stack([useless, least >= now])


def _temptations(appraisal: Appraisal, values: Floats, is_stock: Flags) -> Ints:
    """Gives what each move has for it that the best move hasn't."""
    outlook, everyone, rows = appraisal.outlook, np.arange(len(values))[:, None], np.arange(HELD)
    best_row = values[:, :KNOCK].argmax(axis=1)[:, None]
    best_take = np.where(np.pad(is_stock, ((0, 0), (0, 1))), -np.inf, values).argmax(axis=1)[:, None]
    draws, should_knock = is_stock.any(axis=1, keepdims=True), values.argmax(axis=1)[:, None] == KNOCK

    def beyond_best(figures: Ints | Floats) -> Floats:
        difference: Floats = (figures - figures[everyone, best_row]).astype(np.float32)
        return difference

    deadwood, melded, outs = beyond_best(outlook.deadwood), beyond_best(outlook.melded), beyond_best(_outs(outlook))
    danger = beyond_best(appraisal.beliefs.wanted[everyone, appraisal.cards])
    keeps_melds = outlook.melded == outlook.melded.max(axis=1, keepdims=True)
    takes, throws = draws & ~should_knock & (rows == best_take), ~draws & ~should_knock & keeps_melds
    waits = ~draws & should_knock & keeps_melds & (rows == best_row)
    # The first that holds is the one given as the reason.
    cases: list[tuple[Motive, Flags]] = [
        (Motive.WAITS_FOR_GIN, waits & (outlook.deadwood_after == 0).any(axis=2)),
        (Motive.MELDS_UPCARD, takes & (melded > 0) & (deadwood < 0)),
        (Motive.MORE_OUTS, takes & (melded == 0) & (deadwood <= 0) & (outs >= _OUTS_WORTH_A_DRAW)),
        (Motive.LEAVES_IDLE_UPCARD, is_stock & ~should_knock & (melded >= 0)),
        (Motive.MORE_OUTS, throws & (outs > 0)),
        (Motive.LESS_DEADWOOD, throws & (deadwood < 0)),
        (Motive.SAFER, throws & (danger <= -_SAFER_BY)),
    ]
    of_rows = np.select([holds for _, holds in cases], [int(motive) for motive, _ in cases], Motive.NONE)
    could_knock = (is_stock & (outlook.deadwood <= KNOCK_LIMIT)).any(axis=1, keepdims=True)
    knocks = ~draws | (best_take == KNOCK) & ~could_knock
    return np.column_stack([of_rows, np.where(knocks, Motive.KNOCKS, Motive.NONE)])
