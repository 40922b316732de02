"""A browser that holds one release's service worker and saves, when the server moves on to another."""

import hashlib
import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.stored import cached, expect_cards, look_for_update, notice, update
from tests.support.checkout import copy_checkout
from tests.support.server import Server

pytestmark = pytest.mark.slow


def test_a_new_release_waits_until_it_is_whole_and_wanted_and_then_serves_every_tab(new_table, tmp_path):
    package, static = copy_checkout(tmp_path)
    page, worker = static / "index.html", static / "sw.js"

    def publish(release):
        def digest():
            return b64encode(hashlib.sha256(page.read_bytes()).digest()).decode()

        before = digest()
        page.write_text(re.sub("<html( data-release=.)?", f"<html data-release={release}", page.read_text()))
        worker.write_text(worker.read_text().replace(before, digest()))

    def expect_release(tab, release):
        expect(tab.page.locator("html")).to_have_attribute("data-release", release)

    publish("1")
    with Server(f"sqlite:///{tmp_path / 'game.sqlite3'}", cwd=package) as server:
        table = cached(new_table(url=server.url, service_workers="allow").open_numbered())
        cards = table.draw()["cards"]
        other = table.another_tab().visit().wait_for_cards()

        publish("2")
        look_for_update(table)
        expect(notice(other, "update_ready")).to_be_visible()
        expect_release(other.reload(), "1")
        expect_release(update(table), "2")
        expect_release(other, "2")
        assert not other.page.goto(f"{server.url}/healthz").from_service_worker
        table.watchdog.requests_may_fail = True
    expect_cards(table.reload(), cards)
    expect_release(table, "2")
