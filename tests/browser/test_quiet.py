"""The Quiet game setting."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import FINISHED


@pytest.mark.slow
def test_the_clock_and_the_grades_wait_until_they_are_asked_for(table):
    page = table.open_numbered(92, "learner").page
    table.menu("Settings")
    page.get_by_role("switch", name="Quiet game").check()
    expect(page.get_by_role("timer")).to_have_count(0)
    table.reload().button("Clock").click()
    expect(page.get_by_role("timer")).to_be_visible()

    table.fast_forward(until=FINISHED, quiet=True)
    review = table.panel("review")
    review.get_by_text("Every turn").click()
    expect(review.locator(".turn-number").last).to_have_text(f"Your turn {review.locator('li.you').count()}")
    expect(table.button("Replay")).to_be_enabled()  # The coach has answered.
    expect(page.locator(".grade, .lesson, .totals")).to_have_count(0)
    table.button("Show the grades").click()
    expect(review.locator(".grade").first).to_be_visible()

    table.button("Close").click()
    page.locator(".scoreboard").click()
    table.button("Show the grades").wait_for()
    expect(page.locator(".errors, .worst-moves")).to_have_count(0)
    table.button("Show the grades").click()
    expect(page.locator(".errors")).to_be_visible()
