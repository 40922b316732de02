"""What the visible play says of the other hand.

One network reads each card in turn, from the marks on it and its neighbours. It never sees a suit's name, so
what it learns of one suit holds for all four.
"""

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import DECK
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.evaluation.arrays import CARDS, POINTS, Floats, Ints, card_flags, columns, join
from gin_rummy.evaluation.batching import batch_logits, times
from gin_rummy.evaluation.model import Network, sigmoid
from gin_rummy.evaluation.position import KNOWN, MARKS, PASSED, PILE, TALLIES, THROWN, Positions
from gin_rummy.evaluation.profile import PROFILE
from gin_rummy.evaluation.triples import (
    ALSO_COMPLETED_BY,
    COMPLETED_BY,
    EXTENDED_BY,
    FOR_SET,
    IN_TRIPLE,
    pair_chances,
    triple_chances,
)

# The questions that the network answers about each card, in the order of `Beliefs`.
HELD, LOOSE, THROWN_NEXT, WANTED, STARTS_MELD, GIVES_KNOCK, GIVES_GIN = range(7)
QUESTIONS = 7

_SCALING_STEPS = 50
_REACH = 2
# A card's place in lanes that have room for two neighbours past the ace and the king.
_LANE_WIDTH = 13 + 2 * _REACH
_RUN_NEIGHBOURS = np.array([card.suit * _LANE_WIDTH + card.rank + np.arange(2 * _REACH + 1) for card in DECK])
_RANK_NEIGHBOURS = np.array([card.rank + _REACH + np.arange(-1, 2) for card in DECK])
_CARD_FACTS = columns([POINTS / 10, np.array([card.rank / 12 for card in DECK])])
_COMPLETES_RUN, _COMPLETES_SET = COMPLETED_BY * ~FOR_SET[:, None], COMPLETED_BY * FOR_SET[:, None]
_HALVES = np.full(4, 0.5, np.float32)
_CLUES = 7
_TABLE_INPUTS = 2 + TALLIES + PROFILE
_TALLY_SCALES = np.array([8, 2, 1, 1, 2, 2, 10, 10, 10, 10], np.float32)


class Beliefs(NamedTuple):
    """Chances, by position and card."""

    held: Floats
    """That the other seat holds the card."""
    loose: Floats
    """That it holds the card as deadwood."""
    thrown_next: Floats
    """That the card is its next discard."""
    wanted: Floats
    """That the card would meld for it."""
    starts_meld: Floats
    """That it would meld some of its deadwood too."""
    gives_knock: Floats
    """That it would meld and leave little enough to knock."""
    gives_gin: Floats
    """That the card would give it gin."""
    drawn_next: Floats
    """That the card is on top of the stock."""


def _hidden_share(positions: Positions) -> Floats:
    """The share of the unseen cards that are in the other hand."""
    hidden = HAND_SIZE - np.bitwise_count(positions.known).astype(np.float32)
    share: Floats = hidden / (hidden + positions.stock_count.astype(np.float32))
    return share


def table_inputs(positions: Positions) -> Floats:
    """The inputs that belong to no card: the stage of the hand, and what the other seat has done."""
    stage = columns([positions.stock_count / 31, _hidden_share(positions)])
    return join([stage, positions.tallies / _TALLY_SCALES, positions.profile])


def belief_facts(positions: Positions, table: Floats) -> Floats:
    """By position: all that the belief network reads, once each. `PLACES` deals it out to the cards."""
    count = len(table)
    lanes = np.zeros((count, 4, _LANE_WIDTH, MARKS), np.float32)
    # A card past the end of a suit is as dead as one in the pile.
    lanes[..., PILE] = 1
    lanes[:, :, _REACH:-_REACH] = positions.marks.reshape(count, 4, 13, MARKS)
    blocks = (lanes, _HALVES @ lanes.reshape(count, 4, -1), _meld_clues(positions), table)
    return join([*(block.reshape(count, -1) for block in blocks), _CARD_FACTS.ravel()])


def _places_of_inputs() -> Ints:
    shapes = [(4 * _LANE_WIDTH, MARKS), (_LANE_WIDTH, MARKS), (_CLUES, CARDS), (1, _TABLE_INPUTS), _CARD_FACTS.shape]
    ends = np.cumsum([rows * width for rows, width in shapes])
    lanes, ranks, clues, table, facts = map(np.reshape, np.split(np.arange(ends[-1]), ends[:-1]), shapes)
    near = [lanes[_RUN_NEIGHBOURS].reshape(CARDS, -1), ranks[_RANK_NEIGHBOURS].reshape(CARDS, -1)]
    return join([*near, clues.T, facts, table]).astype(np.intp)


