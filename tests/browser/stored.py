"""What the tests of saves share: notices, browser storage, and the table as a player sees it."""

from playwright.sync_api import expect

PREFIX = "gin-rummy:data:"


def notice(table, code):
    return table.page.locator(f'[data-notice="{code}"]')


def cached(table):
    table.page.wait_for_function("() => navigator.serviceWorker.controller")
    return table


def wait_for_transcript(table, slot):
    """The transcript is fetched in the background, and a match can be restored only once it is saved."""
    script = "key => JSON.parse(localStorage.getItem(key))?.value.transcript"
    table.page.wait_for_function(script, arg=f"{PREFIX}save:{slot}")


def expect_cards(table, cards):
    expect(table.page.locator("[data-hand] [data-card]")).to_have_count(len(cards))
    for card in cards:
        expect(table.card(card)).to_be_visible()


def play_turn(table):
    """Draws from the stock and throws that card, which leaves the opponent no help."""
    drawn = table.draw()["moves"][-1]["card"]
    return table.discard(drawn)


def import_file(table, content):
    """Chooses a file in Saved matches, which must be open."""
    file = {"name": "saves.json", "mimeType": "application/json", "buffer": content}
    table.panel("saved").locator("input[type=file]").set_input_files(file)


def export_file(table):
    with table.page.expect_download() as download:
        table.button("Export").click()
    return download.value.path().read_bytes()
