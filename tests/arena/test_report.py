from collections import Counter
from math import comb

import pytest

from gin_rummy.arena.report import as_text, percentile, summarize, win_rate_interval
from gin_rummy.arena.tally import SideTally, Tally

TALLY = Tally(
    pairs=Counter({2: 5, 1: 4, 0: 1}),
    hands=200,
    sides=(
        SideTally(2400, Counter(knock=80, gin=20, undercut=10), Counter({1000: 99, 101_000: 1})),
        SideTally(1600, Counter(knock=70, gin=6, undercut=4), Counter({50: 100})),
    ),
)


def coverage(pairs, win_both, lose_both):
    """The exact chance that the interval holds the true win rate."""
    truth, split = (1 + win_both - lose_both) / 2, 1 - win_both - lose_both
    covered = 0
    for won in range(pairs + 1):
        for lost in range(pairs + 1 - won):
            low, high = win_rate_interval(won, lost, pairs)
            if low <= truth <= high:
                ways = comb(pairs, won) * comb(pairs - won, lost)
                covered += ways * win_both**won * lose_both**lost * split ** (pairs - won - lost)
    return covered


@pytest.mark.parametrize("pairs", [1, 3, 10, 40, 100])
def test_the_interval_covers_the_truth_for_few_pairs_and_lopsided_sides(pairs):
    for win_both, lose_both in [(0.25, 0.25), (0.5, 0.5), (0.02, 0.02), (0.6, 0.05), (0.95, 0), (0, 0.99), (0.1, 0)]:
        assert coverage(pairs, win_both, lose_both) >= 0.92


def test_the_interval_is_no_wider_than_it_needs_to_be():
    assert coverage(100, 0.4, 0.15) == pytest.approx(0.95, abs=0.01)


def test_the_interval_never_shrinks_to_a_point():
    assert win_rate_interval(50, 0, 50) == (pytest.approx(0.938, abs=0.001), 1)
    assert win_rate_interval(0, 50, 50) == (0, pytest.approx(0.062, abs=0.001))
    assert win_rate_interval(0, 0, 50) == pytest.approx((0.469, 0.531), abs=0.001)


def test_split_pairs_narrow_the_interval():
    all_decisive, mostly_split = win_rate_interval(50, 50, 100), win_rate_interval(10, 10, 100)
    assert all_decisive[0] < mostly_split[0] < mostly_split[1] < all_decisive[1]


def test_a_percentile_is_the_nearest_rank():
    assert percentile(Counter(range(1, 201)), 99) == 198
    assert percentile(Counter({1: 98, 70: 2}), 99) == 70


def test_the_summary_of_a_tally():
    report = summarize(("one", "two"), 9, TALLY)
    a, b = report.pop("a"), report.pop("b")
    assert report == {
        "matches": 20,
        "seed": 9,
        "win_rate": 0.7,
        "interval": win_rate_interval(5, 1, 10),
        "hands": 200,
        "points_per_hand": 4,
        "gin_rate": 0.13,
        "undercut_rate": 0.07,
        "canceled_rate": 0.05,
    }
    assert a == {
        "name": "one",
        "wins": 14,
        "points_per_hand": 12,
        "knock_rate": 0.4,
        "gin_rate": 0.1,
        "undercut_rate": 0.05,
        "turn_ms_mean": 2,
        "turn_ms_p99": 1,
    }
    assert (b["name"], b["wins"], b["points_per_hand"], b["turn_ms_mean"]) == ("two", 6, 8, 0.05)


def test_the_text_leads_with_the_result():
    first, *rest = as_text(summarize(("one", "two"), 9, TALLY)).splitlines()
    assert first == "one won 70.0% of 20 matches against two (95% interval 43.5% to 89.8%)."
    assert ["Hands", "won", "by", "gin", "10.0%", "3.0%"] in [line.split() for line in rest]
