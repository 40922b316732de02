"""The kept page, where something else answers at its address or the server has moved on."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.engines import open_window
from tests.browser.offline import download, expect_offline_play
from tests.browser.stored import cached, notice, update
from tests.support.checkout import copy_checkout
from tests.support.nginx import LOGIN, behind_nginx
from tests.support.server import Server, wait_until

pytestmark = pytest.mark.slow


@contextmanager
def another_program(port, folder):
    folder.mkdir()
    (folder / "index.html").write_text("<h1>Another program</h1>")
    (folder / "manifest.webmanifest").write_text("Its own")
    with ThreadingHTTPServer(("127.0.0.1", port), partial(SimpleHTTPRequestHandler, directory=folder)) as other:
        threading.Thread(target=other.serve_forever).start()
        try:
            yield
        finally:
            other.shutdown()


def test_another_program_on_the_port_is_shown_and_the_game_comes_back_after_it(new_table, tmp_path):
    with Server(f"sqlite:///{tmp_path}/game.sqlite3") as server:
        table = cached(new_table(url=server.url, service_workers="allow").open_numbered())
        table.watchdog.requests_may_fail = True
        cards = table.cards()
    with another_program(server.port, tmp_path / "site"):
        for _ in range(2):
            expect(table.visit().page.get_by_role("heading")).to_have_text("Another program")
        assert table.page.evaluate("async () => (await fetch('manifest.webmanifest')).text()") == "Its own"
    assert table.open_numbered().cards() == cards


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_another_program_on_the_port_is_shown_in_the_other_engines(engine, tmp_path):
    server = Server(f"sqlite:///{tmp_path}/game.sqlite3")
    with open_window(engine, server.url, tmp_path) as window:
        with server:
            window.visit("/")
            wait_until(lambda: window.run("return Boolean(navigator.serviceWorker.controller)"), "the service worker")
        with another_program(server.port, tmp_path / "site"):
            window.driver.refresh()
            window.until(lambda: window.find("h1").text == "Another program", "the other program")


def test_an_expired_sign_in_shows_the_sign_in_page_and_a_cdns_script_spoils_nothing(new_table, server):
    gateway = """
        if (-f {folder}/signed-out) { return 302 /gin/sign-in; }
        if (-f {folder}/down) { return 502; }
        proxy_set_header Accept-Encoding "";
        sub_filter </body> '<script src="beacon.js"></script></body>';
    } location = /gin/sign-in { default_type text/html; return 200 '<h1>Sign in</h1>';
    } location = /gin/beacon.js { default_type text/javascript; return 200 '';
    """
    with behind_nginx(server, gateway, asks_password=False) as nginx:
        table = cached(new_table(url=nginx.url, service_workers="allow").visit())
        table.watchdog.requests_may_fail = True
        (nginx.folder / "down").touch()
        expect(table.visit().button("Play")).to_be_visible()
        expect(table.page.locator('script[src="beacon.js"]')).to_be_attached()

        (nginx.folder / "down").rename(nginx.folder / "signed-out")
        table.button("Play").click()
        notice(table, "sign_in").get_by_role("button", name="Sign in").click()
        expect(table.page.get_by_role("heading")).to_have_text("Sign in")
        (nginx.folder / "signed-out").unlink()
        expect(table.visit().button("Play")).to_be_visible()


def test_a_changed_password_is_asked_for_by_the_browser(new_table, server):
    with behind_nginx(server) as nginx:
        table = cached(new_table(url=nginx.url, service_workers="allow", http_credentials=LOGIN).visit())
        table.watchdog.requests_may_fail = True
        nginx.set_password("another")
        refusal = table.page.reload()
        assert (refusal.status, refusal.from_service_worker) == (401, False)


def test_a_download_on_a_page_one_release_old_offers_update(new_table, tmp_path):
    package, page = copy_checkout(tmp_path)
    with Server(f"sqlite:///{tmp_path}/game.sqlite3", cwd=package) as server:
        table = cached(new_table(url=server.url, service_workers="allow").open_numbered())
        table.watchdog.requests_may_fail = True
        next(page.glob("python/*/pyodide.mjs")).unlink()
        (page / "sw.js").write_text((page / "sw.js").read_text() + "// The next release.")
        download(table, "outdated").page.keyboard.press("Escape")
        expect(notice(table, "offline_outdated")).to_contain_text("newer version")
        expect_offline_play(update(table, "offline_outdated"), "absent")
        assert table.page.evaluate("async () => (await navigator.serviceWorker.ready).waiting") is None
