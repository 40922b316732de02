"""What the value network is told of the ten cards that each row keeps.

Training has a compiled twin of `describe_rows`, which a test holds equal to it.
The bare factors here only bring each input near the size of 1.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.arrays import (
    CARD_BITS,
    CARDS,
    HELD,
    POINTS,
    WHOLE_POINTS,
    Flags,
    Floats,
    Ints,
    card_flags,
    columns,
    join,
)
from gin_rummy.evaluation.belief import Beliefs
from gin_rummy.evaluation.lookahead import GIN, NINE_MELDED, NO_PLAN, Outlook
from gin_rummy.evaluation.masks import in_runs, in_sets, run_neighbours, same_ranks
from gin_rummy.evaluation.triples import THIRD_CARDS

OTHER_PLACES = 1 - np.eye(HELD, dtype=np.float32)
DEADWOOD_MARKS = np.array([0, 2, 5, KNOCK_LIMIT], np.int8)
MELDED_MARKS = np.array([3, 4, 6, 7, 8, 9], np.int8)
HORIZONS = np.array([0, 8, 40], np.float32)
"""Over how many draws a loose card is given the chance to meld: none, those left in most hands, and very many."""
DANGER = 1
"""Its place among the traits."""
EFFECT_SCALES = np.array([10, 2, 8, 40, 60, 5, 4, 4, 3, 0.25, 0.3, 3, 3, 3], np.float32)
MAIN_EFFECTS = 6
SIZE_CLASS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 7])[WHOLE_POINTS - 1]
"""By card. Low cards are told apart finely, since a knock turns on them."""
SIZE_CLASSES = 8
RELATIVES = (run_neighbours(CARD_BITS) | same_ranks(CARD_BITS)) & ~CARD_BITS
"""By card: those that look safer to the other seat once it has been thrown."""
_RELATIVE_FLAGS = card_flags(RELATIVES)
_IN_SIZE_CLASS = np.eye(SIZE_CLASSES, dtype=np.float32)[SIZE_CLASS]


class Rows(NamedTuple):
    """By position and row."""

    prospects: Floats
    """The deadwood now, what the next draws would do for it, and the cards that make it up."""
    shape: Floats
    """The kinds of meld and of loose card, and what the melds lie open to."""


def describe_rows(cards: Ints, draws_next: Flags, outlook: Outlook, beliefs: Beliefs, traits: Floats) -> Rows:
    kept, thrown = OTHER_PLACES[outlook.places], cards[np.arange(len(cards))[:, None], outlook.places]
    loose = kept * (outlook.in_melds[..., None] & CARD_BITS[cards][:, None] == 0)
    after = deadwood_after_draw(outlook)
    return Rows(
        join(
            [
                *_hand_now(outlook),
                *_next_draws(outlook, after, beliefs),
                *_loose_cards(cards, kept, loose, beliefs, traits),
            ]
        ),
        join(
            [
                loose @ _IN_SIZE_CLASS[cards] / 2,
                *_melds(outlook, beliefs),
                _baits(thrown, outlook, after, beliefs) * ~draws_next[..., None],
                _next_shapes(outlook, after, beliefs),
            ]
        ),
    )


def deadwood_after_draw(outlook: Outlook) -> Ints:
    """The least deadwood after each draw and the best discard, whether or not the draw melds."""
    swapped = np.minimum(outlook.deadwood_of_nine[..., None] + WHOLE_POINTS, outlook.deadwood[..., None])
    after: Ints = np.minimum(swapped, outlook.deadwood_after)
    return after


def draw_sources(beliefs: Beliefs) -> Floats:
    """By position and card: the weight of each way that the card could come, or be kept away."""
    drawn = beliefs.drawn_next
    ways = (drawn, beliefs.thrown_next, beliefs.loose / 6, drawn * beliefs.wanted * 4, drawn * POINTS / 5)
    return np.ascontiguousarray(columns(ways))


def _hand_now(outlook: Outlook) -> list[Floats]:
    deadwood, of_nine = outlook.deadwood.astype(np.float32), outlook.deadwood_of_nine.astype(np.float32)
    sizes = columns([deadwood / 30, np.minimum(deadwood, 15) / 10, of_nine / 30, np.minimum(of_nine, 12) / 10])
    return [sizes, join([outlook.deadwood[..., None] <= DEADWOOD_MARKS, outlook.melded[..., None] >= MELDED_MARKS])]


def _next_draws(outlook: Outlook, after: Ints, beliefs: Beliefs) -> list[Floats]:
    """What one more card would do, weighted by each of the sources."""
    saved = outlook.deadwood[..., None] - after
    newly_melded = outlook.melded_after - outlook.melded[..., None]
    melds = outlook.deadwood_after != NO_PLAN
    to_nine, to_gin = outlook.second_draws[:, NINE_MELDED], outlook.second_draws[:, GIN]
    effects = (
        after == 0,
        after <= KNOCK_LIMIT,
        outlook.melded_after >= 9,
        to_nine,
        to_gin,
        newly_melded >= 2,
        newly_melded >= 1,
        after <= 2,
        after <= 5,
        saved,
        saved * melds,
        melds,
        to_nine > 0,
        to_gin > 0,
    )
    averages = (np.array(effects, np.float32) @ draw_sources(beliefs)).transpose(1, 2, 3, 0) * EFFECT_SCALES
    # Only the first effects, which matter most, are told by every source. Their roots say that the first out
    # counts for more than the fifth.
    rows = (*after.shape[:2], -1)
    main = averages[..., :MAIN_EFFECTS]
    return [averages[:, :, :2].reshape(rows), main[:, :, 2:].reshape(rows), np.sqrt(main[:, :, 0])]


def _loose_cards(cards: Ints, kept: Floats, loose: Floats, beliefs: Beliefs, traits: Floats) -> list[Floats]:
    """Sums of the traits of the deadwood cards, and of those among them that are unlikely to meld."""
    count = len(cards)
    chances = np.zeros((count, CARDS + 1), np.float32)
    chances[:, :CARDS] = beliefs.drawn_next
    thirds = THIRD_CARDS[:, cards[:, :, None], cards[:, None]]
    pair_outs = chances[np.arange(count)[:, None, None], thirds].sum(axis=0)
    outs = loose @ pair_outs
    stuck = loose[:, :, None] * np.exp(outs[:, :, None] * -HORIZONS[:, None])
    sums = (stuck.reshape(count, -1, HELD) @ traits).reshape(*loose.shape[:2], -1) / 3

    # How safe the safest next discard is, among the cards that are going nowhere.
    safety = (stuck[:, :, -1] * np.exp(-2 * traits[:, None, :, DANGER])).max(axis=-1)
    outs_with_melded = np.vecdot(loose, (kept - loose) @ pair_outs) * 5
    return [sums, columns([safety, outs_with_melded, np.vecdot(loose, outs) * 2])]


def _melds(outlook: Outlook, beliefs: Beliefs) -> list[Floats]:
    """The cards in runs and in sets, and where those that would extend them are: to be drawn, or to be laid off."""
    # Most rows share their melds, so there are few to look at.
    facts = np.array([_meld_facts(melded) for melded in outlook.in_melds.ravel().tolist()], np.int64)
    facts = facts.reshape(*outlook.in_melds.shape, -1)
    places = columns([beliefs.drawn_next * 8, beliefs.held, beliefs.loose * POINTS / 4])
    return [facts[..., :2] / 5, card_flags(facts[..., 2]).astype(np.float32) @ places]


@lru_cache(maxsize=1024)
def _meld_facts(melded: int) -> tuple[int, int, int]:
    """How many of the cards are in runs and in sets, and the mask of the cards beside those."""
    runs, sets = in_runs(melded), in_sets(melded)
    return runs.bit_count(), sets.bit_count(), run_neighbours(runs) | same_ranks(sets)


def _baits(thrown: Ints, outlook: Outlook, after: Ints, beliefs: Beliefs) -> Floats:
    """The outs, and the outs for gin, that the discard may draw from the other hand."""
    tempted = _RELATIVE_FLAGS[thrown] * beliefs.loose[:, None]
    outs = np.array((outlook.deadwood_after != NO_PLAN, after == 0), np.float32)
    return columns(np.vecdot(tempted, outs)) * 4


def _next_shapes(outlook: Outlook, after: Ints, beliefs: Beliefs) -> Floats:
    effects = (*(outlook.melded_after >= size for size in (6, 7, 8)), np.sqrt(after, dtype=np.float32) / 16)
    drawn = beliefs.drawn_next[..., None] * 4
    return columns((np.array(effects, np.float32) @ drawn)[..., 0])
