"""One of two friends at the page, who plays by touch or by keyboard."""

import re

from playwright.sync_api import expect

from tests.browser.policy import has_a_choice, next_move
from tests.support.stored import execute

SHORT_MATCH = "friends-1305"
"""A seed on which `next_move` ends the match in two short hands."""
# Headless Chromium never hides a tab.
_SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def deal_a_short_match(server, match_id):
    execute(server.database_url, "UPDATE matches SET seed = :seed WHERE id = :id", seed=SHORT_MATCH, id=match_id)


def match_id_of(table):
    table.page.wait_for_url(re.compile(r"#/friend/\w{32}$"))
    return table.page.url.rpartition("/")[2]


class Friend:
    def __init__(self, table):
        self.table = table.preset(speed="fast")
        self.page = table.page
        table.watchdog.requests_may_fail = True

    @property
    def heard(self):
        return self.page.locator("#announcer")

    @property
    def waiting_move(self):
        return self.page.locator("[data-notice=move_waiting]")

    def match(self):
        return self.table.api("GET", f"/friend-matches/{match_id_of(self.table)}")

    def choose(self, name):
        self.press(self.table.button(name))

    def hide(self, hidden=True):
        self.page.evaluate(_SET_HIDDEN, hidden)

    def sleep(self, asleep=True):
        """As a phone does: no script runs."""
        if asleep:
            self._session = self.page.context.new_cdp_session(self.page)
        self._session.send("Page.setWebLifecycleState", {"state": "frozen" if asleep else "active"})

    def move(self, match=None):
        """Makes the next move on `match`, and doesn't wait for the server."""
        match = match or self.match()
        self.table.wait_for_phase(match["phase"])
        route, body = next_move(match)
        if route == "draw":
            self.press(self.table.pile(body["source"]))
            return
        self.press(self.table.card(body.get("card") or body["discard"]))
        self.choose("Discard" if route == "discard" else re.compile("^(Knock|Gin)$"))
        if has_a_choice(match, body.get("discard")):
            self.choose(re.compile("^Knock with"))

    def settle(self, phase):
        expect(self.page.locator("main:not([aria-busy=true])")).to_have_attribute("data-phase", re.compile(phase))
        expect(self.waiting_move).to_have_count(0)

    def play_turn(self):
        self.move()
        self.settle("discard")
        self.move()
        self.settle("waiting|_over")


class ByTouch(Friend):
    def press(self, control):
        control.tap()


class ByKeyboard(Friend):
    def press(self, control):
        control.press("Enter")
