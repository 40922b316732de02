"""The chance of winning a match, from how hands end."""

import numpy as np
import pytest

from training.equity import match_equity


def test_equal_players_run_a_fair_race():
    equity = match_equity(np.repeat([50, -50, 0], 300_000))
    assert equity[0, 0] == pytest.approx(0.5)
    assert equity[50, 0] == pytest.approx(0.75, abs=1e-3)
    assert (equity[100, :100] == 1).all()
    np.testing.assert_allclose(equity[:100, :100] + equity[:100, :100].T, 1, atol=1e-6)


def test_the_stronger_player_wins_the_best_of_three_more_often_than_one_hand():
    equity = match_equity(np.repeat([50, 50, 50, -50], 200_000))
    assert equity[50, 50] == pytest.approx(0.75, abs=1e-3)
    assert equity[0, 0] == pytest.approx(0.75**2 * (1 + 2 * 0.25), abs=1e-3)
