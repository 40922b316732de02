"""Many matches in step, so that the networks appraise a position from each at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.appraisal import Appraisal, appraise
from gin_rummy.evaluation.arrays import CARDS, Flags, Floats, Ints
from gin_rummy.evaluation.knocking import Declarations
from gin_rummy.evaluation.model import Model
from gin_rummy.evaluation.position import ASSUMED_SOUND, Positions, read_turns
from gin_rummy.evaluation.stakes import stakes_at
from training import rules, scripted
from training.compiled import compiled
from training.lookahead import look_ahead
from training.luck import LUCK_TERMS, note_luck
from training.rules import TABLE, Table
from training.styles import FOR_POINTS, SCRIPTED, draw_style, knock_limit

Tables = NDArray[Any]
"""An array of `TABLE` records."""


class Decisions(NamedTuple):
    """The choice that faces the seat to move at each table."""

    positions: Positions
    declarations: Declarations
    knock_discards: Ints
    """By declaration."""
    appraisal: Appraisal
    row_values: Floats
    knock_values: Floats


class Moves(NamedTuple):
    """By table."""

    row: Ints
    knock: Ints
    """The index of a declaration, or -1 to play the row."""


class Endings(NamedTuple):
    """By table: what happened between one decision and the next."""

    hand_over: Flags
    points: Ints
    """What the first seat won."""
    winner: Ints
    """The seat that won the match, or -1."""
    discards: Ints
    """By seat: the card that it discarded, or -1."""
    luck: Floats
    """By seat: the terms of its draw from the stock, or zeros."""

    @classmethod
    def blank(cls, count: int) -> "Endings":
        luck = np.zeros((count, 2, LUCK_TERMS), np.float32)
        return cls(
            np.zeros(count, np.bool_), np.zeros(count, np.int64), np.full(count, -1), np.full((count, 2), -1), luck
        )


def open_tables(count: int, rng: np.random.Generator, style: tuple[float, ...] | None = None) -> Tables:
    """New matches: all against one style, or else each against a style of its own."""
    tables = np.zeros(count, TABLE)
    tables["deck"] = np.arange(CARDS)
    if style is not None:
        tables["style"] = style
    _open(tables, rng, style is None)
    return tables


def face(model: Model, tables: Tables) -> Decisions:
    """Appraise every move at every table."""
    count = len(tables)
    positions = Positions.blank(count)
    at, deadwood, discards, runs, sets = _observe(tables, positions).T
    seat, everyone = tables["seat"], np.arange(count)
    stakes = stakes_at(model.equity, tables["score"][everyone, seat], tables["score"][everyone, 1 - seat])
    np.copyto(positions.stakes, stakes, where=(tables["style"]["kind"] != FOR_POINTS)[:, None])
    declarations = Declarations(at, deadwood, runs, sets)
    appraisal = appraise(model, positions, declarations, look_ahead)
    row_values = (appraisal.row_forecasts @ positions.stakes[..., None])[..., 0]
    knock_values = (appraisal.knock_forecasts * positions.stakes[at]).sum(axis=1)
    return Decisions(positions, declarations, discards, appraisal, row_values, knock_values)


def advance(tables: Tables, decisions: Decisions, moves: Moves, rng: np.random.Generator, mixed: bool) -> Endings:
    """Play the moves and the scripted answers. A finished match gives way to a new one, in a new style if `mixed`."""
    count = len(tables)
    endings = Endings.blank(count)
    cards = decisions.appraisal.cards[np.arange(count), moves.row]
    _advance(tables, cards, moves.knock, decisions.declarations, decisions.knock_discards, endings, rng, mixed)
    return endings


@compiled
def _open(tables: Tables, rng: np.random.Generator, mixed: bool) -> None:
    for at in range(len(tables)):
        _start_match(tables[at], rng, mixed)
        _deal_until_decision(tables[at], rng)


@compiled
def _start_match(table: Table, rng: np.random.Generator, mixed: bool) -> None:
    table.score[:] = 0
    table.habits[:] = 0
    table.leader = rng.integers(0, 2)
    if mixed:
        draw_style(table.style, rng)


@compiled
def _deal_until_decision(table: Table, rng: np.random.Generator) -> None:
    # A hand that ends on a scripted first turn, about one in a thousand, is dealt again.
    score, leader = (table.score[0], table.score[1]), table.leader
    while True:
        for place in range(1, CARDS):
            other = int(rng.random() * (place + 1))
            table.deck[place], table.deck[other] = table.deck[other], table.deck[place]
        rules.deal(table)
        if table.seat == 1 and table.style.kind == SCRIPTED:
            scripted.play_turn(table, rng)
        if not table.hand_over:
            return
        table.score[0], table.score[1] = score
        table.leader = leader


@compiled
def _observe(tables: Tables, positions: Positions) -> Ints:
    """Fill in blank positions, and list their declarations: table, deadwood, discard, runs and sets."""
    found = []
    for at in range(len(tables)):
        table = tables[at]
        hand, upcard = rules.eleven_cards(table)
        positions.hand[at], positions.upcard[at], positions.stock_count[at] = hand, upcard, rules.stock_count(table)
        read_turns(positions, at, table.seat, table.turns[: table.turn_count], table.pile)
        if table.style.kind == FOR_POINTS:
            positions.habits[at, ASSUMED_SOUND] = 1
        else:
            for habit, count in enumerate(table.habits[table.seat]):
                positions.habits[at, habit] = count
        for deadwood, card, runs, sets in rules.declarations(hand, upcard):
            found.append((at, deadwood, card, runs, sets))
    return np.array(found, np.int64) if found else np.zeros((0, 5), np.int64)


@compiled
def _advance(
    tables: Tables,
    cards: Ints,
    knocks: Ints,
    declarations: Declarations,
    knock_discards: Ints,
    endings: Endings,
    rng: np.random.Generator,
    mixed: bool,
) -> None:
    for at in range(len(tables)):
        table, card, knock = tables[at], cards[at], knocks[at]
        if not rules.has_drawn(table):
            from_pile = knock >= 0 or card != table.upcard
            if not from_pile:
                hand, other_hand = table.hands[table.seat], table.hands[1 - table.seat]
                note_luck(endings.luck[at, table.seat], hand, other_hand, table.deck[table.dealt :], False)
                rules.draw(table, False)
                continue
            rules.draw(table, True)
        if knock >= 0:
            rules.knock(table, knock_discards[knock], declarations.runs[knock], declarations.sets[knock])
        else:
            endings.discards[at, table.seat] = card
            rules.discard(table, card)
        if not table.hand_over and table.style.kind == SCRIPTED:
            _answer(table, endings, at, rng)
        if table.hand_over:
            endings.hand_over[at], endings.points[at] = True, table.points
            if rules.is_match_over(table):
                endings.winner[at] = table.score[1] > table.score[0]
                _start_match(table, rng, mixed)
            _deal_until_decision(table, rng)


@compiled
def _answer(table: Table, endings: Endings, at: int, rng: np.random.Generator) -> None:
    hand, dealt = table.hands[1], table.dealt
    would_knock = knock_limit(table.style, table.turn_count // 2 + 1, False) == KNOCK_LIMIT
    scripted.play_turn(table, rng)
    if table.dealt > dealt:
        note_luck(endings.luck[at, 1], hand, table.hands[0], table.deck[dealt:], would_knock)
    if not table.hand_over:
        endings.discards[at, 1] = table.upcard
