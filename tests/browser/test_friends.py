"""Two people at two browsers. What needs no browser is in tests/frontend/friend.test.js."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.friends import ByKeyboard, ByTouch, deal_a_short_match, match_id_of
from tests.browser.gestures import PHONE
from tests.support import friends as api
from tests.support.server import Server
from tests.support.stored import execute, pass_time

pytestmark = pytest.mark.slow

DAY = 86_400_000
MARKUP = "<img src=x>K♦"
CATCH_SHARING = "navigator.share = async (shared) => { window.shared = shared; }"


def invite(host, name):
    host.page.add_init_script(CATCH_SHARING)
    host.table.visit()
    host.choose("Friends")
    host.page.get_by_label("Your name").fill(name)
    host.choose("Invite a friend")
    host.choose("Share")
    return host.page.evaluate("shared")


def a_turn_with_a_reload(player, other):
    other.table.reload()
    player.move()
    player.settle("discard")
    player.table.reload()
    player.move()


def a_turn_with_no_connection(player, other):
    match = player.match()
    for friend in (player, other):
        friend.page.context.set_offline(True)
    player.move(match)
    expect(player.waiting_move).to_be_visible()
    for friend in (player, other):
        friend.page.context.set_offline(False)
    player.settle("discard")
    player.move()


def a_turn_while_the_other_sleeps(player, other):
    other.sleep()
    player.play_turn()
    other.sleep(False)


def test_a_whole_match_from_the_link_to_the_rematch_whatever_befalls_it(new_table, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'game.sqlite3'}") as server:
        host, guest = ByKeyboard(new_table(url=server.url)), ByTouch(new_table(url=server.url, **PHONE))
        link = invite(host, "Hana")["url"]
        first_id = match_id_of(host.table)
        deal_a_short_match(server, first_id)
        guest.page.goto(link)
        expect(guest.page.get_by_role("heading", name="Hana invites you")).to_be_visible()
        guest.page.get_by_label("Your name").fill("Gus")
        guest.choose("Join")
        expect(host.heard).to_contain_text("Gus has joined.")
        expect(guest.table.button("Hana is here")).to_be_visible()

        def a_turn_with_the_server_killed(player, _other):
            match = player.match()
            server.kill()
            player.move(match)
            expect(player.waiting_move).to_be_visible()
            server.start()
            player.settle("discard")
            player.move()

        # The seats take turns, so each of a pair befalls one of them.
        mishaps = [a_turn_with_a_reload, a_turn_with_no_connection, *[a_turn_while_the_other_sleeps] * 2]
        mishaps += [a_turn_with_a_reload, a_turn_with_the_server_killed, a_turn_with_no_connection]
        turns = 0
        while (match := host.match())["phase"] != "match_over":
            if match["phase"] == "hand_over":
                for friend in (guest, host):
                    friend.page.locator(".lesson .lead").wait_for()
                    friend.choose("Ready")
                    assert friend is host or host.table.panel("review").is_visible()
                expect(guest.page.locator(".corner")).to_contain_text(f"Hand {match['hand_number'] + 1}")
                continue
            player, other, name = (host, guest, "Hana") if match["turn"] == "you" else (guest, host, "Gus")
            player.table.wait_for_phase("draw")
            mishaps.pop(0)(player, other) if mishaps else player.play_turn()
            player.settle("waiting|_over")
            expect(other.heard).to_contain_text(re.compile(f"{name} .*(discarded|knocked, discarding) \\w+ of "))
            turns += 1
        assert mishaps == []
        hands = host.table.api("GET", f"/friend-matches/{first_id}/transcript")["hands"]
        assert sum(map(len, hands)) == 2 * turns

        lost = []
        for friend in (host, guest):
            friend.choose("See the result")
            expect(friend.page.locator(".side-by-side")).to_contain_text(re.compile("played (better|equally)"))
            lost.append(friend.page.get_by_role("row", name="Points lost").get_by_role("cell").all_inner_texts())
            friend.choose("Check the deal")
            expect(friend.page.get_by_text("No card was moved")).to_be_visible()
            friend.choose("Close")
        assert lost[0] == lost[1][::-1]
        host.choose("Rematch")
        expect(guest.table.panel("result")).to_contain_text("Hana asks for a rematch.")
        guest.choose("Rematch")
        guest.table.wait_for_phase("draw")
        host.table.wait_for_phase("waiting")
        assert match_id_of(host.table) == match_id_of(guest.table) != first_id
        assert link.rpartition("/")[2] not in server.log


def test_weeks_later_one_press_each_plays_again_on_any_device_and_under_any_name(new_table, tmp_path):
    def device_of(friend, route):
        code = friend.table.api("POST", f"/players/me/{route}")["code"]
        return ByKeyboard(new_table(url=server.url).link(code))

    def play_again(asker, other, name, tallies):
        pass_time(server.database_url, 21 * DAY)
        asker.table.visit("/#/friend")
        asker.choose(f"Play: {name}")
        expect(asker.page.get_by_role("heading", name=f"You have asked {name} for a match")).to_be_visible()
        other.table.visit().way("Accept").press("Enter")
        asker.table.wait_for_phase("draw")
        other.table.wait_for_phase("waiting")
        other.table.menu("Resign")
        other.choose("Resign")
        for friend, tally in zip((asker, other), tallies, strict=True):
            expect(friend.table.panel("result")).to_contain_text(tally)

    with Server(f"sqlite:///{tmp_path / 'game.sqlite3'}") as server:
        hana, gus = ByKeyboard(new_table(url=server.url)), ByKeyboard(new_table(url=server.url))
        gus.page.goto(invite(hana, "Hana")["url"])
        gus.page.get_by_label("Your name").fill("Gus")
        gus.choose("Join")
        hana.table.wait_for_phase("draw")
        hana.play_turn()
        gus.play_turn()
        gus.table.menu("Resign")
        gus.choose("Resign")
        expect(hana.table.panel("result")).to_contain_text("You lead 1–0")

        play_again(gus, hana, "Hana", ["Level at 1–1"] * 2)
        tablet, recovered = device_of(hana, "link-codes"), device_of(gus, "recovery-code")
        recovered.table.api("PATCH", "/players/me", {"name": "Gustav"})
        play_again(tablet, recovered, "Gustav", ["You lead 2–1", "You trail 1–2"])
        expect(gus.table.visit("/#/friend").page.locator("[data-friend]")).to_contain_text("You trail 1–2")


def test_a_name_stays_text_and_the_friends_cards_stay_out_of_the_document(new_table, server):
    host, guest = ByKeyboard(new_table()), api.Friend(server.url, name=MARKUP)
    shared = invite(host, MARKUP)
    assert shared["text"].replace("\u2060", "").startswith(f"{MARKUP} invites you")
    host.choose("Play the computer")
    host.table.start("Learner", "Practice")
    host.hide()
    theirs = guest.accept(shared["url"].rpartition("/")[2]).json()
    expect(host.page).to_have_title(re.compile("^Your turn against <img src=x>K"))
    host.hide(False)
    host.choose("Go to the table")
    expect(host.page.locator(".scoreboard")).to_contain_text("<img src=x>K")
    # Not the sound move, which on some deals is a knock.
    host.table.make({"action": "draw", "source": "stock"})
    host.settle("discard")
    host.table.make({"action": "discard", "card": host.table.cards()[0]})
    host.settle("waiting")
    guest.send(guest.reload(theirs), "draw", {"source": "stock"})
    expect(host.page.locator(".said")).to_contain_text("drew from the stock")
    assert host.page.locator("img, .line .chip").count() == 0
    document = host.page.content()
    assert [card for card in guest.reload(theirs)["cards"] if f'"{card}"' in document] == []
    assert all(f'"{card}"' in document for card in host.match()["cards"])

    guest.send(guest.reload(theirs), "resign")
    expect(host.table.panel("result")).to_contain_text("resigned, so you win.")


def test_a_link_opened_in_a_second_browser_explains_itself_and_brings_the_seat_over(new_table, server):
    host = api.Friend(server.url, name="Hana")
    match = host.invite()
    in_chat_app, in_browser = ByKeyboard(new_table()), ByKeyboard(new_table())
    in_chat_app.table.visit(f"/#/friend/join/{match['invite']}")
    in_chat_app.choose("Join")
    cards = in_chat_app.table.wait_for_cards().cards()

    in_browser.table.visit(f"/#/friend/join/{match['invite']}")
    expect(in_browser.page.get_by_text("a chat app opens links in its own browser")).to_be_visible()
    code = in_chat_app.table.api("POST", "/players/me/link-codes")["code"]
    in_browser.page.get_by_role("textbox", name="code").fill(code)
    in_browser.choose("Link a device")
    in_browser.choose("Yes, link")
    assert in_browser.table.wait_for_cards().cards() == cards

    execute(server.database_url, "UPDATE matches SET updated_at = 0 WHERE id = :id", id=match["id"])
    in_browser.table.reload()
    in_browser.choose("Claim the win")
    expect(in_browser.table.panel("result")).to_contain_text("You claimed the win")
