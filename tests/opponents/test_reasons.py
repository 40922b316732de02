"""Learner's and Careful's reasons are true of the positions that they were given in."""

from collections import defaultdict

import pytest

from gin_rummy import apply, opponent
from tests.opponents.games import after_drawing, after_idle_turns, decisions
from tests.support.positions import dealt

pytest.register_assert_rewrite("tests.opponents.reason_checks")

from tests.opponents.reason_checks import CHECKS, STOCK, UPCARD, Case  # noqa: E402

CASES_A_CODE = 25


def rare_views():
    """Positions for the reasons that a few dozen hands seldom call for."""
    yield after_drawing("AC 2C 3C 5D 5H 5S 8H 9H TH JH", "KS").view()
    yield dealt("AC 2C 3C 5D 5H 5S 8H 9H TH JH", upcard="QH").view()
    yield dealt("AC 2C 3C 5D 5H 5S 2H 3S 4D KS", upcard="AS").view()
    yield apply(dealt("TC TD TH 9H 5C 5H 5S 4S 3C 2D", upcard="JH"), UPCARD).view()
    yield after_drawing("8H 5D 8D 6H TH 5S 6S 7D 5H 9D", "9S").view()
    for cards in ("AC 2C 3C 5D 5H 5S 8H 9H TH 9S", "AC 2C 3C 4C 5C 6C 7C 8C 9C AS", "AC 3D 5H 7S 9C JD KH 2S 4C 6D"):
        yield apply(after_idle_turns(dealt(cards), 28), STOCK).view()


@pytest.fixture(scope="module")
def cases():
    found = defaultdict(list)
    for name in ("learner", "careful"):
        arranged = [(view, opponent(name)(view)) for view in rare_views()]
        for view, (move, reason) in arranged + decisions(name, 120):
            found[reason.code].append(Case(view, move, reason.text, reason.cards, dict(reason.figures)))
    return found


@pytest.mark.parametrize("code", CHECKS)
def test_each_card_and_figure_is_true_of_the_position(cases, code):
    assert cases[code], "no position gave this reason"
    for case in cases[code][:CASES_A_CODE]:
        CHECKS[code](case)


def test_every_reason_has_a_check(cases):
    assert set(cases) <= set(CHECKS)