PLACES = _places_of_inputs()
"""By card and input of the belief network: where that is among the `belief_facts`."""


def _meld_clues(positions: Positions) -> Floats:
    """Deductions that reach further than a card's neighbours, from a rough first guess at the other hand."""
    known = positions.marks[..., KNOWN]
    guess = (known + card_flags(positions.unseen) * _hidden_share(positions)[:, None]).astype(np.float32, copy=False)
    refused = np.maximum(positions.marks[..., PASSED], positions.marks[..., THROWN] > 0)
    pairs = pair_chances(guess)
    # Two cards are less likely to be held together if a third that melds them was refused.
    likely_pairs = pairs * (1 - times(0.7 * refused, ALSO_COMPLETED_BY.T))
    # A card that was taken is probably in a meld. The fewer that it could be in, the likelier each one is.
    triples = triple_chances(guess)
    shares = known / (times(triples, IN_TRIPLE) + 0.02)
    # Most hands hold a meld or two, so the fewer that are left open, the likelier each one is.
    open_melds = triples * np.exp(times(-1.2 * refused, EXTENDED_BY.T))
    room = open_melds.sum(axis=1, keepdims=True) + 0.02
    return join(
        [
            times(likely_pairs, _COMPLETES_RUN) * 2,
            times(likely_pairs, _COMPLETES_SET) * 2,
            (pairs == 1).astype(np.float32) @ COMPLETED_BY > 0,
            times(triples * times(shares, IN_TRIPLE.T), IN_TRIPLE),
            times(open_melds, IN_TRIPLE) / room * 3,
            times(open_melds, EXTENDED_BY) / room * 3,
            np.log(room).repeat(CARDS, axis=1),
        ]
    )


def infer(network: Network, positions: Positions, facts: Floats) -> Beliefs:
    answers = np.ascontiguousarray(sigmoid(batch_logits(network, facts.take(PLACES, axis=1))).transpose(2, 0, 1))
    unseen, known = card_flags(positions.unseen), positions.marks[..., KNOWN]
    possible = unseen + known
    in_stock = unseen * (1.001 - answers[HELD])
    return Beliefs(
        held=unseen * answers[HELD] + known,
        loose=possible * answers[LOOSE],
        thrown_next=possible * answers[THROWN_NEXT],
        wanted=answers[WANTED],
        starts_meld=answers[STARTS_MELD],
        gives_knock=answers[GIVES_KNOCK],
        gives_gin=answers[GIVES_GIN],
        drawn_next=in_stock / in_stock.sum(axis=1, keepdims=True),
    )


def bounded(beliefs: Beliefs, positions: Positions, meld_bounds: Ints) -> Beliefs:
    """Makes the chances certain for each of one's own cards that must meld for the other seat, or can't."""
    every, some = meld_bounds
    must, may = card_flags(np.array([every & positions.hand, some | ~positions.hand]))
    return beliefs._replace(
        wanted=np.maximum(beliefs.wanted * may, must),
        starts_meld=beliefs.starts_meld * may,
        gives_knock=beliefs.gives_knock * may,
        gives_gin=beliefs.gives_gin * may,
    )


def with_total(chances: Floats, total: int) -> Floats:
    """Scales the odds of all the chances alike, so that they add up to a total that is known."""
    for _ in range(_SCALING_STEPS):
        odds = chances.clip(1e-6, 1 - 1e-6) * total
        chances = odds / (odds + (1 - chances) * chances.sum() * (len(chances) - total) / (1 - chances).sum() + 1e-9)
        if abs(chances.sum() - total) < 1e-3:
            break
    return chances


def context_of(positions: Positions, table: Floats, beliefs: Beliefs) -> Floats:
    """What the other networks are told of a whole position: the table, and how far along the other hand seems."""

    def on_next_draw(chances: Floats) -> Floats:
        total: Floats = np.vecdot(beliefs.drawn_next, chances)
        return total

    gin_next = on_next_draw(beliefs.gives_gin)
    sums = [
        times(beliefs.loose, POINTS) / 20,
        beliefs.loose.sum(axis=1) / 4,
        times(beliefs.held, POINTS) / 60,
        on_next_draw(beliefs.wanted) * 5,
        gin_next * 20,
        np.sqrt(gin_next) * 4,
        on_next_draw(beliefs.starts_meld) * 8,
        on_next_draw(beliefs.gives_knock) * 8,
        times(beliefs.thrown_next, POINTS) / 8,
        times(beliefs.loose, POINTS > 5) / 2,
        times(beliefs.loose * positions.marks[..., KNOWN], POINTS) / 4,
    ]
    return join([table, columns(sums)])
