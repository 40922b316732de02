import json

import pytest
from playwright.sync_api import expect

from tests.browser.stored import (
    expect_cards,
    export_file,
    import_file,
    limit_storage,
    notice,
    play_turn,
    saved,
    stored_text,
)

pytestmark = pytest.mark.slow

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Access is denied.", "SecurityError"); } });
}"""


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
    assert json.loads(export_file(table))["saves"][0]["save"]["match"]["version"] == match["version"] == 3


def test_full_storage_says_so_plays_on_and_saves_once_there_is_room(table):
    lift_limit = limit_storage(table, 1)
    play_turn(table.open_numbered())
    expect(notice(table, "storage_full")).to_contain_text("full")

    lift_limit()
    match = table.draw()
    expect(notice(table, "storage_full")).to_have_count(0)
    saved(table, "careful/7", lambda save: save["match"]["cards"] == match["cards"])


def test_a_damaged_save_is_set_aside_and_comes_back_from_the_server(table):
    sound = table.open_numbered(8).draw()
    table.open_numbered(7).draw()
    key = "match:" + saved(table, "careful/7", lambda save: save["match"]["version"] == 2)["match"]["id"]
    damaged = stored_text(table, key)[:99]
    stored_text(table, key, damaged)

    table.reload()
    expect(notice(table, "save_damaged")).to_contain_text("set aside")
    table.wait_for_phase("discard")

    expect_cards(table.open_numbered(8), sound["cards"])
    table.menu("Saved matches")
    assert list(json.loads(export_file(table))["setAside"].values()) == [damaged]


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
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        import_file(device, b"")
        expect(device.panel("saved")).to_contain_text("empty")
        import_file(device, ("\ufeff" * (encoding == "utf-16-be") + edited).encode(encoding))
        expect(device.panel("saved")).to_contain_text("Imported 1 saved" if "sig" in encoding else "1 was already here")
    expect(device.page.locator("[data-slot]")).to_have_count(2)

    device.page.locator('[data-slot="careful/7"] button').first.click()
    expect_cards(device, drawn["cards"])
    assert device.discard(drawn["moves"][-1]["card"])["id"] == drawn["id"]


def test_a_request_that_hangs_shows_a_sign_that_goes_with_the_answer(table):
    held = []
    table.open_numbered().page.route("**/draw", lambda route: held.append(route))
    table.pile("stock").click()
    expect(notice(table, "slow")).to_be_visible()
    held[0].continue_()
    table.wait_for_phase("discard")
    expect(notice(table, "slow")).to_have_count(0)


def test_a_restart_that_waits_for_the_server_can_be_canceled(table):
    table.watchdog.requests_may_fail = True
    drawn = table.open_numbered().draw()
    table.page.route("**/api/**", lambda route: route.abort())
    table.menu("Restart")
    table.button("Restart").click()
    notice(table, "restart_waiting").get_by_role("button", name="Cancel").click()
    table.page.unroute("**/api/**")
    assert table.discard(drawn["moves"][-1]["card"])["id"] == drawn["id"]
