"""Drives the page as a player does, and asks the server what it made of that."""

import json
import re

from playwright.sync_api import expect

from tests.browser.policy import next_move
from tests.support.stored import slow_down

MOVE_ROUTE = re.compile(r"/matches/[^/]+/(draw|discard|knock|next-hand|undo|restart)$")
FINISHED = ("hand_over", "match_over")


class Table:
    def __init__(self, page, url, watchdog, database_url=None):
        self.page = page
        self.url = url
        self.watchdog = watchdog
        self.database_url = database_url
        self.moves_sent = []
        self.token = None
        page.on("request", self._note_request)

    def _note_request(self, request):
        self.token = request.headers.get("gin-rummy-token", self.token)
        if found := MOVE_ROUTE.search(request.url):
            self.moves_sent.append(found[1])

    def another_tab(self):
        return Table(self.page.context.new_page(), self.url, self.watchdog)

    def preset(self, **settings):
        """Settings for every later load of the page."""
        stored = json.dumps(json.dumps(settings))
        self.page.add_init_script(f"localStorage.setItem('gin-rummy:settings', {stored})")
        return self

    def visit(self, path="/"):
        self.page.goto(self.url + path)
        return self

    def open_numbered(self, number=7, opponent="careful"):
        self.visit(f"/?match={number}&opponent={opponent}")
        return self.wait_for_cards()

    def start(self, opponent="Careful", mode="Ranked"):
        """From the lobby, or from New match."""
        self.page.get_by_role("radio", name=re.compile(f"^{opponent}")).check()
        self.page.get_by_role("radio", name=re.compile(f"^{mode}")).check()
        self.button("Play").click()
        expect(self.page.locator("dialog")).to_have_count(0)
        return self.wait_for_cards()

    def reload(self):
        self.page.reload()
        return self.wait_for_cards()

    def wait_for_cards(self):
        self.page.locator("[data-hand] [data-card]").first.wait_for()
        return self

    def wait_for_phase(self, phase):
        expect(self.page.locator("main")).to_have_attribute("data-phase", phase)

    def button(self, name):
        return self.page.locator("body:not(:has(dialog)) main, dialog:last-of-type").get_by_role(
            "button", name=name, exact=True
        )

    def card(self, code):
        return self.page.locator(f'[data-hand] [data-card="{code}"]')

    def pile(self, name):
        return self.page.locator(f'[data-pile="{name}"]')

    def panel(self, name):
        return self.page.locator(f'dialog[data-panel="{name}"]')

    @property
    def line(self):
        return self.page.locator(".line")

    def cards(self):
        return self.page.locator("[data-hand] [data-card]").evaluate_all(
            "cards => cards.map(card => card.dataset.card)"
        )

    def menu(self, *items):
        for item in ("Menu", *items):
            self.button(item).click()

    def your_player(self):
        self.menu("Settings", re.compile("^Your player"))
        return self.panel("you")

    def link(self, code):
        """Becomes the player whose link code or recovery code that is."""
        self.visit(f"/#/link/{code}").button("Link").click()
        self.button("Yes, link").click()
        self.page.get_by_role("heading", name="Linked").wait_for()
        return self

    def resume(self, match):
        """From My games."""
        self.page.locator(f'[data-match="{match["id"]}"]').get_by_role("button", name="Resume").click()

    def answer_to(self, act):
        """Does something that sends a move, and returns the match that the server answers with."""
        with self.page.expect_response(MOVE_ROUTE) as response:
            act()
        match = response.value.json()
        self.page.wait_for_function("() => !document.querySelector('main[aria-busy=true]')")
        return match

    def draw(self, source="stock"):
        # The stock looks disabled while the opponent's turn is shown, and takes the tap all the same.
        return self.answer_to(lambda: self.pile(source).click(force=source == "stock"))

    def discard(self, code):
        self.card(code).click()
        return self.answer_to(self.button("Discard").click)

    def open_declaration(self, code):
        self.card(code).click()
        self.button(re.compile("^(Knock|Gin)$")).click()

    def confirm_declaration(self):
        return self.answer_to(self.button(re.compile("^Knock with")).click)

    def knock(self, code):
        return self.answer_to(lambda: self.make({"action": "knock", "card": code}))

    def make(self, move):
        """Makes one of the coach's moves, and waits for no server."""
        if move["action"] == "draw":
            self.pile(move["source"]).click()
        elif move["action"] == "discard":
            self.card(move["card"]).click()
            self.button("Discard").click()
        else:
            self.open_declaration(move["card"])
            if self.panel("declare").count():
                self.button(re.compile("^Knock with")).click()

    def unfold_review(self):
        """Opens the figures and the turns, and waits for the coach's verdicts."""
        self.panel("review").get_by_text("The figures, and every turn").click()
        self.panel("review").locator(".verdict").first.wait_for()

    def look_closer(self, tab="The play so far"):
        """Opens the evidence, unless it is open already, and gives its panel."""
        if not self.panel("evidence").count():
            self.button("Look closer").click()
        self.page.get_by_role("radio", name=tab).check()
        return self.panel("evidence")

    def play_on_to_the_end(self, move):
        """Makes the move and then plain ones, until both endings are shown. Gives the review of this try."""
        while True:
            with self.page.expect_response("**/tools/play-on") as response:
                self.make(move)
            now = response.value.json()
            if now["review"]:
                self.panel("endings").wait_for()
                return now["review"]
            self.wait_for_phase(now["table"]["phase"])
            action, body = next_move(now["table"])
            move = {"action": action, "source": body.get("source"), "card": body.get("card", body.get("discard"))}

    def stop_the_clock(self):
        """The page's clock, which must have been installed before it loaded."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)

    def run_the_clock_until(self, text):
        for _ in range(100):
            if text in self.page.locator("main").text_content():
                return
            self.page.clock.run_for(200)
        raise AssertionError(f"The table never showed {text!r}")

    def api(self, method, path, body=None):
        """A request as the tab's own player, behind the page's back."""
        headers = {"Gin-Rummy-Token": self.token}
        response = self.page.request.fetch(f"{self.url}/api/v1{path}", method=method, data=body, headers=headers)
        assert response.ok, response.text()
        return response.json()

    def match(self):
        """The player's newest match, as the server has it."""
        return self.api("GET", f"/matches/{self.api('GET', '/matches')['items'][0]['id']}")

    def fast_forward(self, until=("match_over",), **settings):
        """Plays on through the API, until the page shows the review of the last hand."""
        match = self.preset(speed="fast", **settings).reload().match()
        while match["phase"] not in until:
            route, body = next_move(match)
            match = self.api("POST", f"/matches/{match['id']}/{route}", body)
        expect(self.page.locator(".corner")).to_contain_text(f"Hand {match['hand_number']}")
        self.wait_for_phase(match["phase"])
        self.panel("review").wait_for()
        return match

    def review_a_careless_hand(self, number=7):
        """Throws the card that leaves the most deadwood for two turns, then plays the hand out. Gives its analysis."""
        match = self.open_numbered(number, "learner").match()
        for _ in range(2):
            match = self.api("POST", f"/matches/{match['id']}/draw", {"source": "stock"})
            worst = max(match["discard_options"], key=lambda option: option["deadwood"])
            match = self.api("POST", f"/matches/{match['id']}/discard", {"card": worst["card"]})
        self.fast_forward(until=FINISHED)
        self.unfold_review()
        return self.api("GET", f"/matches/{match['id']}/hands/1/analysis")

    def blunder_into_drills(self, count):
        """Plays on in the newest match, throwing the worst card twice a hand, until there are that many drills.

        Until the page is reloaded its rounds aren't shuffled, so those drills come first.
        """
        self.page.evaluate("() => { Math.random = () => 0.5 }")
        match = self.match()
        while len(drills := self.api("GET", "/players/me/drills")["items"]) < count:
            if match["phase"] in FINISHED:
                match = self.api("POST", f"/matches/{match['id']}/next-hand", {})
            while match["phase"] not in FINISHED:
                route, body = next_move(match)
                if match["phase"] == "discard" and len(match["moves"]) < 8:
                    worst = max(match["discard_options"], key=lambda option: option["deadwood"])
                    route, body = "discard", {"card": worst["card"]}
                match = self.api("POST", f"/matches/{match['id']}/{route}", body)
            self.api("POST", "/players/me/analyses", {})
        return drills

    def way(self, title):
        """One of the rows of Home or Improve."""
        return self.page.get_by_role("button", name=re.compile(f"^{title}"))

    def progress(self, part):
        """Opens Progress at one of its parts, and gives that part."""
        return self.visit(f"/#/progress/{part}").page.locator(f"[data-part={part}]")

    def win_a_ranked_match(self):
        """Against Learner, from the lobby, in as many matches as it takes, at a pace that sets a person's records."""
        self.start("Learner", "Ranked")
        while True:
            slow_down(self.database_url, self.match())
            if (match := self.fast_forward())["winner"] == "you":
                return match
            self.button("See the result").click()
            self.button("Play again").click()
            self.wait_for_phase("draw")
