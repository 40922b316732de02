"""Regenerate the pictures of the table, a review, a replay and Improve: `python tools/screenshots.py`."""

import io
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
WIDTH, HEIGHT = 1200, 800
PATIENCE_MS = 120_000
# In this deal the opponent has a turn, with its reasons, before a knock that meets a layoff.
LINK = "/?match=38608&opponent=careful"
REPLAY_LINK = "/?match=7&opponent=careful"
SETTLED = "() => document.querySelector('main[data-phase=draw], main[data-phase=hand_over]')"


@contextmanager
def running_game() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        options = ["--port", str(port), "--database-url", f"sqlite:///{folder}/game.sqlite3"]
        with subprocess.Popen([sys.executable, "-m", "gin_rummy", "serve", *options]) as server:
            try:
                while server.poll() is None and not is_listening(port):
                    time.sleep(0.1)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def capture(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot()))
    picture.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS).save(IMAGES / f"{name}.webp", quality=82, method=6)


def play_a_hand(page: Page) -> None:
    def draw_and_select(pile: str, card: str) -> None:
        page.locator(f'[data-pile="{pile}"]').click()
        page.locator('main[data-phase="discard"]').wait_for()
        page.locator(f'[data-card="{card}"]').click()

    draw_and_select("upcard", "JS")
    page.get_by_role("button", name="Discard", exact=True).click()
    draw_and_select("stock", "QS")
    capture(page, "table")
    page.get_by_role("button", name="Knock", exact=True).click()
    page.locator("[data-panel=declare], .ending").first.wait_for()
    if page.locator("[data-panel=declare]").count():
        page.get_by_role("button", name="Knock with").click()
    page.locator(".lesson .lead").wait_for()
    capture(page, "review")


def replay_a_blunder(page: Page) -> None:
    """Breaks a run on the first turn, and from then on throws the highest loose card."""
    page.wait_for_function(SETTLED)
    breaking = page.locator('[data-card="5H"]')
    while page.locator("main").get_attribute("data-phase") == "draw":
        page.keyboard.press("s")
        page.locator('main[data-phase="discard"]').wait_for()
        (breaking if breaking.count() else page.locator("[data-card]").last).click()
        page.keyboard.press("d")
        page.wait_for_function(SETTLED)
    page.locator(".lesson .lead").wait_for()
    page.wait_for_timeout(1000)  # A press on a panel that has only just come up is taken for a late one.
    page.get_by_role("button", name="Replay").click()
    page.get_by_role("button", name="Next error").click()
    page.evaluate("document.activeElement.blur()")
    capture(page, "replay")


def study_a_match(page: Page, url: str) -> None:
    """The match is played through the API, by a player who takes the coach's last hint at every twelfth move."""

    def post(path: str, token: str = "", **body: object) -> dict[str, Any]:
        reply = page.request.post(f"{url}/api/v1{path}", data=body, headers={"Authorization": f"Bearer {token}"})
        return dict(reply.json())

    token = post("/players")["token"]
    match = post("/matches", token, opponent="learner", mode="numbered", number=7)
    path = f"/matches/{match['id']}"
    while match["phase"] != "match_over":
        if match["phase"] == "hand_over":
            match = post(f"{path}/next-hand", token)
            continue
        options = post(f"{path}/hint", token)["options"]
        move = options[0 if match["version"] % 12 else -1]["move"]
        fields = {"draw": {"source": move["source"]}, "discard": {"card": move["card"]}}
        body = fields.get(move["action"], {"discard": move["card"], "melds": move["melds"]})
        match = post(f"{path}/{move['action']}", token, **body)
    page.goto(f"{url}/#/link/{post('/players/me/link-codes', token)['code']}")
    page.get_by_role("button", name="Link", exact=True).click()
    page.get_by_role("button", name="Yes, link").click()
    page.get_by_role("heading", name="Linked").wait_for()
    page.goto(f"{url}/#/improve")
    page.locator(".improve:has(.today .card-art[class*=art-of])").get_by_text("to put right").wait_for()
    capture(page, "improve")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with running_game() as url, sync_playwright() as playwright:
        installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        executable = os.environ.get("GIN_RUMMY_TEST_BROWSER") or installed
        browser = playwright.chromium.launch(executable_path=executable)
        page = browser.new_page(viewport={"width": 1350, "height": 900}, device_scale_factor=2, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url + LINK)
        play_a_hand(page)
        page.goto(url + REPLAY_LINK)
        replay_a_blunder(page)
        study_a_match(page, url)


if __name__ == "__main__":
    main()
