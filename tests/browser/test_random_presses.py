"""Seeded random presses, drags, reloads and dropped replies, at full animation speed.

Whatever the server is asked to play must be a move that a deliberate press chose, from the table shown as it began.
"""

import random

import pytest

from tests.browser.gestures import centre, drag_through, tap_twice
from tests.browser.policy import KNOCK_AT_ONCE
from tests.browser.table import MOVE_ROUTE

NOTE_WHAT_IS_SHOWN = """
const note = ({ target }) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  window.presses ??= [];
  presses.push({
    cards: all("[data-card]").map((card) => card.dataset.card),
    selected: all("[data-card][aria-pressed=true]")[0]?.dataset.card,
    upcard: all("[data-pile=upcard] .place").at(-1)?.dataset.glide,
    phase: all("main")[0]?.dataset.phase,
    card: target.closest?.("[data-card]")?.dataset.card,
    control: target.closest?.("[data-pile]")?.dataset.pile ?? target.closest?.("button")?.textContent,
  });
};
for (const type of ["pointerdown", "keydown"]) addEventListener(type, note, true);
"""
CENTRES = """(selector) => [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])"""
KEYS = {"s": "stock", "u": "upcard", "d": "Discard", "k": "Knock", "n": "Next hand"}
TARGETS = {"pile": "[data-pile]", "card": "[data-card]", "button": ".controls > :last-child"}
LIKELY = {"draw": ["pile"] * 3, "waiting": ["pile"] * 3, "discard": ["pick", "pick", "throw"]}
MOST_STEPS = 200
MOVES_WANTED = 14


class Fidget:
    def __init__(self, table, seed):
        self.table, self.page = table, table.page
        self.random, self.network = random.Random(seed), random.Random(seed)
        self.chosen, self.played, self.matches = set(), {}, {}
        self.page.add_init_script(NOTE_WHAT_IS_SHOWN)
        self.page.route(MOVE_ROUTE, self.relay)

    def relay(self, route):
        body, response = route.request.post_data_json, route.fetch()
        self.played.setdefault(body["version"], set()).add(self.move_of(MOVE_ROUTE.search(route.request.url)[1], body))
        if response.ok:
            self.matches[response.json()["version"]] = response.json()
        if self.network.random() < 0.15:
            route.abort()
        else:
            route.fulfill(response=response)

    def move_of(self, action, body):
        match = self.matches[body["version"]]
        card = match["upcard"] if body.get("source") == "upcard" else body.get("card") or body.get("discard")
        return frozenset(match["cards"]), body.get("source", action), card

    def choose(self, control=None):
        """Notes the move that the step's first press asked for, if any."""
        [shown, *_] = self.page.evaluate("window.presses?.splice(0)") or [{}]
        control = control or shown.get("control") or ""
        card = shown.get("card") if control == "throw" else shown.get("selected") or shown.get("card")
        if control == "stock":
            move = "stock", None
        elif control == "upcard" and shown["phase"] == "draw":
            move = "upcard", shown["upcard"]
        elif control.startswith(("Discard", "throw")):
            move = "discard", card
        elif control.startswith(("Knock", "Gin", "Go gin")):
            move = "knock", card
        elif control == "Next hand" and shown["phase"] == "hand_over":
            move = "next-hand", None
        else:
            return
        self.chosen.add((frozenset(shown["cards"]), *move))

    def somewhere(self, selector):
        return self.random.choice(self.page.evaluate(CENTRES, selector) or [(5, 5)])

    def press(self, selector):
        point = self.somewhere(selector)
        if self.random.random() < 0.3:
            tap_twice(self.table, point)
        else:
            self.page.mouse.click(*point, delay=self.random.choice([0, 0, 400]))
        self.choose()

    def step(self):
        if self.page.locator("dialog").count():
            self.press(".panel-buttons > :last-child")
            return
        likely = LIKELY.get(self.page.locator("main").get_attribute("data-phase"), ["button"] * 3)
        self.act(self.random.choice([*likely, *likely, *TARGETS, "pull", "slip", "key", "wait", "reload"]))

    def act(self, kind):
        hand = self.page.locator("[data-hand]")
        match kind:
            case _ if kind in TARGETS:
                self.press(TARGETS[kind])
            case "pick":
                self.press("[data-card]")
                self.press(".controls > :is(.discard, .knock[aria-disabled=false])")
            case "pull":
                drag_through(self.table, self.somewhere("[data-pile]"), centre(hand))
                self.choose()
            case "throw":
                drag_through(self.table, self.somewhere("[data-card]"), self.somewhere("[data-origin=upcard]"))
                self.choose("throw")
            case "slip":
                above = self.somewhere("[data-pile=upcard]")[0], hand.bounding_box()["y"] - 3
                drag_through(self.table, self.somewhere("[data-card]"), above)
                self.choose("nothing")
            case "key":
                self.page.keyboard.press(key := self.random.choice(list(KEYS)))
                self.choose(KEYS[key])
            case "wait":
                self.page.wait_for_timeout(self.random.randrange(900))
            case "reload" if self.random.random() < 0.4:
                self.table.reload()


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "size", "number"), [(1, (740, 340), 611), (2, (390, 664), KNOCK_AT_ONCE)])
def test_no_move_is_played_that_the_player_did_not_choose_from_the_table_shown(new_table, seed, size, number):
    table = new_table(size=size, is_impatient=True, reduced_motion="no-preference")
    table.watchdog.requests_may_fail = True
    fidget = Fidget(table, seed)
    dealt = table.open_numbered(number, "learner").match()
    fidget.matches[dealt["version"]] = dealt
    for _ in range(MOST_STEPS):
        fidget.step()
        if len(fidget.played) >= MOVES_WANTED:
            break
    # The last press may yet send a move, which must not reach the server unseen.
    table.page.context.route(MOVE_ROUTE, lambda route: route.abort())
    table.page.unroute_all(behavior="wait")

    assert len(fidget.played) >= MOVES_WANTED
    assert [moves for moves in fidget.played.values() if len(moves) > 1 or not moves <= fidget.chosen] == []
    assert table.match()["version"] == dealt["version"] + len(fidget.played)
