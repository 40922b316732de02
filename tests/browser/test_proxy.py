"""The whole game behind Debian's nginx, under a path and with a Basic password, as docs/hosting.md sets it up."""

import pytest
from playwright.sync_api import expect

from tests.browser.friends import ByKeyboard, deal_a_short_match, match_id_of
from tests.browser.offline import download
from tests.browser.policy import KNOCK_AT_ONCE
from tests.browser.stored import cached
from tests.support.nginx import LOGIN, behind_nginx
from tests.support.server import Server, wait_until

pytestmark = pytest.mark.slow

_NOTE_NOTICES = """() => {
  window.shown = new Set();
  const note = () => document.querySelectorAll("[data-notice]").forEach((each) => shown.add(each.dataset.notice));
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def proxy(server):
    """It also cuts the long poll after 10 s."""
    feed = "/api/v1/players/me/feed"
    impatient = f"location = /gin{feed} {{ proxy_pass {server.url}{feed}; proxy_read_timeout 10s; }}"
    with behind_nginx(server, impatient) as nginx:
        yield nginx


@pytest.fixture
def visitor(new_table, proxy):
    """The watchdog fails a test whose page asks for anything outside the proxy's path."""
    return lambda **options: new_table(url=proxy.url, http_credentials=LOGIN, **options)


def test_a_match_against_the_computer(visitor, proxy):
    table = visitor().open_numbered(KNOCK_AT_ONCE)
    table.watchdog.requests_may_fail = True
    table.draw("upcard")
    table.knock("5C")
    table.unfold_review()
    assert table.fast_forward()["winner"]
    table.visit("/#/games")
    expect(table.page.locator("main")).to_contain_text(str(KNOCK_AT_ONCE))
    assert table.page.url == f"{proxy.url}/#/games"


def test_a_match_with_a_friend_by_a_link_whose_hash_was_escaped(visitor, proxy, server):
    host, guest = ByKeyboard(visitor()), ByKeyboard(visitor())
    log = proxy.folder / "access"
    cuts = log.read_text().count(" 504 ")
    host.table.visit().page.evaluate(_NOTE_NOTICES)
    host.choose("Friends")
    host.page.get_by_label("Your name").fill("Hana")
    host.choose("Invite a friend")
    deal_a_short_match(server, match_id_of(host.table))
    link = host.page.locator("#invite-link").input_value()
    assert link.startswith(f"{proxy.url}/#/friend/join/")
    guest.page.goto(link.replace("#", "%23"))
    guest.page.get_by_label("Your name").fill("Gus")
    guest.choose("Join")
    guest.table.wait_for_cards()

    wait_until(lambda: log.read_text().count(" 504 ") >= cuts + 2, "both friends' long polls to be cut")
    while (match := host.match())["phase"] != "match_over":
        if match["phase"] == "hand_over":
            for friend in (host, guest):
                friend.page.locator(".lesson .lead").wait_for()
                friend.choose("Ready")
            expect(guest.page.locator(".corner")).to_contain_text(f"Hand {match['hand_number'] + 1}")
        else:
            player = host if match["turn"] == "you" else guest
            player.table.wait_for_phase("draw")
            player.play_turn()
    assert "offline" not in host.page.evaluate("[...shown]")
    logged = [line for line in log.read_text().splitlines() if "/api/" in line]
    secrets = (link.rpartition("/")[2], host.table.token)
    assert logged
    assert not [line for line in logged if any(secret in line for secret in secrets)]


def test_the_offline_download(new_table, tmp_path):
    with Server(f"sqlite:///{tmp_path}/game.sqlite3") as server, behind_nginx(server) as proxy:
        table = new_table(url=proxy.url, http_credentials=LOGIN, service_workers="allow")
        table.watchdog.requests_may_fail = True
        download(cached(table.open_numbered(1)))
    table.open_numbered(KNOCK_AT_ONCE, "master")
    table.make({"action": "draw", "source": "upcard"})
    table.wait_for_phase("discard")
    table.make({"action": "knock", "card": "5C"})
    expect(table.panel("review")).to_contain_text("28")


def test_the_apis_docs_try_the_routes_under_the_path(visitor, proxy):
    page = visitor().visit("/docs#/server/check_health").page
    with page.expect_response(f"{proxy.url}/healthz") as reply:
        page.get_by_role("button", name="Execute").click()
    assert reply.value.ok
