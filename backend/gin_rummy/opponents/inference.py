"""What the visible play says about the other hand."""

from itertools import combinations
from math import exp, log
from typing import NamedTuple

from gin_rummy.engine.cards import DECK, Card, mask_cards
from gin_rummy.engine.draws import above, below, same_rank
from gin_rummy.engine.hand import HAND_SIZE
from gin_rummy.engine.moves import Draw
from gin_rummy.engine.view import View

# These figures are fitted to what the other seat really held, in play against both eager and patient knockers.
# How much likelier than other unseen cards it is to hold a relative of one that it took, or threw.
_NEAR_PICKUP = 2.0
_NEAR_DISCARD = 0.8
_LIKELIEST_HIDDEN_PAIR = 0.5
# The log-odds of an undercut.
_UNDERCUT_BASE = -13.2
_UNDERCUT_PER_POINT = 0.2
_UNDERCUT_PER_LOG_TURN = 4.2
_UNDERCUT_PER_PICKUP = 0.5
_UNDERCUT_PER_LAYOFF = 0.25


def _meld_partners(card: Card) -> tuple[int, ...]:
    higher, lower = above(card.bit), below(card.bit)
    runs = (lower | below(lower), lower | higher, higher | above(higher))
    twins = mask_cards(same_rank(card.bit) ^ card.bit)
    sets = (first.bit | second.bit for first, second in combinations(twins, 2))
    return (*(pair for pair in runs if pair.bit_count() == 2), *sets)


MELD_PARTNERS = tuple(_meld_partners(card) for card in DECK)
"""For each card of the deck, every pair of cards that makes a meld with it."""


class Memory(NamedTuple):
    """What a seat has watched the other do in this hand. Sets of cards are masks."""

    known: int
    """Taken from the pile, and still held."""
    discarded: int
    unseen: int
    turns: int

    def meld_chance(self, card: Card) -> float:
        """An estimate of the chance that the other seat holds two cards that meld with this one."""
        possible = self.known | self.unseen
        hidden_share = (HAND_SIZE - self.known.bit_count()) / self.unseen.bit_count()
        wanted, unwanted = _relatives(self.known), _relatives(self.discarded)
        safe = 1.0
        for pair in MELD_PARTNERS[card.index]:
            if pair & possible == pair:
                hidden = pair & self.unseen
                chance = hidden_share ** hidden.bit_count()
                chance *= _NEAR_PICKUP ** (hidden & wanted).bit_count()
                chance *= _NEAR_DISCARD ** (hidden & unwanted & ~wanted).bit_count()
                safe *= 1 - (min(chance, _LIKELIEST_HIDDEN_PAIR) if hidden else 1)
        return 1 - safe

    def undercut_chance(self, deadwood: int, layoff_cards: int) -> float:
        """An estimate of the chance that a knock is undercut, given how many cards could be laid on it."""
        log_odds = (
            _UNDERCUT_BASE
            + _UNDERCUT_PER_POINT * deadwood
            + _UNDERCUT_PER_LOG_TURN * log(1 + self.turns)
            + _UNDERCUT_PER_PICKUP * self.known.bit_count()
            + _UNDERCUT_PER_LAYOFF * layoff_cards
        )
        return 1 / (1 + exp(-log_odds))


def remember(view: View) -> Memory:
    discarded = turns = 0
    for seat, move, card in view.history:
        if seat is not view.seat and card is not None and not isinstance(move, Draw):
            discarded |= card.bit
            turns += 1
    return Memory(view.known_cards.mask, discarded, view.unseen_cards.mask, turns)


def _relatives(cards: int) -> int:
    return same_rank(cards) | above(cards) | below(cards)
