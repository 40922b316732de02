"""The Progress page: where it opens, where it leads, and what it keeps for when there is no connection."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_screen import axe_faults, layout_faults
from tests.browser.tour import SIZES
from tests.support.client import Player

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


def test_the_level_appears_as_the_coach_goes_over_the_hands(table):
    player = Player(table.url, table.open_numbered().token)
    for opponent in ("learner", "careful"):
        player.finish(player.start(opponent, number=3))
    shown = table.progress("level")
    expect(shown).to_contain_text("provisional", timeout=60_000)
    expect(table.page.get_by_role("progressbar")).to_have_count(0, timeout=60_000)
    level = player.get("/players/me/level")
    expect(shown).to_contain_text(f"{level['band']} (provisional)")
    expect(shown).to_contain_text(f"your last {level['hands']} hands")
    expect(shown).to_contain_text(f"{level['even_match'].title()} would give you the most even match")
    assert int(shown.locator("strong").inner_text().strip("%")) == pytest.approx(100 * level["chance"], abs=0.51)
    assert layout_faults(table, SIZES) + axe_faults(table) == []
