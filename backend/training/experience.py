"""Plays the tables for a while, and turns the play into examples for the networks."""

from typing import NamedTuple

import numpy as np

from gin_rummy.engine.hand import STOCK_RESERVE
from gin_rummy.evaluation.arrays import Flags, Floats, Ints
from gin_rummy.evaluation.model import Model
from gin_rummy.evaluation.stakes import MOST_POINTS, RESULTS
from training.labels import (
    Examples,
    add_next_discards,
    belief_examples,
    deadwood_examples,
    defence_examples,
    merged,
    true_answers,
)
from training.luck import LUCK_TERMS, LuckFilter, hidden_luck, with_circumstances
from training.policy import Exploration, Picks, play_step
from training.returns import CERTAIN, with_sequels
from training.styles import RULED
from training.tables import Events, Tables

TRACE_DECAY = 0.55
"""The λ of TD(λ), for each decision: how much of a target comes from later than the next forecast."""
_BELIEF_SHARE = 1 / 7
"""Of the positions, those that teach the belief network. Each has 52 cards to teach with."""
_DEADWOOD_SHARE = 0.25


class Experience(NamedTuple):
    belief: Examples
    deadwood: Examples
    value: Examples
    defence: Examples
    results: Ints
    """For each hand in which nobody explored: a row for `equity_tables`."""


class _Choices(NamedTuple):
    """By table: the row that was played, with what was known then."""

    inputs: Floats
    forecast: Floats
    stakes: Floats
    deadwood: Ints
    stock_count: Ints
    draws_next: Flags
    hidden_luck: Floats


class _Step(NamedTuple):
    """What is kept of one decision at every table, until its outcome is known."""

    seat: Ints
    teaches: Flags
    choices: _Choices
    picks: Picks
    events: Events
    watched: Ints
    """The tables whose positions teach the belief network."""
    beliefs: Examples


def gather(
    model: Model,
    tables: Tables,
    steps: int,
    exploration: Exploration,
    luck_filter: LuckFilter,
    rng: np.random.Generator,
    frozen: Model | None = None,
) -> Experience:
    """Make so many decisions at every table."""
    history, deadwoods, defences, results = [], [], [], []
    everyone = np.arange(len(tables))
    for _ in range(steps):
        seat, explorer, kind = tables["seat"].copy(), tables["explorer"].copy(), tables["style"]["kind"].copy()
        told = tables["style"]["told"][:, 0].copy()
        other_hands = tables["hands"][everyone, 1 - seat]
        decisions, picks, events = play_step(model, tables, exploration, rng, frozen)
        positions, appraisal, row = decisions.positions, decisions.appraisal, picks.moves.row

        # A hand that the other seat spoils would teach that it is weaker than it is, by some 3 points.
        unspoiled = explorer != 1 - seat
        truth, other_deadwood = true_answers(other_hands)
        watched = np.flatnonzero(unspoiled & (rng.random(len(tables)) < _BELIEF_SHARE))
        bare = np.flatnonzero(unspoiled & (rng.random(len(tables)) < _DEADWOOD_SHARE))
        deadwoods.append(deadwood_examples(decisions, bare, other_deadwood))
        declared = np.concatenate([decisions.best_knocks[unspoiled], picks.moves.knock[unspoiled]])
        defences.append(defence_examples(decisions, declared[declared >= 0], other_hands))

        plays_on = (picks.moves.knock < 0) & (positions.stock_count > STOCK_RESERVE)
        teaches = unspoiled & plays_on & ((kind != RULED) | (seat == 0))
        draws_next = appraisal.cards[everyone, row] == positions.upcard
        hidden = hidden_luck(appraisal, row, draws_next, truth, other_deadwood)
        inputs, deadwood = appraisal.inputs.value[everyone, row], appraisal.outlook.deadwood[everyone, row]
        choices = _Choices(
            inputs, picks.forecast, positions.stakes, deadwood, positions.stock_count, draws_next, hidden
        )
        beliefs = belief_examples(decisions, truth, watched)
        history.append(_Step(seat, teaches, choices, picks, events, watched, beliefs))
        results.append(np.column_stack([told, kind, events.points])[events.hand_over & (explorer < 0)])
    values = _value_examples(history, luck_filter)
    return Experience(_belief_examples(history), merged(deadwoods), values, merged(defences), np.concatenate(results))


def _value_examples(history: list[_Step], luck_filter: LuckFilter) -> Examples:
    """Each move's surprise is how far the seat's next forecast, or the result, fell from its own, less the luck."""
    count = len(history[0].seat)
    everyone, parts, listed = np.arange(count), [], 0
    # Working back from the last step, by table and seat: what came next, its place among the examples, and the luck.
    following, is_known = np.zeros((count, 2, len(RESULTS)), np.float32), np.zeros((count, 2), np.bool_)
    sequel, luck = np.full((count, 2), -1), np.zeros((count, 2, 2, LUCK_TERMS), np.float32)
    for step in reversed(history):
        over, mover = step.events.hand_over, (everyone, step.seat)
        following[over] = CERTAIN[MOST_POINTS + np.outer(step.events.points[over], (1, -1))]
        is_known[over], sequel[over], luck[over] = True, -1, 0
        luck[:, 0] += step.events.luck
        luck[:, 1] += step.events.luck[:, ::-1]
        used = np.flatnonzero(step.teaches & is_known[mover])
        learner = (used, step.seat[used])
        parts.append([following[learner], sequel[learner], luck[learner], *(each[used] for each in step.choices)])

        # A knock has no sequel: its forecast is learned from the true hands, and is far steadier than its one result.
        following[mover], is_known[mover], sequel[mover], luck[mover] = step.picks.best_forecast, True, -1, 0
        sequel[learner] = np.where(step.picks.wild[used], -1, listed + np.arange(len(used)))
        listed += len(used)
    outcomes, sequels, draws, *fields = map(np.concatenate, zip(*parts, strict=True))
    made = _Choices(*fields)
    values = np.vecdot(made.forecast, made.stakes)
    terms = with_circumstances(draws, made.hidden_luck, values, made.deadwood, made.stock_count, made.draws_next)
    surprises = luck_filter.steady(outcomes - made.forecast, terms)
    return Examples(made.inputs, made.forecast + with_sequels(surprises, sequels, TRACE_DECAY, False), made.stakes)


def _belief_examples(history: list[_Step]) -> Examples:
    # -1 is no discard before the hand ended, and -2 is not played yet.
    upcoming, parts = np.full_like(history[0].events.discards, -2), []
    for step in reversed(history):
        upcoming[step.events.hand_over] = -1
        upcoming = np.where(step.events.discards >= 0, step.events.discards, upcoming)
        parts.append(add_next_discards(step.beliefs, upcoming[step.watched, 1 - step.seat[step.watched]]))
    return merged(parts)
