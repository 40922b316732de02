"""A fast player of many styles, from the greedy baseline to a patient one that looks ahead and discards safely."""

import numpy as np

from gin_rummy.engine.cards import FULL_MASK, RANK_POINTS
from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import CARDS, NO_CARD
from gin_rummy.evaluation.knocking import run_neighbours, same_ranks
from gin_rummy.evaluation.position import SEAT, TOOK, UPCARD
from training import rules
from training.compiled import compiled, least_deadwood
from training.lookahead import lowest_card, melds_within_reach
from training.rules import Table
from training.styles import knock_limit

_HOPELESS = 25
"""A discard that leaves this much more deadwood than another isn't looked into."""


@compiled
def play_turn(table: Table, rng: np.random.Generator) -> None:
    """Draw, and discard or knock, in the table's style."""
    locked = table.upcard if _wants_upcard(table) else NO_CARD
    rules.draw(table, locked != NO_CARD)
    knocks = rules.declarations(table.hands[table.seat], locked)
    if knocks:
        deadwood, card, runs, sets = min(knocks)
        if deadwood <= knock_limit(table.style, table.turn_count // 2 + 1, rules.stock_count(table) <= STOCK_RESERVE):
            rules.knock(table, card, runs, sets)
            return
    rules.discard(table, _choose_discard(table, locked, rng))


@compiled
def least_after_discard(hand: int, locked: int) -> int:
    least, discards = 100, hand & ~(1 << locked)
    while discards:
        least = min(least, least_deadwood(hand ^ discards & -discards))
        discards &= discards - 1
    return least


@compiled
def _wants_upcard(table: Table) -> bool:
    hand, card = table.hands[table.seat], table.upcard
    now, points = least_deadwood(hand), RANK_POINTS[card % 13]
    saved = now - least_after_discard(hand | 1 << card, card)
    if least_deadwood(hand | 1 << card) < now + points:
        return saved > 0
    return bool(points <= table.style.low_upcard and saved >= 5)


@compiled
def _choose_discard(table: Table, locked: int, rng: np.random.Generator) -> int:
    hand, style = table.hands[table.seat], table.style
    known = 0
    for turn in table.turns[: table.turn_count]:
        if turn[SEAT] != table.seat and turn[TOOK]:
            known |= 1 << turn[UPCARD] & table.hands[1 - table.seat]
    unseen = FULL_MASK & ~(hand | table.pile | known)
    outs = 0
    for meld in melds_within_reach(hand, unseen)[1]:
        outs |= meld & unseen

    least = least_after_discard(hand, locked)
    best_card, best_cost = NO_CARD, np.inf
    for card in range(CARDS):
        if hand >> card & 1 and card != locked:
            kept = hand ^ 1 << card
            cost = least_deadwood(kept) + style.whim * rng.normal()
            if style.foresight and cost < least + _HOPELESS:
                cost += style.caution * _danger(card, unseen, known)
                cost -= style.foresight * _total_saving(kept, unseen, outs) / unseen.bit_count()
            if cost < best_cost:
                best_card, best_cost = card, cost
    return best_card


@compiled
def _total_saving(kept: int, unseen: int, outs: int) -> int:
    """The deadwood that each of the unseen cards would save, added up."""
    now, of_nine, total = least_deadwood(kept), least_after_discard(kept, NO_CARD), 0
    while unseen:
        card = lowest_card(unseen)
        unseen &= unseen - 1
        after = least_after_discard(kept | 1 << card, card) if outs >> card & 1 else of_nine + RANK_POINTS[card % 13]
        total += max(now - after, 0)
    return total


@compiled
def _danger(card: int, unseen: int, known: int) -> float:
    partners = run_neighbours(1 << card) | same_ranks(1 << card)
    return 0.5 * (partners & unseen).bit_count() + 3 * (partners & known).bit_count()
