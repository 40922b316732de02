"""Paired playouts measure what moves really cost."""

import numpy as np
import pytest

from gin_rummy.evaluation import endings, profile
from gin_rummy.evaluation.model import Network, shipped_model, softmax
from gin_rummy.evaluation.stakes import PLAIN_STAKES
from training.alternatives import DECLARATION, DISCARD, DRAW, HASTY_KNOCK, MISSED_KNOCK
from training.luck import LuckFilter
from training.playouts import merged, play_hands
from training.styles import CAREFUL, fixed_style
from training.tables import open_tables

pytestmark = pytest.mark.slow


class NoFilter(LuckFilter):
    def steady(self, surprises, terms):
        return surprises


def playouts_of(model, luck_filter, hands=2):
    rng = np.random.default_rng(0)
    tables = open_tables(128, rng, fixed_style(CAREFUL, (profile.CAREFUL, profile.UNKNOWN), for_points=True))
    return merged([play_hands(model, tables, luck_filter, rng) for _ in range(hands)])


@pytest.fixture(scope="module")
def plain():
    return playouts_of(shipped_model(), NoFilter())


def test_with_its_luck_left_in_a_real_loss_is_a_difference_of_two_scores(plain):
    real = plain.pairs.real
    np.testing.assert_allclose(real, real.round(), atol=0.01)
    assert set(plain.pairs.kind) >= {DRAW, DISCARD, MISSED_KNOCK, HASTY_KNOCK, DECLARATION}
    # On different cards, two playouts would seldom end alike.
    assert (abs(real[plain.pairs.kind == DISCARD]) < 0.5).mean() > 0.15


def test_the_examples_give_the_stated_loss_again(plain):
    (rows, knocks, pairs, _), model = plain, shipped_model()
    row_values = np.vecdot(softmax(model.value.logits(rows.inputs.astype(np.float32))), rows.worths)
    defences = softmax(model.defence.logits(knocks.inputs.astype(np.float32)) + knocks.log_priors)
    knock_values = np.vecdot(defences, knocks.worths)[pairs.places * pairs.is_knock]
    best, other = np.where(pairs.is_knock, knock_values, row_values[pairs.places * ~pairs.is_knock]).T
    plays_on = pairs.stock_count > 2
    np.testing.assert_allclose((best - other)[plays_on], pairs.stated[plays_on], atol=0.1)


def test_the_endings_go_with_the_results(plain):
    points = plain.rows.targets @ PLAIN_STAKES
    gin, knock, loss = (
        points[plain.rows.endings == each].mean() for each in (endings.GIN, endings.KNOCK, endings.LOSS)
    )
    assert gin > knock > loss


def test_taking_out_luck_leaves_the_same_pairs_with_less_noise(plain):
    steadied = playouts_of(shipped_model(), LuckFilter()).pairs
    assert steadied.stated.tolist() == plain.pairs.stated.tolist()
    assert steadied.real.var() < plain.pairs.real.var()
    assert steadied.real.mean() == pytest.approx(plain.pairs.real.mean(), abs=1.5)


def test_playouts_expose_a_model_that_overrates_playing_on():
    *hidden, last = shipped_model().value.layers
    hopeful = last.copy()
    hopeful[-1] += 2 * (PLAIN_STAKES > 0)
    pairs = playouts_of(shipped_model()._replace(value=Network((*hidden, hopeful))), LuckFilter()).pairs
    hasty = pairs.kind == HASTY_KNOCK
    assert pairs.real[hasty].mean() < pairs.stated[hasty].mean() - 5
