"""Whole matches in the compiled simulator, which tests/training holds equal to the engine and to the real players."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # BLAS reads this as numpy loads.

from pathlib import Path
from typing import NamedTuple

import numpy as np

from gin_rummy.evaluation import OpponentKind
from gin_rummy.evaluation.arrays import card_flags
from gin_rummy.evaluation.belief import with_total
from gin_rummy.evaluation.endings import endings_of_knocks, endings_of_rows
from gin_rummy.evaluation.knocking import knock_worths
from gin_rummy.evaluation.model import WEIGHTS_PATH, Model
from gin_rummy.evaluation.stakes import AT_RESULTS, RESULTS, win_chances_at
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
_TABLES = 160
_TABLES_ASKED = 8
"""Of each step's positions, those whose beliefs are checked. Each has some thirty."""


class Claims(NamedTuple):
    """Chances that were stated. Those of one group, a match or a hand, aren't independent."""

    groups: np.ndarray
    stated: np.ndarray
    came_true: np.ndarray


class Played(NamedTuple):
    """All for the first seat."""

    won: np.ndarray
    """By match."""
    points: np.ndarray
    """By hand."""
    knocks: np.ndarray
    """For each knock short of gin: the stock, the chance of an undercut stated, and whether one came."""
    win_chances: Claims
    beliefs: Claims
    endings: list[Claims]
    """For each kind of ending, at every move."""


def add_weights_option(parser):
    parser.add_argument("--weights", type=load_model, default=str(WEIGHTS_PATH), help="default: the game's own")


def load_model(path):
    return Model.load(Path(path))


def mean_and_margin(figures, groups):
    """With its 95% margin, taking only whole groups as independent."""
    mean = figures.mean()
    return mean, 1.96 * np.linalg.norm(np.bincount(groups, figures - mean)) / len(figures)


def style_against(opponent):
    """The first seat is told whom it faces, as the coach is. Master plays by the same model, and is told nothing."""
    return styles.fixed_style(TWINS.get(opponent, styles.SELF), (opponent.number, OpponentKind.UNKNOWN.number))


def play_matches(model, rival, matches, seed, told=OpponentKind.UNKNOWN, knocks_at_once=False):
    """The model against a twin's name or another model. Every match that is started is finished."""
    rng, is_twin = np.random.default_rng(seed), isinstance(rival, str)
    style = styles.fixed_style(TWINS[rival] if is_twin else styles.FROZEN, (told.number, OpponentKind.UNKNOWN.number))
    tables = open_tables(min(matches, _TABLES), rng, style)
    numbers, hands, started = np.arange(len(tables)), np.arange(len(tables)), len(tables)
    won, points, knocks, moves, beliefs, endings = np.zeros(matches, bool), [], [], [], [], {}
    if not is_twin:
        answer_with(rival, tables, Events.blank(len(tables)), rng)
    while len(tables):
        decisions, events = face(model, tables), Events.blank(len(tables))
        if knocks_at_once:
            decisions.row_values[decisions.declarations.position] = -1e6
        picks = pick(tables, decisions, NO_EXPLORATION, rng)
        moves.append((numbers.copy(), hands.copy(), *_stated(model, tables, decisions, picks)))
        beliefs += [_beliefs(tables, decisions, at, hands[at]) for at in rng.integers(len(tables), size=_TABLES_ASKED)]
        advance(tables, decisions, picks.moves, events, rng)
        if not is_twin:
            answer_with(rival, tables, events, rng)

        short_of_gin = np.append(decisions.declarations.deadwood, 0)[picks.moves.knock] > 0
        risks = (decisions.positions.stock_count, picks.forecast @ (RESULTS < 0), events.points < 0)
        knocks.append(np.column_stack(risks)[short_of_gin])
        points.append(events.points[events.hand_over])
        for at in np.flatnonzero(events.hand_over):
            endings[hands[at]], hands[at] = events.endings[at, 0], _TABLES + len(endings)
        over = np.flatnonzero(events.winner >= 0)
        won[numbers[over]] = events.winner[over] == 0
        numbers[over], started = started + np.arange(len(over)), started + len(over)
        if started > matches:
            tables, hands, numbers = (each[numbers < matches] for each in (tables, hands, numbers))
    numbers, hands, win_chances, ending_chances = map(np.concatenate, zip(*moves, strict=True))
    ended = np.array([endings[hand] for hand in hands.tolist()])
    return Played(
        won,
        np.concatenate(points),
        np.concatenate(knocks),
        Claims(numbers, win_chances, won[numbers]),
        Claims(*map(np.concatenate, zip(*beliefs, strict=True))),
        [Claims(hands, stated, ended == ending) for ending, stated in enumerate(ending_chances.T)],
    )


def _stated(model, tables, decisions, picks):
    """For each move that was picked: the chance of winning the match, and of each ending."""
    (row, knock), appraisal, declarations = picks.moves, decisions.appraisal, decisions.declarations
    after = win_chances_at(model.equity, tables["style"]["told"][:, 0], *tables["score"].T)
    win_chances = np.vecdot(picks.forecast, after[:, AT_RESULTS])
    endings = endings_of_rows(picks.forecast, model.endings.logits(appraisal.inputs.value[np.arange(len(row)), row]))
    made = knock[knock >= 0]
    win_chances[knock >= 0] = np.vecdot(appraisal.knocks.defences, knock_worths(declarations, after))[made]
    endings[knock >= 0] = endings_of_knocks(appraisal.knocks.forecasts, declarations.deadwood)[made]
    return win_chances, endings


def _beliefs(tables, decisions, at, hand):
    unseen = card_flags(decisions.positions.unseen[at : at + 1])[0]
    held = card_flags(tables["hands"][at, 1:])[0, unseen]
    hidden = 10 - int(decisions.positions.known[at]).bit_count()
    return np.full(len(held), hand), with_total(decisions.appraisal.beliefs.held[at, unseen], hidden), held


def print_undercuts(label, knocks):
    cells = []
    for third, stocks in {"all": range(32), **THIRDS}.items():
        _, stated, came = knocks[np.isin(knocks[:, 0], stocks)].T
        cells.append(
            f"{third}: {stated.mean():.1%} / {came.mean():.1%} of {len(came)}" if len(came) else f"{third}: none"
        )
    print(f"{label}: undercuts stated / suffered, by the stock", *cells, sep="\n    ")
