"""A scripted player with club habits, who can learn the course's rules of thumb, one chapter after another.

Its habits: it keeps pairs and near cards without checking the pile, takes low upcards, discards with no thought for
the other hand, knocks as soon as it can, and ignores the score. The choices are made on masks and card indexes, so that
numba can compile them for the benchmark.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gin_rummy.engine.cards import DECK, FULL_MASK
from gin_rummy.engine.draws import above, below, meld_makers, same_rank
from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.engine.moves import Discard, Move, Phase
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.engine.solver import least_deadwood
from gin_rummy.engine.view import View
from gin_rummy.opponents.plain_moves import DRAW_STOCK, TAKE_UPCARD, knock_with

NO_RULES, OUTS, UPCARD, SAFETY, KNOCKING, SCORE = range(6)
"""How many chapters have been learned, by the name of the last."""

POINTS_AN_OUT = 2
WAYS_A_PICKUP = 3
GIN_CARDS_TO_PLAY_ON = 3
LATE_STOCK, LATE_KNOCK_LIMIT = 20, 5
NEARLY_HOME, A_GIN_FROM_HOME, FAR_BEHIND = 90, 70, 30
_LOW_UPCARD, _WORTHWHILE_SAVING = 3, 5
_NO_CARD = -1


class Turn(NamedTuple):
    """What a seat knows when it is to discard. Sets of cards are masks."""

    hand: int
    locked: int
    unseen: int
    known: int
    stock: int
    score: int
    other_score: int


def takes_upcard(learned: int, hand: int, upcard: int) -> bool:
    bit, now = 1 << upcard, least_deadwood(hand)
    after = least_deadwood(hand ^ bit ^ 1 << _lightest(hand | bit, bit))
    if after < max(now, 1) and not _loose(hand | bit) & bit:
        return True
    is_tempting = after <= KNOCK_LIMIT < now or (_points(upcard) <= _LOW_UPCARD and now - after >= _WORTHWHILE_SAVING)
    return learned < UPCARD and is_tempting


def ends_turn(learned: int, turn: Turn) -> tuple[int, bool]:
    """Gives the card to throw, and whether to knock with it."""
    lightest = _lightest(turn.hand, turn.locked)
    deadwood = least_deadwood(turn.hand ^ 1 << lightest)
    if deadwood > KNOCK_LIMIT:
        return _discard(learned, turn), False
    minds_score = learned >= SCORE
    if (
        deadwood == 0
        or turn.stock <= STOCK_RESERVE
        or learned < KNOCKING
        or (minds_score and turn.score >= NEARLY_HOME)
    ):
        return lightest, True
    needs_gin = minds_score and (turn.score >= A_GIN_FROM_HOME or turn.other_score - turn.score >= FAR_BEHIND)
    card, gin_cards = _nearest_to_gin(turn)
    if gin_cards >= (1 if needs_gin else GIN_CARDS_TO_PLAY_ON):
        return card, False
    if turn.stock <= LATE_STOCK and deadwood > LATE_KNOCK_LIMIT:
        return _discard(learned, turn), False
    return lightest, True


def ways(card: int, unseen: int, known: int) -> int:
    """Counts the pairs that the other seat might hold to meld with a card. One with a pickup in it counts extra."""
    bit = 1 << card
    higher, lower, twins = above(bit), below(bit), same_rank(bit) ^ bit
    first = twins & -twins
    second = (twins ^ first) & -(twins ^ first)
    total = 0
    for pair in (
        lower | below(lower),
        lower | higher,
        higher | above(higher),
        twins ^ first,
        twins ^ second,
        first | second,
    ):
        if pair.bit_count() == 2 and pair & (unseen | known) == pair:
            total += WAYS_A_PICKUP if pair & known else 1
    return total


def _discard(learned: int, turn: Turn) -> int:
    loose = _loose(turn.hand)
    live, worth = (turn.unseen, POINTS_AN_OUT) if learned >= OUTS else (FULL_MASK & ~turn.hand, 1)
    best, best_cost = _NO_CARD, (0, 0, 0)
    for card in range(52):
        if (loose & ~turn.locked) >> card & 1:
            outs = meld_makers(loose ^ 1 << card) & live
            danger = ways(card, turn.unseen, turn.known) if learned >= SAFETY else 0
            cost = (-_points(card) - worth * outs.bit_count(), danger, -(card % 13))
            if best == _NO_CARD or cost < best_cost:
                best, best_cost = card, cost
    return _lightest(turn.hand, turn.locked) if best == _NO_CARD else best


def _nearest_to_gin(turn: Turn) -> tuple[int, int]:
    """Of the discards that keep a knock in hand, gives the one that leaves the most live gin cards, and how many."""
    best, best_standing = _NO_CARD, (-1, 0)
    for card in range(52):
        kept = turn.hand ^ 1 << card
        if (turn.hand & ~turn.locked) >> card & 1 and least_deadwood(kept) <= KNOCK_LIMIT:
            draws, gin_cards = meld_makers(kept) & turn.unseen, 0
            while draws:
                drawn = kept | draws & -draws
                gin_cards += least_deadwood(drawn ^ 1 << _lightest(drawn, 0)) == 0
                draws &= draws - 1
            if (gin_cards, -least_deadwood(kept)) > best_standing:
                best, best_standing = card, (gin_cards, -least_deadwood(kept))
    return best, best_standing[0]


def _lightest(hand: int, locked: int) -> int:
    """Gives the discard that leaves the least deadwood."""
    best, least = _NO_CARD, 0
    for card in range(52):
        if (hand & ~locked) >> card & 1:
            deadwood = least_deadwood(hand ^ 1 << card)
            if best == _NO_CARD or deadwood < least:
                best, least = card, deadwood
    return best


def _loose(hand: int) -> int:
    """Gives the cards that are deadwood in a smallest layout."""
    loose, deadwood = 0, least_deadwood(hand)
    for card in range(52):
        if hand >> card & 1 and least_deadwood(hand ^ 1 << card) == deadwood - _points(card):
            loose |= 1 << card
    return loose


def _points(card: int) -> int:
    return min(card % 13 + 1, 10)


def choose(learned: int, view: View) -> Move:
    if view.phase is Phase.DRAW:
        return TAKE_UPCARD if takes_upcard(learned, view.cards.mask, view.discard_pile[-1].index) else DRAW_STOCK
    cards = view.cards.mask, view.locked_card.bit if view.locked_card else 0, view.unseen_cards.mask
    card, knocks = ends_turn(
        learned, Turn(*cards, view.known_cards.mask, view.stock_count, view.score, view.other_score)
    )
    return knock_with(view, DECK[card]) if knocks else Discard(DECK[card])


def before() -> Callable[[View], Move]:
    """For the arena: the player with none of the rules."""
    return partial(choose, NO_RULES)


def after() -> Callable[[View], Move]:
    """For the arena: the player with all five."""
    return partial(choose, SCORE)
