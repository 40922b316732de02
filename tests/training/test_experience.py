"""What play is turned into: true labels, and targets with less noise and no bias."""

import numpy as np
import pytest

from gin_rummy import DECK, CardSet, deadwood
from gin_rummy.evaluation import belief
from gin_rummy.evaluation.model import shipped_model, softmax
from training.experience import gather
from training.labels import true_answers
from training.luck import LuckFilter
from training.policy import NO_EXPLORATION
from training.styles import SELF, fixed_style
from training.tables import open_tables

pytestmark = pytest.mark.slow


class NoFilter(LuckFilter):
    def steady(self, surprises, terms):
        return surprises


def errors_in_points(luck_filter):
    rng = np.random.default_rng(0)
    examples = gather(shipped_model(), open_tables(128, rng), 60, NO_EXPLORATION, luck_filter, rng).value
    np.testing.assert_allclose(examples.targets.sum(axis=1), 1, atol=1e-3)
    return np.vecdot(examples.targets - softmax(shipped_model().value.logits(examples.inputs)), examples.weights)


def test_taking_out_luck_halves_the_noise_and_leaves_the_shipped_forecasts_right_on_average():
    plain, steadied = errors_in_points(NoFilter()), errors_in_points(LuckFilter())
    assert steadied.var() < plain.var() / 2
    assert abs(steadied.mean()) < 0.7


def test_a_seat_learns_nothing_from_a_hand_that_the_other_explores():
    def examples_met(explorer):
        rng = np.random.default_rng(0)
        tables = open_tables(64, rng, fixed_style(SELF))
        tables["seat"], tables["explorer"] = 0, explorer
        experience = gather(shipped_model(), tables, 1, NO_EXPLORATION, NoFilter(), rng)
        return len(experience.belief.inputs) + len(experience.defence.inputs)

    assert examples_met(explorer=1) == 0 < examples_met(explorer=0)


def test_the_labels_are_what_each_card_is_to_the_hand():
    hand = CardSet("AC 2C 3C 5D 5H 5S 8H 9H 2D KS")
    (answers,), deadwoods = true_answers(np.array([hand.mask]))

    def cards(question):
        return CardSet(DECK[card] for card in np.flatnonzero(answers[:, question]))

    assert deadwoods.tolist() == [deadwood(hand)]
    assert (cards(belief.HELD), cards(belief.LOOSE)) == (hand, CardSet("8H 9H 2D KS"))
    assert cards(belief.WANTED) == CardSet("4C 5C 7H TH")
    assert cards(belief.STARTS_MELD) == cards(belief.GIVES_KNOCK) == CardSet("7H TH")
    assert not cards(belief.GIVES_GIN)
