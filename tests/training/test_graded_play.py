"""The simulator's Sharp and its grades are the real ones, so that what is fitted or measured there holds."""

from types import SimpleNamespace

import numpy as np
import pytest

from gin_rummy import CardSet, Draw, Knock, Seat, Source, apply, opponent
from gin_rummy.coach import grade_move
from gin_rummy.engine.melds import is_set
from gin_rummy.evaluation import OpponentKind
from gin_rummy.evaluation.model import shipped_model
from gin_rummy.game.level import Weights
from gin_rummy.opponents.dice import roll
from tests.training.test_tables import engine_deal
from training import level
from training.graded_play import KINDS, OPPONENTS, Played, _judged_plays, losses_of, play
from training.tables import Events, face, make_plays, open_tables

pytestmark = pytest.mark.slow
GROUPS = Weights(None, None, None, None, *range(len(KINDS)))
"""Its weight for a kind of error is that kind's column of losses."""


def sharps_play(match):
    """The real Sharp's moves up to the next decision of the simulator's, each with its view, and the same as a play."""
    view = match.view()
    move = opponent("sharp")(view).move
    if move == Draw(Source.STOCK):
        return [(view, move)], [view.upcard.index, 0, 0, 0]
    if move == Draw(Source.UPCARD):
        moves, made = sharps_play(apply(match, move))
        return [(view, move), *moves], made
    melds = [CardSet(meld) for meld in move.melds] if isinstance(move, Knock) else []
    runs, sets = (sum(meld.mask for meld in melds if is_set(meld.mask) == in_sets) for in_sets in (False, True))
    return [(view, move)], [move.card.index, isinstance(move, Knock), runs, sets]


def coachs_losses(moves):
    losses = np.zeros(len(KINDS))
    for view, move in moves:
        if (played := grade_move(view, move, 0, "sharp").played).kind:
            losses[GROUPS.of_kind(played.kind)] += played.loss
    return losses


def test_sharp_plays_and_is_graded_as_in_the_engine():
    rng, model, first = np.random.default_rng(1), shipped_model(), np.array([0])
    tables = open_tables(1, rng, OPPONENTS["sharp"].style)
    match, errors = engine_deal(tables[0]), 0
    for _ in range(300):
        view, (moves, made) = match.view(), sharps_play(match)
        # The simulator forecasts the last draw, where real play tries every card.
        if view.stock_count > 3:
            dice = SimpleNamespace(random=lambda *_, view=view: np.array([roll(view)]))
            assert _judged_plays(face(model, tables), OPPONENTS["sharp"], dice)[0, :2].tolist() == made[:2]
            if view.seat is Seat.FIRST:
                [losses] = losses_of(model, tables, first, np.array([made]), OpponentKind.SHARP)
                assert losses == pytest.approx(coachs_losses(moves), abs=0.03)
                errors += losses.any()
        make_plays(tables, first, np.array([made]), Events.blank(1), rng)
        for _, move in moves:
            match = apply(match, move)
        if match.hand.result is not None:
            match = engine_deal(tables[0], after=match)
    assert errors >= 10


def test_a_scripted_bot_plays_as_well_in_the_first_seat_as_in_the_second():
    played = play(shipped_model(), OPPONENTS["careful"], "careful", 400, np.random.default_rng(1))
    assert (len(played.won), played.won.mean()) == (400, pytest.approx(0.5, abs=0.075))
    assert 5 < played.turns.mean() < 8


def test_the_fit_finds_what_an_error_costs_against_each_opponent():
    rng, samples = np.random.default_rng(1), []
    for lost in np.linspace(1, 12, 20):
        graded = {}
        for name, harshness in zip(OPPONENTS, (1, 2, 4, 4), strict=True):
            losses = np.pad(np.full((50, 1), lost * harshness), ((0, 0), (len(KINDS) - 1, 0)))
            graded[name] = Played(
                None, rng.integers(-30, 30, 50), rng.integers(4, 10, 50), rng.random(50) < 0.2, losses
            )
        samples.append(level.Sample(1 / (1 + np.exp(0.2 * lost - 1)), 10**6, graded))
    found = level.fit(samples, {})
    assert [each.discard for each in found.weights.values()] == pytest.approx([-0.2, -0.1, -0.05, -0.05], abs=0.01)
