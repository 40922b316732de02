"""What release 1 stored must open for ever, also on a server that has never seen it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.stored import PREFIX, expect_cards, export_file, import_file, notice

RELEASE_1 = Path(__file__).parents[1] / "fixtures" / "release-1"
STORAGE = json.loads((RELEASE_1 / "browser-storage.json").read_text())
SAVE_FILE = (RELEASE_1 / "save-file.json").read_bytes()


@pytest.mark.slow
def test_its_browser_storage_opens_whole_and_its_waiting_move_is_played(new_table, server):
    items = [{"name": name, "value": value} for name, value in STORAGE.items()]
    table = new_table(storage_state={"origins": [{"origin": server.url, "localStorage": items}]})
    table.watchdog.requests_may_fail = True
    practice = json.loads(STORAGE[f"{PREFIX}save:careful/practice"])["value"]["match"]

    table.page.route("**/api/**", lambda route: route.abort())
    expect_cards(table.visit(), practice["cards"])
    table.menu("Saved matches")
    exported, original = json.loads(export_file(table)), json.loads(SAVE_FILE)
    for part in ("player", "bests", "setAside"):
        assert exported[part] == original[part]
    for kept, written in zip(exported["saves"], original["saves"], strict=True):
        assert all(kept[field] == written[field] for field in written.keys() - {"token", "transcript", "movesSince"})

    table.page.unroute("**/api/**")
    expect(notice(table, "restored")).to_be_attached()
    expect_cards(table, [*practice["cards"], practice["upcard"]])
    assert (table.match()["id"], table.match()["version"]) == (practice["id"], practice["version"] + 1)


@pytest.mark.slow
def test_its_save_file_opens_whole(table):
    table.watchdog.requests_may_fail = True
    table.open_numbered().menu("Saved matches")
    import_file(table, SAVE_FILE)
    expect(table.panel("saved")).to_contain_text("Imported 3 saved matches.")

    won = next(save["match"] for save in json.loads(SAVE_FILE)["saves"] if save["match"]["winner"])
    table.open_numbered(won["number"], won["opponent"]).wait_for_phase("match_over")
    table.button("Result").click()
    expect(table.panel("result")).to_contain_text(str(won["score"]["you"]))
