"""Where a visit begins, and the ways on from Home."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stored import expect_cards, notice
from tests.support.friends import Friend

pytestmark = pytest.mark.slow


def heading(table):
    return table.page.get_by_role("heading", level=1)


def test_a_first_visit_is_one_press_and_back_leads_home_and_a_return_to_the_live_match(table):
    table.visit().page.get_by_role("radio", name="Learner").wait_for()
    table.button("Play").click()
    cards = table.wait_for_cards().cards()

    table.page.go_back()
    expect(heading(table)).to_have_text("Home")
    table.page.reload()
    expect(table.way("Ranked against Learner")).to_contain_text("Hand 1 · 0–0")
    expect_cards(table.another_tab().visit(), cards)


def test_a_return_after_a_finished_match_opens_home_and_each_row_leads_on(table, server):
    table.open_numbered(7, "learner").blunder_into_drills(1)
    live = table.match()
    table.open_numbered(8, "learner").fast_forward()
    Friend(server.url, name="Gus").accept(Friend(server.url, table.token).invite()["invite"])

    home = table.another_tab().visit()
    for row, shown in [
        ("Go to the table", "Gus"),
        ("Match 7 against Learner", f"Hand {live['hand_number']}"),
        ("Today’s match", re.compile(r"Match \d{3}")),
        ("Today’s position", "Show me"),
        ("Drills", "Drill 1 of"),
        ("Next lesson", re.compile("outs", re.IGNORECASE)),
    ]:
        expect(heading(home)).to_have_text("Home")
        expect(notice(home, "friend")).to_have_count(0)
        home.way(row).first.click()
        expect(home.page.get_by_role("heading", name="Home")).to_have_count(0)
        expect(home.page.locator("main")).to_contain_text(shown)
        home.page.go_back()


def test_a_reload_keeps_a_finished_table_only_for_a_while(table):
    table.page.clock.install()
    table.open_numbered(8, "learner").fast_forward()
    table.reload().wait_for_phase("match_over")
    table.page.clock.fast_forward("02:00:00")
    table.page.reload()
    expect(heading(table)).to_have_text("Home")
    expect(table.page).to_have_url(f"{table.url}/")


def test_the_addresses_of_earlier_screens_lead_to_those_that_hold_them(table):
    for address, title in [("study", "Improve"), ("history?result=won", "My games"), ("weaknesses", "Progress")]:
        expect(heading(table.visit(f"/#/{address}"))).to_have_text(title)
