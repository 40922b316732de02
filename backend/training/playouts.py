"""Paired playouts: what a move really costs beside the best one, on the same hidden cards and stock.

Each table plays a hand by the model's best moves. At some decisions a copy of the table makes another move, and is
then played to the end of the hand in the same way. The fit learns from these pairs, and a benchmark judges by them.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from gin_rummy.evaluation.arrays import Flags, Floats, Ints
from gin_rummy.evaluation.knocking import DEFENCE_SHARES, knock_worths
from gin_rummy.evaluation.model import Model
from gin_rummy.evaluation.stakes import AT_RESULTS
from training.alternatives import Alternatives, alternatives
from training.labels import defence_examples
from training.luck import LuckFilter
from training.policy import NO_EXPLORATION, pick
from training.returns import Step, returns
from training.styles import RULED
from training.tables import Decisions, Events, Moves, Tables, face, make_plays, plays_of

_AT_ONCE = 128
"""Positions are appraised quickest in batches of about this size."""
_COPIES_A_TABLE = 40
"""Room for the copies, which is several times what a hand needs on average."""
_Arrays = TypeVar("_Arrays", bound=NamedTuple)


class Rows(NamedTuple):
    """Moves that played on, each with what came of it."""

    inputs: Floats
    worths: Floats
    """Of each of the `RESULTS`, at the score."""
    targets: Floats
    endings: Ints


class Knocks(NamedTuple):
    """Declarations, each with the defence that it would really have met."""

    inputs: Floats
    targets: Floats
    log_priors: Floats
    worths: Floats
    """Of each of the `DEFENCES`, at the score."""


class Pairs(NamedTuple):
    """The best move and another, from one position."""

    kind: Ints
    """One of the kinds of `alternatives`."""
    table: Ints
    stock_count: Ints
    is_knock: Flags
    """By move, the best first."""
    places: Ints
    """By move: where it is among the `Knocks` or the `Rows`."""
    stated: Floats
    """The loss that the model gave the other move, in points."""
    real: Floats
    """What it lost in the playouts, with some of the luck of the draws taken out."""
    steadied: Floats
    """The same by λ-returns."""


class Playouts(NamedTuple):
    rows: Rows
    knocks: Knocks
    pairs: Pairs
    results: Ints
    """By table: whom the first seat was told that it faced, the kind of the second, and what the first won."""


class _Tried(NamedTuple):
    """The pairs of a step, before their outcomes are known."""

    kind: Ints
    table: Ints
    stock_count: Ints
    stated: Floats
    is_knock: Flags
    moves: Ints
    """Where the two are among all the moves made."""
    knocks: Ints
    """Where they are among the `Knocks`, if they knock."""


class _Log:
    """What the tables have done so far."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.tried: list[_Tried] = []
        self.knocks: list[Knocks] = []
        self.row_inputs: list[Floats] = []
        self.move_count = self.knock_count = 0

    def add(
        self,
        step: Step,
        decisions: Decisions,
        moves: Moves,
        others: Alternatives,
        other_hands: Ints,
        is_original: Flags,
    ) -> None:
        """Notes a step whose moves are the best of each decision, and then the `others`."""
        at, count = others.decision, len(decisions.places)
        paired = np.column_stack([at, count + np.arange(len(at))])
        knocks = moves.knock[paired]
        rows = np.unique(paired[knocks < 0])
        sources = np.concatenate([np.arange(count), at])
        self.row_inputs.append(decisions.appraisal.inputs.value[sources[rows], moves.row[rows]].astype(np.float16))
        declared = np.setdiff1d(np.append(knocks, decisions.best_knocks[is_original]), -1)
        self.knocks.append(_knocks(decisions, declared, other_hands))
        places = (self.move_count + paired, self.knock_count + np.searchsorted(declared, knocks))
        stock = decisions.positions.stock_count[at]
        self.tried.append(_Tried(others.kinds, step.tables[at], stock, others.losses, knocks >= 0, *places))
        self.steps.append(step)
        self.move_count, self.knock_count = self.move_count + len(sources), self.knock_count + len(declared)

    def examples(self, luck_filter: LuckFilter) -> tuple[Rows, Knocks, Pairs]:
        came, tried = returns(self.steps, luck_filter), _joined(self.tried)
        rows = np.unique(tried.moves[~tried.is_knock])
        worths = np.concatenate([step.worths[:, AT_RESULTS] for step in self.steps])
        places = np.where(tried.is_knock, tried.knocks, np.searchsorted(rows, tried.moves))
        best, other = tried.moves.T
        real, steadied = (values[best] - values[other] for values in (came.results, came.steadied))
        return (
            Rows(np.concatenate(self.row_inputs), worths[rows], came.forecasts[rows], came.endings[rows]),
            _joined(self.knocks),
            Pairs(tried.kind, tried.table, tried.stock_count, tried.is_knock, places, tried.stated, real, steadied),
        )


