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
    left = [
        table.open_numbered(number, opponent).draw(source)
        for opponent, source in (("learner", "stock"), ("careful", "upcard"))
        for number in (7, 8)
    ]
    assert len({tuple(match["cards"]) for match in left}) == 4

    table.reload()
    for match in left:
        table.menu("My games")
        expect(table.page.locator("[data-match]")).to_have_count(4)
        table.resume(match)
        expect_cards(table, match["cards"])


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

    table.your_player()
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
    table.your_player()
    assert list(json.loads(export_file(table))["setAside"].values()) == [damaged]


def test_an_exported_file_plays_on_another_device_after_an_editor_has_saved_it(table, new_table):
    drawn = table.open_numbered().draw()
    expect(table.your_player()).to_contain_text("private")
    edited = json.dumps(json.loads(export_file(table)), indent="\t", sort_keys=True).replace("\n", "\r\n")

    device = new_table().open_numbered(8)
    panel = device.your_player()
    for wrong, cause in ((b"", "empty"), (b"\x89PNG\r\n", "isn't JSON"), (edited[:900].encode(), "cut short")):
        import_file(device, wrong)
        expect(panel).to_contain_text(cause)
    import_file(device, edited.encode("utf-8-sig"))
    device.button("It’s me").click()
    expect(panel).to_contain_text("Imported 1 match.")
    for encoding in ("utf-16", "utf-16-be", "cp1252"):
        import_file(device, b"")
        expect(panel).to_contain_text("empty")
        import_file(device, ("\ufeff" * (encoding == "utf-16-be") + edited).encode(encoding))
        expect(panel).to_contain_text("1 was already here")
    expect(device.visit("/#/games").page.locator("[data-match]")).to_have_count(2)

    device.resume(drawn)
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
