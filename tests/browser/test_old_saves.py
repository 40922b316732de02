"""What each release stored opens in a real browser, also on a server that has never seen it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.stored import PREFIX, expect_cards, import_file, saved

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[1] / "fixtures"
WRITE_FORMAT_2 = """async (records) => {
  const opening = indexedDB.open("gin-rummy", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("records");
    for (const index of ["recency", "waiting"]) store.createIndex(index, index);
    for (const [key, record] of Object.entries(records)) store.put(record, key);
  };
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  opening.result.close();
}"""


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def test_storage_of_format_1_opens_with_no_connection_and_its_waiting_move_is_played(new_table, server):
    storage = fixture("release-1/browser-storage")
    items = [{"name": name, "value": value} for name, value in storage.items()]
    table = new_table(storage_state={"origins": [{"origin": server.url, "localStorage": items}]})
    table.watchdog.requests_may_fail = True
    practice = json.loads(storage[f"{PREFIX}save:careful/practice"])["value"]["match"]

    table.page.route("**/api/**", lambda route: route.abort())
    expect_cards(table.visit(), practice["cards"])
    table.page.unroute("**/api/**")
    expect_cards(table, [*practice["cards"], practice["upcard"]])
    assert table.api("GET", f"/matches/{practice['id']}")["version"] == practice["version"] + 1


def test_storage_of_format_2_opens_and_its_offline_play_goes_up(table):
    records = fixture("release-2/browser-records")
    unsent = json.loads(records["save:careful/3061"]["text"])["value"]["match"]
    table.watchdog.requests_may_fail = True
    table.visit("/healthz").page.evaluate(WRITE_FORMAT_2, records)
    expect_cards(table.visit(), unsent["cards"])
    saved(table, "careful/3061", lambda save: save["state"] == "synced")
    assert table.api("GET", f"/matches/{unsent['id']}")["moves"] == unsent["moves"]


def test_a_save_file_of_format_1_opens_whole(table):
    table.watchdog.requests_may_fail = True
    table.open_numbered().your_player()
    import_file(table, (FIXTURES / "release-1/save-file.json").read_bytes())
    table.button("It’s me").click()
    expect(table.panel("you")).to_contain_text("Imported 3 matches.")

    won = next(save["match"] for save in fixture("release-1/save-file")["saves"] if save["match"]["winner"])
    table.open_numbered(won["number"], won["opponent"]).wait_for_phase("match_over")
    table.button("Result").click()
    expect(table.panel("result")).to_contain_text(str(won["score"]["you"]))
