"""Whole matches under Pyodide, with the server's process really stopped."""

import io
import json
import shutil
import signal
import zipfile
from base64 import b64decode
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import UNPAINTED, find_chromium
from tests.browser.engines import open_window
from tests.browser.gestures import UNHURRIED
from tests.browser.offline import download, expect_offline_play, idle_move, play_here
from tests.browser.policy import KNOCK_AT_ONCE
from tests.browser.stored import (
    cached,
    expect_cards,
    limit_storage,
    look_for_update,
    notice,
    saved,
    stored_text,
    update,
)
from tests.browser.table import Table
from tests.browser.watchdog import Watchdog
from tests.support.checkout import copy_checkout
from tests.support.server import Server, wait_until

pytestmark = pytest.mark.slow

FAILED_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (installing && installing.state !== "redundant") await new Promise((resolve) => setTimeout(resolve, 50));
}"""
KEPT_BYTECODE = """async () => {
  const cache = await caches.open("python-runtime");
  const kept = (await cache.keys()).find(({ url }) => url.endsWith("/packages.zip"));
  const reader = new FileReader();
  reader.readAsDataURL(await (await cache.match(kept)).blob());
  return new Promise((resolve) => { reader.onload = () => resolve(reader.result.split(",")[1]); });
}"""


class Device:
    """A browser with a profile on disk, and the server that it knows."""

    def __init__(self, playwright, folder, server):
        self.playwright, self.folder, self.server = playwright, folder, server

    @contextmanager
    def browser(self):
        options = {"executable_path": find_chromium(self.playwright), "args": UNPAINTED, "reduced_motion": "reduce"}
        with self.playwright.chromium.launch_persistent_context(self.folder / "profile", **options) as context:
            context.add_init_script(UNHURRIED)
            watchdog = Watchdog(context, self.server.url)
            watchdog.requests_may_fail = True
            yield Table(context.pages[0], self.server.url, watchdog).preset(speed="fast")
            assert watchdog.faults == []


@pytest.fixture(scope="module")
def downloaded(playwright, tmp_path_factory):
    """The server has a copy of the package, so that a test can publish a new release."""
    folder = tmp_path_factory.mktemp("offline")
    package, _ = copy_checkout(folder)
    with Server(f"sqlite:///{folder}/game.sqlite3", cwd=package) as server:
        device = Device(playwright, folder, server)
        with device.browser() as table:
            download(table.open_numbered(1))
        shutil.copytree(folder / "profile", folder / "downloaded", symlinks=True)
        yield device


@pytest.fixture
def device(downloaded):
    """As it was just after the download, with the server running."""
    shutil.rmtree(downloaded.folder / "profile")
    shutil.copytree(downloaded.folder / "downloaded", downloaded.folder / "profile", symlinks=True)
    if downloaded.server.process.poll() is not None:
        downloaded.server.start()
    return downloaded


def gone_up(table, slot):
    """The server's matches with that slot's opponent and mode, once the device has sent all that it has."""
    table.page.evaluate("dispatchEvent(new Event('online'))")
    match = saved(table, slot, lambda save: save["state"] != "ahead")["match"]
    return [item for item in table.api("GET", "/matches")["items"] if item["commitment"] == match["commitment"]]


def test_a_match_against_master_is_dealt_and_played_out_across_a_reload_and_a_restart(device):
    slot = "master/17"
    device.server.stop()
    with device.browser() as table:
        table.visit().wait_for_cards().menu("Play")
        table.start("Master", "Practice")
        expect(notice(table, "on_device")).to_be_visible()
        # What follows needs a known deal: of a random one, a first hand's gin may win the whole match.
        drawn = idle_move(table.open_numbered(17, "master"), slot)
        table.button("Coach").click()
        table.button("Hint").click()
        table.button("To the table").click()
        assert idle_move(table, slot)["assisted"]
        table.button("Coach").click()
        assert play_here(table, slot, table.button("Undo").click)["cards"] == drawn["cards"]
        expect_cards(table.reload(), drawn["cards"])
        while idle_move(table, slot)["phase"] != "hand_over":
            pass
        table.unfold_review()
        table.button("Replay").click()
        table.look_closer("Their hand").locator(".beliefs").wait_for()
        table.button("Play on from here").click()
        table.make({"action": "draw", "source": "upcard"})
        table.wait_for_phase("discard")
        table.button("Leave").click()
        table.button("Leave the replay").click()
        table.panel("review").wait_for()
        left = idle_move(table, slot)

    with device.browser() as table:
        expect_cards(table.visit(), left["cards"])
        while (match := idle_move(table, slot))["phase"] != "match_over":
            pass
        assert match["score"]["opponent"] >= 100

        device.server.start()
        assert [(item["id"], item["hands"]) for item in gone_up(table, slot)] == [(match["id"], match["hands"])]
        assert table.api("GET", "/players/me/stats")["master"]["hands_played"] == len(match["hands"])


def test_the_bytecode_is_kept_where_the_next_start_looks_for_it(device):
    with device.browser() as table:
        archive = zipfile.ZipFile(io.BytesIO(b64decode(table.visit().page.evaluate(KEPT_BYTECODE))))
    assert {"gin_rummy", "numpy", "pydantic"} <= {name.partition("/")[0] for name in archive.namelist()}


def test_a_match_carries_on_when_the_server_dies_in_mid_turn_or_hangs(device):
    def die_after_playing(route):
        route.fetch()
        device.server.kill()
        route.abort()

    slot = "master/7"
    with device.browser() as table:
        table.open_numbered(7, "master").draw()
        saved(table, slot, lambda save: save["match"]["version"] == 2)
        table.page.route("**/discard", die_after_playing, times=1)
        idle_move(table, slot)
        match = idle_move(table, slot)
        device.server.start()
        assert [item["moves"] for item in gone_up(table, slot)] == [match["moves"]]

        for fail, recover in ((device.server.kill, device.server.start), frozen(device.server)):
            expect(notice(table, "on_device")).to_have_count(0)
            fail()
            match = idle_move(table, slot)
            recover()
            assert [item["moves"] for item in gone_up(table, slot)] == [match["moves"]]


def frozen(server):
    return lambda: server.process.send_signal(signal.SIGSTOP), lambda: server.process.send_signal(signal.SIGCONT)


def test_two_lines_from_one_position_are_both_kept_and_a_tampered_one_is_refused(device):
    with device.browser() as table:
        match = table.open_numbered(8).match()
        table.page.context.set_offline(True)
        ours = idle_move(table, "careful/8")
        theirs = table.api("POST", f"/matches/{match['id']}/draw", {"source": "upcard"})
        table.page.context.set_offline(False)
        assert [item["moves"] for item in gone_up(table, "careful/8")] == [ours["moves"], theirs["moves"]]
        expect(notice(table, "two_lines")).to_be_visible()
        table.menu("My games")
        expect(table.page.locator("[data-match]", has_text="Match 8 ")).to_have_count(2)
        table.visit()

        device.server.stop()
        table.open_numbered(9)
        key = "match:" + idle_move(table, "careful/9")["id"]
        record = json.loads(stored_text(table, key))
        record["value"]["line"]["hands"][0][0]["card"] = record["value"]["match"]["upcard"]
        stored_text(table, key, json.dumps(record))
        device.server.start()
        assert gone_up(table, "careful/9") == []
        expect(notice(table, "refused_by_server")).to_be_visible()


def test_a_new_release_fetches_only_what_changed_and_a_cleared_cache_is_said(device):
    static = device.folder / "frontend/dist"
    code = next(static.glob("python/game/code-*.zip"))
    renamed = shutil.copy(code, code.with_name("code-next.zip"))
    worker = static / "sw.js"
    source = worker.read_text()
    listed = "async () => (await (await caches.open('python-runtime')).keys()).map((request) => request.url).join()"
    # Only the service worker's list changes, and the server no longer has any file but the new one.
    (static / "python").rename(static / "withdrawn")
    try:
        with device.browser() as table:
            table.visit().wait_for_cards()
            worker.write_text(source.replace(code.name, renamed.name))
            table.page.evaluate(FAILED_UPDATE)
            expect_offline_play(table.reload(), "ready")
            table.page.evaluate(FAILED_UPDATE)
            expect(notice(table, "update_ready")).to_have_count(0)

            renamed.parent.mkdir(parents=True)
            shutil.copy(static / "withdrawn/game" / renamed.name, renamed)
            look_for_update(table)
            assert all(name in table.page.evaluate(listed) for name in (code.name, renamed.name))
            update(table)
            wait_until(lambda: code.name not in table.page.evaluate(listed), "the old code to be dropped")

            table.page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
            expect(notice(table.reload(), "offline_cleared")).to_be_visible()
            assert table.draw()["version"] == 2
    finally:
        worker.write_text(source)
        shutil.rmtree(static / "python", ignore_errors=True)
        (static / "withdrawn").rename(static / "python")


def test_nothing_is_fetched_unasked_and_a_cut_or_a_full_store_leaves_a_working_game(new_table):
    table = new_table(service_workers="allow")
    table.watchdog.requests_may_fail = True
    fetched = []
    table.page.context.on("request", lambda request: "/python/" in request.url and fetched.append(request.url))
    drawn = cached(table.open_numbered()).draw()

    for offers in (1, 0):
        table.page.route("**/api/**", lambda route: route.abort())
        expect(notice(table.reload(), "offline")).to_be_visible()
        table.page.unroute("**/api/**")
        expect(notice(table, "offline")).to_have_count(0)
        expect(notice(table, "offline_offer")).to_have_count(offers)
    assert fetched == []

    table.page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(body="Sign in"), times=1)
    download(table, "altered").reload()
    table.page.context.route("**/pyodide.asm.wasm", lambda route: route.abort(), times=1)
    download(table, "cut")
    table.reload().menu("Settings")
    table.button("Remove").click()
    expect(table.panel("confirm")).to_contain_text("Remove offline play?")
    table.button("Cancel").click()
    expect(notice(table.reload(), "offline_cut")).to_be_visible()

    fetched.clear()
    limit_storage(table, 5_000_000)
    notice(table, "offline_cut").get_by_role("button", name="Download").click()
    expect(notice(table, "offline_no_room")).to_be_visible()
    assert fetched[0].endswith("/pyodide.asm.wasm")
    assert table.discard(drawn["moves"][-1]["card"])["version"] == 3


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_hand_is_played_in_another_engine(engine, tmp_path):
    with Server(f"sqlite:///{tmp_path}/game.sqlite3") as server, open_window(engine, server.url, tmp_path) as window:
        window.visit(f"/?match={KNOCK_AT_ONCE}&opponent=master").wait_for_phase("draw")
        for name in ("Menu", "Settings", "Download for offline play"):
            window.press(name)
        state = "return document.documentElement.dataset.offline"
        assert wait_until(lambda: {window.run(state)} - {"absent", "downloading"}, "the download", 300) == {"ready"}
        server.stop()

        window.reload().wait_for_phase("draw")
        window.click('[data-pile="upcard"]')
        window.wait_for_phase("discard")
        window.click('[data-hand] [data-card="5C"]')
        window.press("Knock")
        window.find("dialog[open]")
        window.press("Knock with")
        window.until(lambda: "28" in window.find('[data-panel="review"]').text, "score in the review")