def play_hands(
    model: Model, tables: Tables, luck_filter: LuckFilter, rng: np.random.Generator, seats: Sequence[int] = (0, 1)
) -> Playouts:
    """Plays one hand at each table, which is left at its next deal. Only these `seats` try other moves."""
    count, styles, log = len(tables), tables["style"].copy(), _Log()
    pool, used = np.empty(count * _COPIES_A_TABLE, tables.dtype), count
    pool[:count] = tables
    waiting, points = np.arange(count), np.zeros(count, np.int64)
    while len(waiting):
        numbers, waiting = waiting[:_AT_ONCE], waiting[_AT_ONCE:]
        batch = pool[numbers]
        decisions, seat, everyone = face(model, batch), batch["seat"], np.arange(len(batch))
        best = pick(batch, decisions, NO_EXPLORATION, rng).moves
        is_original = (numbers < count) & np.isin(seat, seats)
        follows_hints = is_original & ((batch["style"]["kind"] != RULED) | (seat == 0))
        others = alternatives(decisions, best, follows_hints, len(pool) - used, rng)

        # The copies make their moves together with the tables that they were copied from.
        sources, moves = np.concatenate([everyone, others.decision]), _joined([best, others.moves])
        movers, used = np.append(numbers, used + np.arange(len(others.decision))), used + len(others.decision)
        moved, events = batch[sources], Events.blank(len(sources))
        make_plays(moved, np.arange(len(moved)), plays_of(decisions, moves, sources), events, rng)
        pool[movers] = moved
        waiting = np.concatenate([waiting, movers[~events.hand_over]])
        ended = events.hand_over & (movers < count)
        points[movers[ended]] = events.points[ended]
        step = _step(decisions, moves, sources, movers, seat[sources], events)
        log.add(step, decisions, moves, others, batch["hands"][everyone, 1 - seat], is_original)
    tables[:] = pool[:count]
    return Playouts(*log.examples(luck_filter), np.column_stack([styles["told"][:, 0], styles["kind"], points]))


def _step(decisions: Decisions, moves: Moves, sources: Ints, movers: Ints, seats: Ints, events: Events) -> Step:
    forecasts, values = decisions.appraisal.row_forecasts[sources, moves.row], decisions.row_values[sources, moves.row]
    knocking = moves.knock >= 0
    forecasts[knocking] = decisions.appraisal.knocks.forecasts[moves.knock[knocking]]
    values[knocking] = decisions.knock_values[moves.knock[knocking]]
    return Step(movers, seats, forecasts, values, decisions.worths[sources], events)


def _knocks(decisions: Decisions, declared: Ints, other_hands: Ints) -> Knocks:
    inputs, targets, log_priors = defence_examples(decisions, declared, other_hands)
    priors = decisions.appraisal.knocks.priors[declared]
    worths = priors * knock_worths(decisions.declarations, decisions.worths)[declared] @ DEFENCE_SHARES
    return Knocks(inputs.astype(np.float16), targets, log_priors, (worths / np.exp(log_priors)).astype(np.float32))


def merged(parts: Sequence[Playouts]) -> Playouts:
    rows, knocks, pairs, results = zip(*parts, strict=True)
    row_starts, knock_starts = (np.cumsum([0, *(len(part.inputs) for part in each)]) for each in (rows, knocks))
    moved = [
        part._replace(places=part.places + np.where(part.is_knock, knock_starts[at], row_starts[at]))
        for at, part in enumerate(pairs)
    ]
    return Playouts(_joined(rows), _joined(knocks), _joined(moved), np.concatenate(results))


def _joined(parts: Sequence[_Arrays]) -> _Arrays:
    return parts[0]._make(map(np.concatenate, zip(*parts, strict=True)))
