"""Back, reload and links, on the screens beyond the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stored import notice


@pytest.mark.slow
def test_back_goes_up_one_step_from_a_panel_a_replay_and_try_again(table):
    table.review_a_careless_hand()
    for name in ("Replay", "Try it again"):
        table.button(name).click()
        table.button("Leave the replay").wait_for()
        table.page.keyboard.press("?")
        table.panel("rules").wait_for()
        table.page.go_back()
        expect(table.page.locator("dialog")).to_have_count(0)
        expect(table.page).to_have_url(re.compile("#/replay/"))
        table.page.go_back()
        expect(table.button(name)).to_be_focused()
    table.page.go_back()
    expect(table.button("Review")).to_be_visible()


@pytest.mark.slow
def test_a_replay_opens_from_its_address_with_another_match_at_the_table(table, new_table):
    dealt = table.review_a_careless_hand()["frames"][0]["you"]["cards"]
    table.button("Replay").click()
    table.button("Next move").wait_for()
    address = table.page.url.removeprefix(table.url)
    table.open_numbered(8).visit(address)
    expect(table.button("Show Learner’s cards")).to_be_visible()
    assert sorted(table.wait_for_cards().cards()) == sorted(dealt)
    table.button("Leave the replay").click()
    expect(table.way("Match 8 against Careful")).to_be_visible()

    stranger = new_table()
    stranger.watchdog.requests_may_fail = True
    expect(stranger.visit(address).page.locator("main")).to_contain_text("no such hand among your matches")


def test_a_link_works_with_capitals_or_a_full_stop_and_one_that_leads_nowhere_says_so(table):
    table.visit("/#/nowhere")
    expect(notice(table, "warning")).to_contain_text("leads to no part of the game")
    table.visit("/?Match=15&opponent=Careful.").wait_for_cards()
    expect(table.page).to_have_url(f"{table.url}/?match=15&opponent=careful")
