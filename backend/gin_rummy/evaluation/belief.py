"""What Master infers about the other hand.

One small network reads each card in turn, from the marks on it and its neighbours. It never sees a suit's name, so
what it learns of one suit holds for all four.
"""

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.cards import DECK
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.evaluation.arrays import CARDS, POINTS, Flags, Floats, columns, join
from gin_rummy.evaluation.model import Network, sigmoid
from gin_rummy.evaluation.position import KNOWN, MARKS, OWN, PASSED, PILE, THROWN, Positions
from gin_rummy.evaluation.triples import (
    ALSO_COMPLETED_BY,
    COMPLETED_BY,
    FOR_SET,
    IN_TRIPLE,
    pair_chances,
    triple_chances,
)

# The questions that the network answers about each card, in the order of `Beliefs`.
HELD, LOOSE, THROWN_NEXT, WANTED, STARTS_MELD, GIVES_KNOCK, GIVES_GIN = range(7)
QUESTIONS = 7

_REACH = 2
# A card's place in lanes that have room for two neighbours past the ace and the king.
_LANE_WIDTH = 13 + 2 * _REACH
_RUN_NEIGHBOURS = np.array([card.suit * _LANE_WIDTH + card.rank + np.arange(2 * _REACH + 1) for card in DECK])
_RANK_NEIGHBOURS = np.array([card.rank + _REACH + np.arange(-1, 2) for card in DECK])
_CARD_FACTS = columns([POINTS / 10, np.array([card.rank / 12 for card in DECK])])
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


def unseen_flags(positions: Positions) -> Flags:
    marks = positions.marks
    unseen: Flags = marks[..., OWN] + marks[..., PILE] + marks[..., KNOWN] == 0
    return unseen


def _hidden_share(positions: Positions) -> Floats:
    """The share of the unseen cards that are in the other hand."""
    hidden = HAND_SIZE - positions.marks[..., KNOWN].sum(axis=1)
    share: Floats = hidden / (hidden + positions.stock_count.astype(np.float32))
    return share


def table_inputs(positions: Positions) -> Floats:
    """The inputs that belong to no card: the stage of the hand, and what the other seat has done."""
    stage = columns([positions.stock_count / 31, _hidden_share(positions)])
    return join([stage, positions.tallies / _TALLY_SCALES, np.log1p(positions.habits)])


def belief_inputs(positions: Positions, table: Floats) -> Floats:
    count = len(table)
    lanes = np.zeros((count, 4, _LANE_WIDTH, MARKS), np.float32)
    # A card past the end of a suit is as dead as one in the pile.
    lanes[..., PILE] = 1
    lanes[:, :, _REACH:-_REACH] = positions.marks.reshape(count, 4, 13, MARKS)
    in_suit = lanes.reshape(count, -1, MARKS).take(_RUN_NEIGHBOURS, axis=1)
    by_rank = (lanes.sum(axis=1) / 2).take(_RANK_NEIGHBOURS, axis=1)
    neighbours = [in_suit.reshape(count, CARDS, -1), by_rank.reshape(count, CARDS, -1)]
    return join([*neighbours, _CARD_FACTS, table[:, None], _meld_clues(positions)])


def _meld_clues(positions: Positions) -> Floats:
    """Deductions that reach further than a card's neighbours, from a rough first guess at the other hand."""
    known = positions.marks[..., KNOWN]
    guess = (known + unseen_flags(positions) * _hidden_share(positions)[:, None]).astype(np.float32, copy=False)
    refused = np.maximum(positions.marks[..., PASSED], positions.marks[..., THROWN] > 0)
    pairs = pair_chances(guess)
    # Two cards are less likely to be held together if a third that melds them was refused.
    likely_pairs = pairs * (1 - 0.7 * refused @ ALSO_COMPLETED_BY.T)
    # A card that was taken is probably in a meld. The fewer that it could be in, the likelier each one is.
    triples = triple_chances(guess)
    shares = known / (triples @ IN_TRIPLE + 0.02)
    return columns(
        [
            (likely_pairs * ~FOR_SET) @ COMPLETED_BY * 2,
            (likely_pairs * FOR_SET) @ COMPLETED_BY * 2,
            (pairs == 1).astype(np.float32) @ COMPLETED_BY > 0,
            (triples * (shares @ IN_TRIPLE.T)) @ IN_TRIPLE,
        ]
    )


def infer(network: Network, positions: Positions, inputs: Floats) -> Beliefs:
    answers = np.ascontiguousarray(sigmoid(network.logits(inputs)).transpose(2, 0, 1))
    unseen, known = unseen_flags(positions), positions.marks[..., KNOWN]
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


def other_hand_inputs(beliefs: Beliefs) -> Floats:
    """The beliefs in sum: how far along the other hand is."""
    gin_next = (beliefs.drawn_next * beliefs.gives_gin).sum(axis=1)
    return columns(
        [
            beliefs.loose @ POINTS / 20,
            beliefs.loose.sum(axis=1) / 4,
            beliefs.held @ POINTS / 60,
            (beliefs.drawn_next * beliefs.wanted).sum(axis=1) * 5,
            gin_next * 20,
            np.sqrt(gin_next) * 4,
        ]
    )
