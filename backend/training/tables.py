"""Many matches in step, so that the networks appraise a position from each at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.evaluation.appraisal import Appraisal, appraise
from gin_rummy.evaluation.arrays import CARDS, Flags, Floats, Ints
from gin_rummy.evaluation.knocking import Declarations, knock_worths
from gin_rummy.evaluation.model import Model
from gin_rummy.evaluation.position import Positions, read_turns
from gin_rummy.evaluation.profile import note_profile
from gin_rummy.evaluation.stakes import ALL_POINTS, AT_RESULTS, in_points, stakes_of, win_chances_at
from training import rules, scripted, twins
from training.compiled import compiled
from training.kernels import COMPILED
from training.luck import LUCK_TERMS, note_luck
from training.rules import TABLE, Table
from training.styles import CAREFUL, SCRIPTED, SELF, Style, draw_style, knock_limit

Tables = NDArray[Any]
"""An array of `TABLE` records."""
EXPLORED_HANDS = 0.25
"""The share of hands in which a seat tries poor moves, if the policy explores at all."""


class Decisions(NamedTuple):
    """The choice that faces the seat to move at some of the tables."""

    places: Ints
    """Which tables."""
    positions: Positions
    declarations: Declarations
    knock_discards: Ints
    """By declaration."""
    appraisal: Appraisal
    worths: Floats
    """By decision: the worth of each of `ALL_POINTS` to the seat."""
    row_values: Floats
    knock_values: Floats
    best_knocks: Ints
    """By decision: the index of its best declaration, or -1."""


class Moves(NamedTuple):
    """By decision."""

    row: Ints
    knock: Ints
    """The index of a declaration, or -1 to play the row."""


class Events(NamedTuple):
    """By table: what happened between one decision and the next, up to the end of a hand."""

    hand_over: Flags
    points: Ints
    """What the first seat won."""
    endings: Ints
    """By seat: how the hand ended."""
    winner: Ints
    """The seat that won the match, or -1."""
    discards: Ints
    """By seat: the card that it discarded, or -1."""
    luck: Floats
    """By seat: the terms of its draw from the stock, or zeros."""

    @classmethod
    def blank(cls, count: int) -> "Events":
        return cls(
            hand_over=np.zeros(count, np.bool_),
            points=np.zeros(count, np.int64),
            endings=np.full((count, 2), -1),
            winner=np.full(count, -1),
            discards=np.full((count, 2), -1),
            luck=np.zeros((count, 2, LUCK_TERMS), np.float32),
        )


def open_tables(count: int, rng: np.random.Generator, style: Style | None = None) -> Tables:
    """New matches: all against one style, or else each against a style of its own. So are those that follow them."""
    tables = np.zeros(count, TABLE)
    tables["deck"], tables["changes_style"] = np.arange(CARDS), style is None
    if style is not None:
        tables["style"] = style
    _open(tables, Events.blank(count), rng)
    return tables


def face(model: Model, tables: Tables, places: Ints | None = None) -> Decisions:
    """Appraise every move at these tables, or at all of them."""
    places = np.arange(len(tables)) if places is None else places
    positions = Positions.blank(len(places))
    at, deadwood, discards, runs, sets = np.ascontiguousarray(_observe(tables, places, positions).T)
    seat, score, style = tables["seat"][places], tables["score"], tables["style"]
    told = style["told"][places, seat]
    win_chances = win_chances_at(model.equity, told, score[places, seat], score[places, 1 - seat])
    worths = in_points(win_chances, model.equity, told)
    worths[style["for_points"][places]] = ALL_POINTS
    positions.stakes[:] = stakes_of(worths)
    declarations = Declarations(at, deadwood, runs, sets)
    appraisal = appraise(model, positions, declarations, COMPILED)
    row_values = np.vecdot(appraisal.row_forecasts, worths[:, None, AT_RESULTS])
    knock_values = np.vecdot(appraisal.knocks.defences, knock_worths(declarations, worths))
    best_knocks = _best_knocks(len(places), at, deadwood, knock_values)
    return Decisions(
        places, positions, declarations, discards, appraisal, worths, row_values, knock_values, best_knocks
    )


def advance(tables: Tables, decisions: Decisions, moves: Moves, events: Events, rng: np.random.Generator) -> None:
    """Makes a move for each decision."""
    make_plays(tables, decisions.places, plays_of(decisions, moves, np.arange(len(moves.row))), events, rng)


def plays_of(decisions: Decisions, moves: Moves, at: Ints) -> Ints:
    """For each move made `at` a decision: its card, whether it knocks, and the runs and sets declared."""
    plays, knocks = np.zeros((len(at), 4), np.int64), moves.knock >= 0
    plays[:, 0] = decisions.appraisal.cards[at, moves.row]
    chosen, (_, _, runs, sets) = moves.knock[knocks], decisions.declarations
    plays[knocks] = np.column_stack([decisions.knock_discards[chosen], knocks[knocks], runs[chosen], sets[chosen]])
    return plays


@compiled
def _best_knocks(count: int, positions: Ints, deadwood: Ints, values: Floats) -> Ints:
    best = np.full(count, -1)
    for knock, at in enumerate(positions):
        if best[at] < 0 or (deadwood[knock] == 0, values[knock]) > (deadwood[best[at]] == 0, values[best[at]]):
            best[at] = knock
    return best


@compiled
def _open(tables: Tables, events: Events, rng: np.random.Generator) -> None:
    for at in range(len(tables)):
        _start_match(tables[at], rng)
        _shuffle_and_deal(tables[at], rng)
        _play_until_decision(tables[at], events, at, rng)


@compiled
def _start_match(table: Table, rng: np.random.Generator) -> None:
    table.score[:] = 0
    table.habits[:] = 0
    table.leader = rng.random() < 0.5
    if table.changes_style:
        draw_style(table.style, rng)


@compiled
def _shuffle_and_deal(table: Table, rng: np.random.Generator) -> None:
    for place in range(1, CARDS):
        other = int(rng.random() * (place + 1))
        table.deck[place], table.deck[other] = table.deck[other], table.deck[place]
    rules.deal(table)
    explorer = int(table.style.kind == SELF and rng.random() < 0.5)
    table.explorer = explorer if rng.random() < EXPLORED_HANDS else -1


@compiled
def _observe(tables: Tables, places: Ints, positions: Positions) -> Ints:
    """Fill in blank positions, and list their declarations: position, deadwood, discard, runs and sets."""
    found = []
    for at, place in enumerate(places):
        table = tables[place]
        seat, (hand, upcard) = table.seat, rules.eleven_cards(table)
        positions.hand[at], positions.upcard[at], positions.stock_count[at] = hand, upcard, rules.stock_count(table)
        read_turns(positions, at, seat, table.turns[: table.turn_count], table.pile)
        scores = (0, 0) if table.style.for_points else (table.score[seat], table.score[1 - seat])
        note_profile(positions.profile[at], table.style.told[seat], scores, table.habits[1 - seat], table.habits[seat])
        for deadwood, card, runs, sets in rules.declarations(hand, upcard):
            found.append((at, deadwood, card, runs, sets))
    return np.array(found, np.int64) if found else np.zeros((0, 5), np.int64)


@compiled
def make_plays(tables: Tables, places: Ints, plays: Ints, events: Events, rng: np.random.Generator) -> None:
    """Plays the moves, and the answers that need no network, into the events. A new match follows a finished one."""
    for number, at in enumerate(places):
        table, (card, knocks, runs, sets) = tables[at], plays[number]
        if not rules.has_drawn(table):
            if not knocks and card == table.upcard:
                _note_draw(table, events, at, table.seat, table.hands[table.seat], table.dealt, False)
                rules.draw(table, False)
                continue
            rules.draw(table, True)
        if knocks:
            rules.knock(table, card, runs, sets)
        else:
            if not events.hand_over[at]:
                events.discards[at, table.seat] = card
            rules.discard(table, card)
        _play_until_decision(table, events, at, rng)


@compiled
def _note_draw(table: Table, events: Events, at: int, seat: int, hand: int, dealt: int, would_knock: bool) -> None:
    if not events.hand_over[at]:
        note_luck(events.luck[at, seat], hand, table.hands[1 - seat], table.deck[dealt:], would_knock)


@compiled
def _play_until_decision(table: Table, events: Events, at: int, rng: np.random.Generator) -> None:
    while table.hand_over or (table.seat == 1 and table.style.kind >= SCRIPTED):
        if not table.hand_over:
            _answer(table, events, at, rng)
            continue
        if not events.hand_over[at]:
            events.hand_over[at], events.points[at] = True, table.points
            events.endings[at, 0], events.endings[at, 1] = table.endings[0], table.endings[1]
        if rules.is_match_over(table):
            events.winner[at] = table.score[1] > table.score[0]
            _start_match(table, rng)
        _shuffle_and_deal(table, rng)


@compiled
def _answer(table: Table, events: Events, at: int, rng: np.random.Generator) -> None:
    hand, dealt = table.hands[1], table.dealt
    if table.style.kind == SCRIPTED:
        would_knock = knock_limit(table.style, table.turn_count // 2 + 1, False) == KNOCK_LIMIT
        scripted.play_turn(table, rng)
    else:
        would_knock = table.style.kind <= CAREFUL
        twins.play_turn(table, rng.random(), rng.random())
    if table.dealt > dealt:
        _note_draw(table, events, at, table.seat ^ 1, hand, dealt, would_knock)
    if not table.hand_over and not events.hand_over[at]:
        events.discards[at, 1] = table.upcard
