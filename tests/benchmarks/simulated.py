"""Whole matches in the compiled simulator, which tests/training holds equal to the engine and to the real players."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # BLAS reads this as numpy loads.

from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation import OpponentKind
from gin_rummy.evaluation.stakes import RESULTS, win_chances_at
from training import styles
from training.policy import NO_EXPLORATION, answer_with, pick
from training.tables import Events, advance, face, open_tables

TWINS = {
    "learner": styles.LEARNER,
    "careful": styles.CAREFUL,
    "baseline": styles.BASELINE,
    "patient": styles.PATIENT,
    "gin-only": styles.GIN_ONLY,
}
THIRDS = {"22 to 31": range(22, 32), "12 to 21": range(12, 22), "2 to 11": range(2, 12)}
"""Of the stock, by the cards left in it."""
_TABLES = 200


class Played(NamedTuple):
    """All for the first seat."""

    won: np.ndarray
    """By match."""
    points: np.ndarray
    """By hand."""
    win_chances: np.ndarray
    """For each move: its match, and the chance stated."""
    knocks: np.ndarray
    """For each knock short of gin: the stock, the chance of an undercut stated, and whether one came."""


def play_matches(model, rival, matches, seed, told=OpponentKind.UNKNOWN, knocks_at_once=False):
    """The model against a twin's name or another model. Every match that is started is finished."""
    rng, is_twin = np.random.default_rng(seed), isinstance(rival, str)
    style = styles.fixed_style(TWINS[rival] if is_twin else styles.FROZEN, (told.number, OpponentKind.UNKNOWN.number))
    tables = open_tables(min(matches, _TABLES), rng, style)
    numbers, started = np.arange(len(tables)), len(tables)
    won, points, win_chances, knocks = np.zeros(matches, bool), [], [], []
    if not is_twin:
        answer_with(rival, tables, Events.blank(len(tables)), rng)
    while len(tables):
        decisions, events = face(model, tables), Events.blank(len(tables))
        if knocks_at_once:
            decisions.row_values[decisions.declarations.position] = -1e6
        picks = pick(tables, decisions, NO_EXPLORATION, rng)
        chances = np.vecdot(picks.forecast, win_chances_at(model.equity, told.number, *tables["score"].T))
        win_chances.append(np.column_stack([numbers, chances]))
        advance(tables, decisions, picks.moves, events, rng)
        if not is_twin:
            answer_with(rival, tables, events, rng)

        short_of_gin = np.append(decisions.declarations.deadwood, 0)[picks.moves.knock] > 0
        risks = (decisions.positions.stock_count, picks.forecast @ (RESULTS < 0), events.points < 0)
        knocks.append(np.column_stack(risks)[short_of_gin])
        points.append(events.points[events.hand_over])
        over = np.flatnonzero(events.winner >= 0)
        won[numbers[over]] = events.winner[over] == 0
        numbers[over], started = started + np.arange(len(over)), started + len(over)
        if started > matches:
            tables, numbers = tables[numbers < matches], numbers[numbers < matches]
    return Played(won, *map(np.concatenate, (points, win_chances, knocks)))


def print_undercuts(label, knocks):
    cells = []
    for third, stocks in {"all": range(32), **THIRDS}.items():
        _, stated, came = knocks[np.isin(knocks[:, 0], stocks)].T
        cells.append(
            f"{third}: {stated.mean():.1%} / {came.mean():.1%} of {len(came)}" if len(came) else f"{third}: none"
        )
    print(f"{label}: undercuts stated / suffered, by the stock", *cells, sep="\n    ")
