import json

import pytest
from playwright.sync_api import expect

from tests.browser.stored import PREFIX, expect_cards, export_file, import_file, notice, play_turn

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
})"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage.setItem("ballast", (localStorage.getItem("ballast") ?? "") + "x".repeat(size)); } catch {}
  }
}"""


@pytest.mark.slow
def test_two_numbers_and_two_opponents_keep_four_saves(table):
    left = {}
    for opponent, source in (("learner", "stock"), ("careful", "upcard")):
        for number in (7, 8):
            left[f"{opponent}/{number}"] = table.open_numbered(number, opponent).draw(source)["cards"]
    assert len({tuple(cards) for cards in left.values()}) == 4

    table.reload()
    for slot, cards in left.items():
        table.menu("Saved matches")
        expect(table.page.locator("[data-slot]")).to_have_count(4)
        table.page.locator(f'[data-slot="{slot}"] button').first.click()
        expect_cards(table, cards)


def test_two_tabs_stay_in_step(table):
    table.open_numbered()
    other = table.another_tab().visit().wait_for_cards()

    drawn = table.draw()
    expect_cards(other, drawn["cards"])
    answered = other.discard(drawn["moves"][-1]["card"])
    expect_cards(table, answered["cards"])

    assert table.draw()["version"] == 4
    assert (table.moves_sent, other.moves_sent) == (["draw", "draw"], ["discard"])


def test_blocked_storage_says_so_and_the_game_plays_on(table):
    table.page.add_init_script(BLOCK_STORAGE)
    table.visit().start(mode="Practice")
    expect(notice(table, "storage_blocked")).to_contain_text("blocked")
    match = play_turn(table)

    table.menu("Saved matches")
    assert json.loads(export_file(table))["saves"][0]["match"]["version"] == match["version"] == 3


def test_full_storage_says_so_plays_on_and_saves_once_there_is_room(table):
    table.open_numbered()
    table.page.evaluate(FILL_STORAGE)
    play_turn(table)
    expect(notice(table, "storage_full")).to_contain_text("full")

    table.page.evaluate("() => localStorage.removeItem('ballast')")
    match = table.draw()
    expect(notice(table, "storage_full")).to_have_count(0)
    stored = table.page.evaluate("key => localStorage.getItem(key)", f"{PREFIX}save:careful/7")
    assert json.loads(stored)["value"]["match"]["cards"] == match["cards"]


@pytest.mark.slow
def test_a_damaged_save_is_set_aside_and_the_others_are_untouched(table):
    sound = table.open_numbered(8).draw()
    table.open_numbered(7).draw()
    damage = "key => { const cut = localStorage.getItem(key).slice(0, 99); localStorage.setItem(key, cut); return cut }"
    damaged = table.page.evaluate(damage, f"{PREFIX}save:careful/7")

    table.reload()
    expect(notice(table, "save_damaged")).to_contain_text("set aside")
    assert table.draw()["version"] == 2

    expect_cards(table.open_numbered(8), sound["cards"])
    table.menu("Saved matches")
    assert list(json.loads(export_file(table))["setAside"].values()) == [damaged]


@pytest.mark.slow
def test_an_exported_file_plays_on_another_device_after_an_editor_has_saved_it(table, new_table):
    drawn = table.open_numbered().draw()
    table.menu("Saved matches")
    expect(table.panel("saved")).to_contain_text("private")
    edited = json.dumps(json.loads(export_file(table)), indent="\t", sort_keys=True).replace("\n", "\r\n")

    device = new_table().open_numbered(8)
    device.menu("Saved matches")
    for wrong, cause in ((b"", "empty"), (b"\x89PNG\r\n", "isn't JSON"), (edited[:900].encode(), "cut short")):
        import_file(device, wrong)
        expect(device.panel("saved")).to_contain_text(cause)
    import_file(device, edited.encode("utf-8-sig"))
    expect(device.panel("saved")).to_contain_text("Imported 1 saved match.")
    expect(device.page.locator("[data-slot]")).to_have_count(2)

    device.page.locator('[data-slot="careful/7"] button').first.click()
    expect_cards(device, drawn["cards"])
    assert device.discard(drawn["moves"][-1]["card"])["id"] == drawn["id"]
