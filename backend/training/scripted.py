"""A fast player of many styles, from the greedy baseline to a patient one that looks ahead and discards safely."""

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import CARDS, NO_CARD
from gin_rummy.evaluation.masks import run_neighbours, same_ranks
from training import rules
from training.compiled import compiled, least_after_discard, least_deadwood, points_of
from training.rules import Table
from training.styles import knock_limit
from training.twins import next_draw_saving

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
def _wants_upcard(table: Table) -> bool:
    hand, card = table.hands[table.seat], table.upcard
    now, points = least_deadwood(hand), points_of(card)
    saved = now - least_after_discard(hand | 1 << card, card)
    if least_deadwood(hand | 1 << card) < now + points:
        return saved > 0
    return bool(points <= table.style.low_upcard and saved >= 5)


@compiled
def _choose_discard(table: Table, locked: int, rng: np.random.Generator) -> int:
    hand, style = table.hands[table.seat], table.style
    known, unseen = rules.known_cards(table), rules.unseen_cards(table)
    least = least_after_discard(hand, locked)
    best_card, best_cost = NO_CARD, np.inf
    for card in range(CARDS):
        if hand >> card & 1 and card != locked:
            kept = hand ^ 1 << card
            cost = least_deadwood(kept) + style.whim * rng.normal()
            if style.foresight and cost < least + _HOPELESS:
                cost += style.caution * _danger(card, unseen, known)
                cost -= style.foresight * next_draw_saving(kept, unseen)
            if cost < best_cost:
                best_card, best_cost = card, cost
    return best_card


@compiled
def _danger(card: int, unseen: int, known: int) -> float:
    partners = run_neighbours(1 << card) | same_ranks(1 << card)
    return 0.5 * (partners & unseen).bit_count() + 3 * (partners & known).bit_count()
