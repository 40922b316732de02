"""From hands to a level, its range and its change, under weights simple enough to work by hand."""

import random

import pytest

from gin_rummy.coach import KINDS
from gin_rummy.evaluation import weights_fingerprint
from gin_rummy.game.level import (
    BANDS,
    Fit,
    GradedHand,
    Shift,
    Weights,
    change_between,
    level_of,
    log_odds_of,
)
from gin_rummy.game.level_fit import FIT, FITTED_TO
from gin_rummy.opponents.roster import PROFILES

# The same play loses twice as much against Master.
PLAIN = Fit(
    {"careful": Weights(1, 0.01, 0, 0.5, *[-0.2] * 5), "master": Weights(1, 0.01, 0, 0.5, *[-0.1] * 5)},
    style_error=0.1,
    opponent_error=0.1,
    opponents=FIT.opponents,
)


def hands(count, opponent="careful", seed=0, **losses):
    """Each kind's losses scatter about the mean that is given, and the results about 0."""
    rng = random.Random(seed)

    def scattered():
        return {kind: rng.expovariate(1 / mean) for kind, mean in losses.items()}

    return [GradedHand(opponent, rng.randint(-30, 30), 7, False, scattered()) for _ in range(count)]


def test_the_same_play_has_the_same_level_against_a_stronger_opponent():
    easy, hard = (level_of(hands(50, name, judgement=lost), PLAIN) for name, lost in (("careful", 5), ("master", 10)))
    assert hard[:3] == pytest.approx(easy[:3])


def test_a_range_stays_between_never_and_always():
    assert level_of(hands(50, judgement=40), PLAIN).low == 0
    assert level_of([hand._replace(points=500) for hand in hands(50)], PLAIN).high == 1


def test_going_gin_adds_its_weight():
    plain = hands(50, judgement=5)
    with_gins = [hand._replace(went_gin=number % 5 == 0) for number, hand in enumerate(plain)]
    before, after = (log_odds_of(level_of(each, PLAIN).chance) for each in (plain, with_gins))
    assert after - before == pytest.approx(0.5 / 5)


def test_there_is_no_level_under_ten_hands_and_its_range_narrows_but_never_closes():
    assert level_of(hands(9, judgement=5), PLAIN) is None
    levels = [level_of(hands(count, judgement=5), PLAIN) for count in (10, 100, 20_000)]
    widths = [level.high - level.low for level in levels]
    assert widths == sorted(widths, reverse=True)
    assert widths[-1] == pytest.approx(2 * 1.645 * 0.02**0.5, abs=0.002)


@pytest.mark.parametrize(("lost", "nearest"), [(30, "learner"), (5, "careful"), (0.01, "master")])
def test_the_even_match_is_the_nearest_opponent(lost, nearest):
    assert level_of(hands(200, judgement=lost), PLAIN).nearest == nearest


def test_an_unchanged_player_is_seldom_said_to_have_changed():
    runs = [hands(60, seed=seed, judgement=5) for seed in range(400)]
    changes = [change_between(*pair, PLAIN) for pair in zip(runs[::2], runs[1::2], strict=True)]
    assert 1 <= sum(change is not None for change in changes) <= 0.09 * len(changes)


def test_a_real_change_is_told_with_the_kind_of_error_behind_it():
    before, after = hands(100, hasty_knock=5, judgement=3), hands(100, seed=1, hasty_knock=1, judgement=3)
    better, worse = change_between(before, after, PLAIN), change_between(after, before, PLAIN)
    assert better.before == worse.now == level_of(before, PLAIN).chance < better.now == worse.before
    assert better.shifts == [Shift("hasty_knock", pytest.approx(5, abs=1), pytest.approx(1, abs=0.3))]
    assert [shift.kind for shift in worse.shifts] == ["hasty_knock"]
    assert change_between(before, after[:29], PLAIN) is None


def test_a_change_of_opponent_is_never_taken_for_a_change_of_skill():
    before, elsewhere = hands(100, judgement=8), hands(150, "master", judgement=1)
    assert change_between(before, elsewhere, PLAIN) is None
    assert change_between(before, [*elsewhere, *before], PLAIN) is None
    assert change_between(before, [*elsewhere, *hands(40, judgement=2)], PLAIN).opponent == "careful"


def test_the_fit_has_every_opponent_in_order_and_rewards_no_error():
    assert set(PROFILES) <= set(FIT.weights) & set(BANDS)
    assert sorted(PROFILES, key=FIT.opponents.get) == list(PROFILES)
    assert all(weights.of_kind(kind) <= 0 <= weights.points for weights in FIT.weights.values() for kind in KINDS)


def test_the_fit_is_of_the_networks_that_grade_hands():
    assert weights_fingerprint() == FITTED_TO, "run `python -m training.level` again"
