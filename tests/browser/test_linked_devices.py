"""Two browsers of one player, and a friend. Nothing is pressed on the browser that is watched."""

import pytest
from playwright.sync_api import expect

from tests.browser.stored import expect_cards, notice, play_turn
from tests.support.friends import Friend, play_until
from tests.support.stored import execute

pytestmark = pytest.mark.slow


@pytest.fixture
def linked(new_table):
    phone = new_table().open_numbered()
    return phone, new_table().link(phone.api("POST", "/players/me/link-codes")["code"])


def test_a_linked_device_offers_the_live_match_and_follows_it(linked):
    phone, tablet = linked
    tablet.visit().way("Match 7 against Careful").click()
    expect_cards(tablet, phone.draw()["cards"])

    phone.menu("Restart")
    restarted = phone.answer_to(phone.button("Restart").click)
    expect_cards(tablet, restarted["cards"])
    assert play_turn(tablet)["id"] == restarted["id"]

    tablet.visit("/#/games")
    expect(tablet.page.locator("[data-match]")).to_have_count(2)
    phone.open_numbered(8)
    expect(tablet.page.locator("[data-match]")).to_have_count(3)


def test_each_thing_that_needs_the_player_is_told_wherever_they_are(linked, server):
    phone, tablet = linked
    own, gus = Friend(server.url, phone.token), Friend(server.url, name="Gus")

    def is_told(words):
        expect(notice(tablet, "friend")).to_contain_text(words)

    phone.fast_forward(until=("hand_over",))
    tablet.visit(f"/#/replay{phone.match()['path']}/1").wait_for_cards()
    match = gus.accept(own.invite()["invite"]).json()
    is_told("Gus has joined")

    tablet.visit().menu("Help", "Rules")
    match = play_until(own, gus, match, ["hand_over"])
    is_told("the next waits for you")

    # Three days less a moment, so that it is the page that finds the claim open.
    soon = "UPDATE matches SET updated_at = updated_at - 259198000 WHERE id = :id"
    own.send(match, "next-hand")
    execute(server.database_url, soon, id=match["id"])
    gus.http.patch("/players/me", json={"name": "Gustav"})
    is_told("You may claim the win against Gustav")

    match = gus.send(gus.reload(match), "resign").json()
    is_told("Gustav resigned, so you win")
    notice(phone, "friend").get_by_role("button", name="Dismiss").click()
    expect(notice(tablet, "friend")).to_have_count(0)

    gus.send(match, "rematch")
    is_told("asks for a rematch")
    notice(tablet, "friend").get_by_role("button", name="Accept").click()
    tablet.wait_for_phase("waiting")
    assert tablet.page.url.endswith(gus.reload(match)["rematch_id"])


def test_a_message_of_no_connection_goes_when_the_server_is_back(table):
    table.watchdog.requests_may_fail = True
    table.visit().page.get_by_role("radio", name="Careful").wait_for()
    table.page.context.set_offline(True)
    table.button("Play").click()
    expect(notice(table, "warning")).to_contain_text("can't be reached")
    table.page.context.set_offline(False)
    expect(table.page.locator("[data-notice]")).to_have_count(0)
