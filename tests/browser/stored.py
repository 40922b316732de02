"""What the tests of saves share: notices, browser storage, and the table as a player sees it."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.server import wait_until

PREFIX = "gin-rummy:data:"
"""Of the records of format 1, in localStorage."""

_WITH_RECORD = """async ([key, text]) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open("gin-rummy"));
  const records = database.transaction("records", "readwrite").objectStore("records");
  const record = await done(records.get(key));
  if (text !== null) await done(records.put({ ...record, text }, key));
  database.close();
  return record?.text;
}"""


_NEWEST_IN_SLOT = """async (slot) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open("gin-rummy"));
  const bySlot = database.transaction("records").objectStore("records").index("slot");
  const records = await done(bySlot.getAll(IDBKeyRange.bound(`${slot} `, `${slot} ~`)));
  database.close();
  return records.at(-1)?.text;
}"""


def stored_text(table, key, replacement=None):
    """A record as IndexedDB has it."""
    return table.page.evaluate(_WITH_RECORD, [key, replacement])


def saved(table, slot, condition=lambda save: True):
    """The save that Play would carry on with, or else the slot's newest, once it meets the condition."""

    def sought():
        text = table.page.evaluate(_NEWEST_IN_SLOT, slot)
        return text and condition(save := json.loads(text)["value"]) and save

    return wait_until(sought, f"the save {slot}", timeout=60)


def limit_storage(table, size):
    """Gives a function that lifts the limit."""
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": table.url, "quotaSize": size})
    return lambda: devtools.send("Storage.overrideQuotaForOrigin", {"origin": table.url})


def notice(table, code):
    return table.page.locator(f'[data-notice="{code}"]')


def cached(table):
    table.page.wait_for_function("() => navigator.serviceWorker.controller")
    return table


@contextmanager
def _outgoing_worker_let_go(table):
    """Chromium hands over to a new service worker once the old one has stopped, which under a debugger may be never.

    This gives a function that stops the old one, as its idle timer would, if a new one is waiting.
    """
    versions, devtools = {}, table.page.context.new_cdp_session(table.page)
    devtools.on(
        "ServiceWorker.workerVersionUpdated",
        lambda event: versions.update((version["versionId"], version["status"]) for version in event["versions"]),
    )
    devtools.send("ServiceWorker.enable")

    def let_go():
        table.page.wait_for_timeout(500)
        for version in [version for version, status in versions.items() if status == "activated"]:
            if "installed" in versions.values():
                devtools.send("ServiceWorker.stopWorker", {"versionId": version})

    yield let_go
    devtools.detach()


def look_for_update(table):
    with _outgoing_worker_let_go(table) as let_go:
        table.page.evaluate("async () => { await (await navigator.serviceWorker.ready).update() }")
        wait_until(lambda: let_go() or notice(table, "update_ready").count(), "the offer of an update")


def update(table, code="update_ready"):
    loads = []
    table.page.once("load", lambda _: loads.append(True))
    with _outgoing_worker_let_go(table) as let_go:
        notice(table, code).get_by_role("button", name="Update").click()
        wait_until(lambda: let_go() or loads, "the page to reload")
    return table.wait_for_cards()


def expect_cards(table, cards):
    expect(table.page.locator("[data-hand] [data-card]")).to_have_count(len(cards))
    for card in cards:
        expect(table.card(card)).to_be_visible()


def play_turn(table):
    """Draws from the stock and throws that card, which leaves the opponent no help."""
    drawn = table.draw()["moves"][-1]["card"]
    return table.discard(drawn)


def import_file(table, content):
    """Chooses a file in Your player, which must be open."""
    file = {"name": "saves.json", "mimeType": "application/json", "buffer": content}
    table.panel("you").locator("input[type=file]").set_input_files(file)


def export_file(table):
    with table.page.expect_download() as download:
        table.button("Export").click()
    return download.value.path().read_bytes()
