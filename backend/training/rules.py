"""The rules of the game in compiled code, on a record for each table. Tests hold them equal to the engine."""

from typing import Any, TypeAlias

import numpy as np

from gin_rummy.engine.cards import FULL_MASK
from gin_rummy.engine.hand import HAND_SIZE, STOCK_RESERVE, TURN_LIMIT
from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.engine.melds import meld_masks
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation import certainty, endings
from gin_rummy.evaluation.arrays import CARDS, NO_CARD
from gin_rummy.evaluation.knocking import knock_points
from gin_rummy.evaluation.masks import run_neighbours
from gin_rummy.evaluation.position import DISCARD, SEAT, TOOK, UPCARD
from gin_rummy.evaluation.profile import HABITS, note_habits
from training.compiled import compiled, least_deadwood, lowest_card, mask_points
from training.styles import STYLE

TABLE = np.dtype(
    [
        ("deck", np.int64, CARDS),
        ("dealt", np.int64),  # How many cards have left the deck.
        ("hands", np.int64, 2),
        ("pile", np.int64),  # A mask, which holds the upcard until it is taken.
        ("upcard", np.int64),
        ("seat", np.int64),
        ("turns", np.int64, (TURN_LIMIT, 4)),
        ("turn_count", np.int64),
        ("hand_over", np.bool_),
        ("explorer", np.int64),  # The seat that tries poor moves in this hand, or -1.
        ("points", np.int64),  # What the first seat won in the hand that is over.
        ("endings", np.int64, 2),  # By seat: how that hand ended.
        ("leader", np.int64),
        ("score", np.int64, 2),
        ("habits", np.float32, (2, HABITS)),  # By seat.
        ("style", STYLE),  # How the second seat plays.
        ("changes_style", np.bool_),  # From one match to the next.
    ],
    align=True,
)
Table: TypeAlias = Any
"""One `TABLE` record. Compiled code reads its fields as attributes."""


@compiled
def deal(table: Table) -> None:
    """Deal from the table's deck as it lies."""
    table.hands[:] = 0
    for place in range(2 * HAND_SIZE):
        table.hands[place // HAND_SIZE] |= 1 << table.deck[place]
    table.upcard = table.deck[2 * HAND_SIZE]
    table.pile = 1 << table.upcard
    table.dealt = 2 * HAND_SIZE + 1
    table.seat = table.leader
    table.turn_count = 0
    table.hand_over = False


@compiled
def stock_count(table: Table) -> int:
    return int(CARDS - table.dealt)


@compiled
def has_drawn(table: Table) -> bool:
    return int(table.hands[table.seat]).bit_count() > HAND_SIZE


@compiled
def is_match_over(table: Table) -> bool:
    return bool(table.score.max() >= WINNING_SCORE)


@compiled
def draw(table: Table, from_pile: bool) -> None:
    turn = table.turns[table.turn_count]
    turn[SEAT], turn[UPCARD], turn[TOOK] = table.seat, table.upcard, from_pile
    if from_pile:
        table.hands[table.seat] |= 1 << table.upcard
        table.pile ^= 1 << table.upcard
    else:
        table.hands[table.seat] |= 1 << table.deck[table.dealt]
        table.dealt += 1


@compiled
def _end_turn(table: Table, card: int) -> None:
    table.hands[table.seat] ^= 1 << card
    table.pile |= 1 << card
    table.upcard = card
    table.turns[table.turn_count, DISCARD] = card
    table.turn_count += 1
    table.seat = 1 - table.seat


@compiled
def discard(table: Table, card: int) -> None:
    _end_turn(table, card)
    if stock_count(table) <= STOCK_RESERVE or table.turn_count >= TURN_LIMIT:
        _end_hand(table, -1, False, 0)


@compiled
def knock(table: Table, card: int, runs: int, sets: int) -> None:
    knocker = table.seat
    _end_turn(table, card)
    deadwood = mask_points(table.hands[knocker] ^ runs ^ sets)
    points = knock_points(deadwood, defence(table.hands[1 - knocker], deadwood, runs, sets))
    _end_hand(table, knocker, deadwood == 0, points)


@compiled
def _end_hand(table: Table, knocker: int, gin: bool, points: int) -> None:
    """Score what the knocker won, or lost if negative. A canceled hand has a knocker of -1."""
    table.hand_over = True
    table.points = points if knocker == 0 else -points
    table.score[0 if table.points > 0 else 1] += abs(points)
    table.leader = 1 - table.leader
    for seat in range(2):
        if knocker == seat:
            table.endings[seat] = endings.GIN if gin else endings.KNOCK if points > 0 else endings.UNDERCUT
        else:
            table.endings[seat] = endings.LOSS if points > 0 else endings.UNDERCUTTING if points else endings.CANCELED
        note_habits(table.habits[seat], knocker == seat, gin, points < 0, abs(points), table.turn_count)


@compiled
def defence(defender: int, deadwood: int, runs: int, sets: int) -> int:
    """The defender's least deadwood against a declaration."""
    return certainty.defence(defender, runs, sets) if deadwood else least_deadwood(defender)


@compiled
def declarations(hand: int, locked: int) -> list[tuple[int, int, int, int]]:
    """Every legal knock with eleven cards, as its deadwood, discard, runs and sets. `locked` may be `NO_CARD`."""
    layouts = [(0, 0)]
    if least_deadwood(hand) <= 2 * KNOCK_LIMIT:
        for meld in meld_masks(hand):
            is_run = meld & run_neighbours(meld) != 0
            for runs, sets in layouts.copy():
                layout = (runs | meld, sets) if is_run else (runs, sets | meld)
                if not meld & (runs | sets) and layout not in layouts:
                    layouts.append(layout)
    found = []
    for runs, sets in layouts:
        discards = loose = hand ^ runs ^ sets
        while discards:
            card = lowest_card(discards)
            discards &= discards - 1
            deadwood = mask_points(loose ^ 1 << card)
            if deadwood <= KNOCK_LIMIT and card != locked:
                found.append((deadwood, card, runs, sets))
    return found


@compiled
def known_cards(table: Table) -> int:
    """The cards that the seat to move has watched the other take, and keep."""
    taken = 0
    for turn in range(table.turn_count):
        if table.turns[turn, SEAT] != table.seat and table.turns[turn, TOOK]:
            taken |= 1 << table.turns[turn, UPCARD]
    return int(taken & table.hands[1 - table.seat])


@compiled
def unseen_cards(table: Table) -> int:
    return int(FULL_MASK & ~(table.hands[table.seat] | table.pile | known_cards(table)))


@compiled
def eleven_cards(table: Table) -> tuple[int, int]:
    """The hand of the seat to move, with the upcard if it hasn't drawn, and that card or `NO_CARD`."""
    hand = table.hands[table.seat]
    return (hand, NO_CARD) if has_drawn(table) else (hand | 1 << table.upcard, table.upcard)
