"""The result, records and Check the deal."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import FINISHED
from tests.support.server import Server

NAME = "<img src=x onerror=1>"


@pytest.fixture
def empty_server(tmp_path):
    """So that any win enters the Top 10."""
    with Server(f"sqlite:///{tmp_path / 'game.sqlite3'}") as server:
        yield server


@pytest.mark.slow
def test_a_top_ten_win_asks_for_a_name_which_is_shown_as_text(empty_server, new_table):
    table = new_table(url=empty_server.url, size=(740, 340), database_url=empty_server.database_url)
    match = table.visit().win_a_ranked_match()
    table.button("See the result").click()
    result = table.panel("result")
    expect(result.get_by_role("textbox")).to_be_in_viewport(ratio=1)
    expect(result).to_contain_text(re.compile(f"{len(match['hands'])} hands? in [0-9]+:[0-9]{{2}}"))
    expect(result.locator(".honour small")).to_have_text(["Personal best · No. 1 in the Top 10"] * 2)

    table.button("No thanks").click()
    expect(result.get_by_role("textbox")).to_have_count(0)
    assert table.api("GET", "/players/me")["name"] is None

    table.button("Close").click()
    table.button("Result").click()
    result.get_by_role("textbox").fill("x" * 41)
    table.button("Save name").click()
    expect(result).to_contain_text("A name can have up to 40 characters.")
    result.get_by_role("textbox").fill(NAME)
    table.button("Save name").click()
    expect(result).to_contain_text(f"now show you as {NAME}")
    table.button("Close").click()
    records = table.progress("records")
    expect(records.get_by_role("cell", name=NAME)).to_have_count(2)
    expect(records.locator("tr[aria-current=true]")).to_contain_text([f"{NAME} You"] * 2)
    expect(records).to_contain_text(f"{len(match['hands'])} Your fewest hands")
    expect(table.page.locator("img")).to_have_count(0)
    records.get_by_role("radio", name="Master").check()
    expect(records.get_by_text("No one yet")).to_have_count(2)


@pytest.mark.slow
def test_check_the_deal_agrees_with_an_honest_server(table):
    match = table.open_numbered(92, "learner").fast_forward(until=FINISHED)
    # The page vouches only for the hands that it saw in play, so it deals each one itself.
    while not match["winner"]:
        table.button("Next hand").click()
        table.wait_for_phase("draw")
        match = table.fast_forward(until=FINISHED)
    table.button("See the result").click()
    expect(table.page.get_by_label("Your result")).to_have_value(re.compile(r"points lost a hand\. http.*match=92"))
    expect(table.page.get_by_label("Your name")).to_have_count(0)
    table.button("Check the deal").click()
    check = table.panel("check-deal")
    expect(check).to_contain_text("No card was moved")
    expect(check.get_by_text(match["commitment"])).to_have_count(2)
    expect(check.locator("summary")).to_have_text([f"Hand {hand['number']} agrees" for hand in match["hands"]])


@pytest.mark.slow
def test_check_the_deal_catches_a_moved_card(table):
    def swap_a_card(route):
        review = route.fetch().json()
        deal = review["deal"]
        deal["upcard"], deal["opponent"][0] = deal["opponent"][0], deal["upcard"]
        route.fulfill(json=review)

    table.page.route("**/hands/1/review", swap_a_card)
    table.open_numbered(92, "learner").fast_forward()
    table.button("See the result").click()
    table.button("Check the deal").click()
    expect(table.panel("check-deal")).to_contain_text("This match does not agree with its seal.")
    expect(table.panel("check-deal")).to_contain_text("Hand 1 does not agree")


@pytest.mark.slow
def test_check_the_deal_says_that_it_needs_https(new_table, server):
    table = new_table(url=server.url.replace("127.0.0.1", "gin-rummy.test"))
    table.open_numbered(92, "learner").url = server.url  # Only the browser knows the other name.
    table.fast_forward()
    table.button("See the result").click()
    table.button("Check the deal").click()
    expect(table.panel("check-deal")).to_contain_text("needs HTTPS")
