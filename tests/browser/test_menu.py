"""Menu, Restart, links, Rules and the demonstration."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stored import saved

pytestmark = pytest.mark.slow


def test_the_clock_runs_in_view_with_menu_open(table):
    table.open_numbered().button("Menu").click()
    clock = table.panel("menu").get_by_role("timer")
    expect(clock).not_to_have_text(clock.inner_text())


def test_restart_asks_first_and_declining_changes_nothing(table):
    dealt = table.open_numbered().cards()
    match = table.draw()
    cards = table.cards()
    table.page.keyboard.press("r")
    expect(table.button("Cancel")).to_be_focused()
    table.page.keyboard.press("Enter")
    assert (table.cards(), table.match()["id"], table.moves_sent) == (cards, match["id"], ["draw"])

    table.menu("Restart")
    assert table.answer_to(table.button("Restart").click)["id"] != match["id"]
    expect(table.page.locator("dialog")).to_have_count(0)
    assert table.cards() == dealt
    assert table.reload().cards() == dealt


def test_a_numbered_match_has_a_link_and_back_forward_and_reload_follow_it(new_table):
    table = new_table(permissions=["clipboard-read", "clipboard-write"])
    ranked = table.visit().start("Learner", "Ranked").cards()
    table.menu("Play")
    table.page.get_by_role("radio", name="Numbered").check()
    table.page.get_by_label("Match number").fill("1,234")
    numbered = table.start("Careful", "Numbered").cards()
    link = f"{table.url}/?match=1234&opponent=careful"
    expect(table.page).to_have_url(link)
    table.menu("Copy link")
    expect(table.panel("menu")).to_contain_text("Link copied")
    assert table.page.evaluate("navigator.clipboard.readText()") == link

    table.page.go_back()
    expect(table.panel("menu")).to_have_count(0)
    table.page.go_back()
    expect(table.page.locator(".mode")).to_have_text("Ranked")
    assert table.reload().cards() == ranked
    table.page.go_forward()
    expect(table.page.locator(".mode")).to_have_text("Match 1234")
    assert table.reload().cards() == numbered


def test_a_bad_number_or_link_is_explained(table):
    table.visit("/?match=seven")
    expect(table.page.locator("[data-notice]")).to_contain_text("from 1 to 999,999")
    table.watchdog.requests_may_fail = True
    table.visit("/?match=7&opponent=nobody")
    expect(table.page.locator("[data-notice]")).to_contain_text("opponent")
    table.page.get_by_role("radio", name="Numbered").check()
    table.page.get_by_label("Match number").fill("0")
    table.button("Play").click()
    expect(table.page.locator("[data-notice]")).to_contain_text("from 1 to 999,999")


def test_new_match_resumes_a_save_of_its_kind_or_starts_afresh(table):
    match = table.visit().start("Learner", "Practice").draw()
    table.menu("Play")
    expect(table.panel("new-match")).to_contain_text("You have this match saved")
    assert len(table.start("Learner", "Practice").cards()) == 11
    table.menu("Play")
    table.button("Start afresh").click()
    assert table.answer_to(table.button("Restart").click)["commitment"] != match["commitment"]


def test_the_demonstration_plays_pauses_steps_and_touches_no_save(table):
    table.page.clock.install()
    cards = table.open_numbered().cards()
    save = saved(table, "careful/7", lambda save: save["state"] == "synced")
    table.menu("Help", "Watch how to play")
    title = table.page.locator(".said")
    expect(title).to_have_text("The deal")
    table.page.clock.fast_forward(6000)
    table.button("Pause").click()
    table.page.clock.fast_forward(60_000)
    expect(title).to_have_text("Draw")

    titles = []
    while table.button("Next step").is_enabled():
        table.button("Next step").click()
        titles.append(title.inner_text())
    assert re.search("Meld.*Discard.*Knock.*Declare.*Layoff.*Score", " ".join(titles))
    table.button("Previous step").click()
    expect(table.panel("demo").locator(".sum")).to_be_visible()
    table.page.keyboard.press("Escape")

    expect(table.button("Menu")).to_be_visible()
    assert (table.wait_for_cards().cards(), table.moves_sent) == (cards, [])
    assert saved(table, "careful/7")["playedAt"] == save["playedAt"]


def test_erasing_asks_first_and_leaves_the_lobby(table):
    table.open_numbered().your_player()
    table.watchdog.requests_may_fail = True  # The feed is refused.
    table.button("Erase my matches and records").click()
    table.button("Erase").click()
    expect(table.button("Play")).to_be_visible()
    expect(table.page).to_have_url(f"{table.url}/")
