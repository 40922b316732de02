import json

import pytest
from playwright.sync_api import expect

from tests.benchmarks.page import first_visit_bytes
from tests.browser.policy import KNOCK_AT_ONCE
from tests.browser.stored import cached, expect_cards, notice, play_turn, saved
from tests.support.server import Server

PLAIN_HTTP_HOST = "gin-rummy.test"
"""Chromium is launched with this name mapped to loopback. Unlike localhost, it is no secure context."""


def set_offline(table, offline):
    table.watchdog.requests_may_fail = True
    table.page.context.set_offline(offline)


def expect_one_draw(table, before):
    table.wait_for_phase("discard")
    expect(notice(table, "move_waiting")).to_have_count(0)
    match = table.match()
    assert (match["version"], match["stock_count"]) == (before["version"] + 1, before["stock_count"] - 1)
    expect_cards(table, match["cards"])


@pytest.mark.slow
def test_offline_a_reload_shows_the_same_table_and_a_move_waits(new_table):
    table = new_table(service_workers="allow").open_numbered()
    before = play_turn(table)
    table.button("Sort").click()
    arranged = table.cards()

    set_offline(cached(table), True)
    assert table.reload().cards() == arranged
    expect(notice(table, "offline")).to_be_visible()
    table.pile("stock").click()
    expect(notice(table, "move_waiting")).to_be_visible()
    table.reload()
    expect(notice(table, "move_waiting")).to_be_visible()

    set_offline(table, False)
    expect_one_draw(table, before)


@pytest.mark.slow
def test_a_move_whose_reply_was_lost_is_played_once(table):
    def lose_reply(route):
        route.fetch()
        route.abort()

    table.watchdog.requests_may_fail = True
    before = play_turn(table.open_numbered())
    table.page.route("**/draw", lose_reply)
    table.page.route("**/feed?*", lambda route: route.abort())
    table.pile("stock").click()
    expect(notice(table, "move_waiting")).to_be_visible()
    assert table.match()["version"] == before["version"] + 1

    table.reload()
    expect(notice(table, "move_waiting")).to_be_visible()
    table.page.unroute_all(behavior="wait")
    expect_one_draw(table, before)


@pytest.mark.slow
def test_offline_the_review_saves_records_rules_and_demonstration_open(new_table):
    table = new_table(service_workers="allow").open_numbered(KNOCK_AT_ONCE)
    table.draw("upcard")
    table.knock("5C")
    expect(table.panel("review")).to_contain_text("28")

    set_offline(cached(table), True)
    table.visit().wait_for_cards()
    table.button("Review").click()
    expect(table.panel("review")).to_contain_text("28")
    expect(table.panel("review")).to_contain_text("The coach needs a connection")
    table.reload().menu("Help", "Rules")
    expect(table.panel("rules")).to_contain_text("deadwood")
    table.reload().menu("My games")
    table.page.get_by_role("button", name=f"Match {KNOCK_AT_ONCE}").click()
    expect(table.page.locator(".score-sheet")).to_contain_text("28")
    table.visit().menu("Help", "Watch how to play")
    expect(table.button("Pause")).to_be_visible()
    expect(table.progress("records")).to_contain_text("Top 10: Fewest hands")
    expect(table.progress("statistics")).to_contain_text("needs a connection")


@pytest.mark.slow
def test_the_app_is_installable(new_table):
    table = cached(new_table(service_workers="allow").visit())
    devtools = table.page.context.new_cdp_session(table.page)
    obstacles = {error["errorId"] for error in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    # A test's profile is a private one.
    assert obstacles <= {"in-incognito"}
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = json.loads(manifest["data"])["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    assert all(table.page.request.get(f"{table.url}/{icon['src']}").ok for icon in icons)


@pytest.mark.slow
def test_a_first_visit_reaches_its_first_move_on_at_most_75_kb(browser, server):
    assert first_visit_bytes(browser, server, service_workers="block") <= 75_000


@pytest.mark.slow
def test_a_practice_save_plays_on_against_an_empty_database_and_a_ranked_one_says_why_not(new_table, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'old.sqlite3'}") as server:
        table = new_table(url=server.url, service_workers="allow").visit().start(mode="Ranked")
        table.watchdog.requests_may_fail = True
        table.menu("Play")
        table.start(mode="Practice")
        drawn = table.draw()

        cached(table)
        server.stop()
        table.reload().card(drawn["moves"][-1]["card"]).click()
        table.button("Discard").click()
        expect(notice(table, "move_waiting")).to_be_visible()
        server.database_url = f"sqlite:///{tmp_path / 'empty.sqlite3'}"
        server.start()

        expect(notice(table, "others_lost")).to_be_attached()
        expect_cards(table, set(drawn["cards"]) - {drawn["moves"][-1]["card"]})
        saved(table, "careful/practice", lambda save: save["match"]["version"] == 3)
        match = table.match()
        assert (match["version"], match["id"]) == (3, drawn["id"])

        table.reload().menu("My games")
        expect(table.page.get_by_role("button", name="Ranked")).to_contain_text("Only on this device")
        table.visit().menu("Play")
        table.start(mode="Ranked")
        assert table.draw()["mode"] == "ranked"


def test_plain_http_has_play_saves_and_the_outbox(new_table, server):
    table = new_table(url=server.url.replace("127.0.0.1", PLAIN_HTTP_HOST), service_workers="allow").open_numbered()
    missing = "() => [navigator.serviceWorker, navigator.locks, crypto.subtle, crypto.randomUUID].map(Boolean)"
    assert table.page.evaluate(missing) == [False] * 4
    before = play_turn(table)
    expect_cards(table.reload(), before["cards"])

    set_offline(table, True)
    table.pile("stock").click()
    expect(notice(table, "move_waiting")).to_be_visible()
    set_offline(table, False)
    table.wait_for_phase("discard")
    table.url = server.url  # Only Chromium knows the made-up name.
    expect_one_draw(table, before)

    table.menu("Settings")
    expect(table.panel("settings")).to_contain_text("HTTPS")
