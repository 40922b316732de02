"""Fitting the correction to the odds of an undercut."""

import numpy as np
import pytest

from gin_rummy.evaluation.model import STOCK_COUNTS
from training.wariness import correction


def knocks_with_odds_times(early, late):
    rng = np.random.default_rng(0)
    stock_counts, stated = rng.choice([31, 2], 40_000), rng.uniform(0.02, 0.3, 40_000)
    odds = stated / (1 - stated) * np.where(stock_counts == 31, early, late)
    return np.column_stack([stock_counts, stated, rng.random(len(odds)) < odds / (1 + odds)])


@pytest.mark.parametrize("factors", [(1, 1), (1, 3), (0.5, 2)])
def test_the_correction_is_what_the_odds_lacked_early_and_late(factors):
    assert np.exp(correction(knocks_with_odds_times(*factors))[[31, 2]]) == pytest.approx(factors, rel=0.08)


def test_no_knocks_give_no_correction():
    assert correction(np.zeros((0, 3))).tolist() == [0] * STOCK_COUNTS
