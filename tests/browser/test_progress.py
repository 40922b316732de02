"""The Progress page: where it opens, where it leads, and what it keeps for when there is no connection."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_on_a_phone_each_part_is_one_press_or_one_address_away(table):
    page = table.page
    page.set_viewport_size({"width": 320, "height": 568})
    table.open_numbered(7, "learner").blunder_into_drills(1)
    worst = table.api("GET", "/players/me/weaknesses")["kinds"][0]["kind"]

    expect(table.progress("statistics").get_by_text("Hands won", exact=True)).to_be_in_viewport()
    expect(table.progress("records").get_by_text("Your fastest win")).to_be_in_viewport()
    table.button("Weaknesses").click()
    expect(page.get_by_role("heading", name="Weaknesses")).to_be_focused()
    expect(page.locator(f"[data-kind={worst}]")).to_be_in_viewport()
    table.button("Practise these").click()
    expect(page).to_have_url(re.compile(rf"#/drills\?kind={worst}$"))


def test_with_no_connection_the_top_tens_are_those_last_seen(table):
    records = table.progress("records")
    expect(records.locator(".boards")).to_contain_text("Top 10")
    expect(records.get_by_text("…")).to_have_count(0)
    seen = records.locator(".boards").inner_text()
    table.watchdog.requests_may_fail = True
    table.page.route("**/api/**", lambda route: route.abort())
    table.page.reload()
    expect(records).to_contain_text("as last seen")
    expect(records.locator(".boards")).to_have_text(seen, use_inner_text=True)
