"""A browser that holds one release's service worker and saves, when the server moves on to another."""

import hashlib
import re
import shutil
import subprocess
from base64 import b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.stored import cached, expect_cards, look_for_update, notice, update
from tests.support.checkout import copy_checkout
from tests.support.server import Server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
RELEASE_1 = "fc3ef9e"


def test_release_1_gives_way_to_this_page_with_its_match_intact(new_table, tmp_path):
    archive = tmp_path / "release.tar"
    subprocess.run(["git", "archive", "--output", archive, RELEASE_1, "backend", "frontend"], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, tmp_path)

    # Python prefers a package in its working folder to the installed one.
    with Server(f"sqlite:///{tmp_path / 'game.sqlite3'}", cwd=tmp_path / "backend") as server:
        table = cached(new_table(url=server.url, service_workers="allow").open_numbered(7, "master"))
        table.watchdog.requests_may_fail = True
        expect(table.page.locator('script[src="/js/main.js"]')).to_be_attached()
        drawn = table.draw()

        server.stop()
        shutil.rmtree(tmp_path / "backend/gin_rummy")
        server.start()
        look_for_update(table.reload())
        # The old page plays on beside a tab of the new one, which has by then moved the saves.
        new_tab = table.another_tab().visit()
        expect_cards(new_tab, drawn["cards"])
        thrown = table.discard(drawn["moves"][-1]["card"])
        expect_cards(new_tab, thrown["cards"])
        new_tab.page.close()

        update(table)
        expect(table.page.locator('script[src^="/assets/"]')).to_be_attached()
        expect_cards(table, thrown["cards"])
        answered = table.draw()
        assert (answered["id"], answered["version"], answered["imported"]) == (drawn["id"], 4, False)
        assert not [name for name in table.page.evaluate("() => caches.keys()") if name.startswith("gin-rummy-")]
    expect_cards(table.reload(), answered["cards"])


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
