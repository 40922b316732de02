"""The coach in the hand review, at the match's end and in Statistics. Expected figures are the server's own."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.policy import KNOCK_AT_ONCE, SOUND

ANALYSIS_ROUTE = "**/analysis"


def figures(scope):
    """The large figures, as numbers."""
    texts = scope.locator(".figures.three strong").all_inner_texts()
    return [float(text.replace("−", "-")) for text in texts]


def without_suits(sentence):
    """The page draws a suit where the server writes one."""
    return re.sub("[♣♦♥♠]", "", sentence)


def knock_at_once(table):
    table.preset(speed="fast").open_numbered(KNOCK_AT_ONCE).draw("upcard")
    table.knock("5C")
    return table.panel("review")


@pytest.mark.slow
def test_the_review_grades_every_move_and_gives_points_lost_and_luck(table):
    analysis = table.review_a_careless_hand(14)
    decisions, review = analysis["decisions"], table.panel("review")
    errors = [decision for decision in decisions if decision["grade"] not in SOUND]
    assert errors

    expect(review.locator(".verdict .grade")).to_contain_text([each["grade"].title() for each in decisions])
    expect(review.locator(".verdict .note")).to_have_text([without_suits(each["reason"]) for each in decisions])
    losses = [-float(text.replace("−", "-")) for text in review.locator(".verdict .grade:has(i) b").all_inner_texts()]
    assert losses == pytest.approx([error["loss"] for error in errors], abs=0.051)
    expect(review.locator(".verdict .kind")).to_have_count(len(errors))
    lost, *luck = figures(review)
    assert lost == pytest.approx(analysis["points_lost"], abs=0.051)
    expect(review.locator(".scale .rung")).to_contain_text(["Learner", "Careful", "Sharp", "Master"])
    assert luck == pytest.approx([analysis["luck"]["you"], analysis["luck"]["opponent"]], abs=0.051)
    expect(review).to_contain_text("a model’s estimates")

    expect(review.locator(".chart .point")).to_have_count(len(errors))
    heights = review.locator(".tick:not(:empty)").evaluate_all("ticks => ticks.map(tick => tick.offsetTop)")
    assert min(lower - upper for lower, upper in pairwise(heights)) >= 16
    review.get_by_text("The chart as a table").click()
    expect(review.locator(".charted tbody tr")).to_have_count(len(analysis["frames"]))
    expect(review.locator(".charted tbody tr").nth(errors[0]["move_index"] + 1)).to_contain_text(
        errors[0]["grade"].title()
    )

    table.button("Options").nth(decisions.index(errors[0])).click()
    chances = review.locator(".options tbody td:nth-child(3)").all_inner_texts()
    expected = [100 * option["win_chance"] for option in errors[0]["options"]]
    assert [float(text.strip("<>%")) for text in chances] == pytest.approx(expected, abs=0.11)
    review.locator(".options .played button").click()
    expect(review.locator(".evidence")).to_contain_text(without_suits(errors[0]["reason"]))


@pytest.mark.slow
def test_the_review_waits_calmly_for_a_slow_busy_or_unreachable_coach(table):
    table.watchdog.requests_may_fail = True
    held = []
    table.page.route(ANALYSIS_ROUTE, lambda route: held.append(route))

    def next_request():
        while not held:
            table.page.wait_for_timeout(50)
        return held.pop()

    review = knock_at_once(table)
    expect(review).to_contain_text("The coach is going over your moves")
    expect(review.locator(".sum")).to_be_visible()
    table.button("Replay").click(force=True)
    expect(review).to_contain_text("ready once the coach has answered")

    next_request().abort()
    expect(review).to_contain_text("The coach needs a connection")
    problem = {"code": "rate_limited", "detail": "Try again in 1 s."}
    next_request().fulfill(
        status=429, json=problem, content_type="application/problem+json", headers={"Retry-After": "1"}
    )
    expect(review).to_contain_text("The coach is busy")
    next_request().continue_()
    expect(review.locator(".verdict")).to_have_count(2)
    expect(review).not_to_contain_text("ready once")


@pytest.mark.slow
def test_the_result_and_statistics_add_up_a_whole_match(table):
    match = table.open_numbered(92, "learner").fast_forward()
    table.button("See the result").click()
    result = table.panel("result")
    expect(result).to_contain_text("Luck is what")
    analyses = [table.api("GET", f"/matches/{match['id']}/hands/{hand['number']}/analysis") for hand in match["hands"]]
    stats = table.api("GET", "/players/me/stats")["learner"]
    lost, *luck = figures(result)
    assert lost == pytest.approx(stats["points_lost"], abs=0.06)
    totals = [sum(analysis["luck"][seat] for analysis in analyses) for seat in ("you", "opponent")]
    assert luck == pytest.approx(totals, abs=0.051)

    table.button("Close").click()
    panel = table.progress("statistics")
    expect(panel).to_contain_text(f"{stats['matches_won']} of 1 Matches won")
    expect(panel).to_contain_text(f"{stats['hands_won']} of {len(match['hands'])} Hands won")
    tallies = ["gins", "gins_against", "undercuts", "undercuts_against", "current_streak", "best_streak"]
    expect(panel.locator(".tallies td:not(:first-child)")).to_have_text([str(stats[name]) for name in tallies])
    expect(table.page.locator("[data-kind]")).to_have_count(len(stats["points_lost_by_kind"]))
    expect(panel.locator(".chart .point")).to_have_count(1)
    panel.get_by_text("The chart as a table").click()
    expect(panel.locator(".charted td").nth(1)).to_have_text(str(len(match["hands"])))
    table.page.get_by_role("radio", name="Master").check()
    expect(panel).to_contain_text("Finish a hand against Master")
