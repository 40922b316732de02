"""What the tests and the benchmark of offline play share."""

import json
import re

from playwright.sync_api import expect

from gin_rummy.api.static import page_folder
from tests.browser.stored import saved

PYTHON_PATIENCE_MS = 120_000
_ASK_WORKER = """async ([script, requests]) => {
  window.python ??= new Worker(script, { type: "module" });
  const replies = [];
  for (const request of requests) {
    const { port1, port2 } = new MessageChannel();
    const sent = performance.now();
    python.postMessage({ request }, [port2]);
    const { data } = await new Promise((resolve) => { port1.onmessage = resolve; });
    if (data.error) throw new Error(data.error);
    replies.push({ ...JSON.parse(data.reply), ms: performance.now() - sent });
  }
  return JSON.stringify(replies);
}"""


def expect_offline_play(table, state):
    expect(table.page.locator("html")).to_have_attribute("data-offline", state)


def download(table, outcome="ready"):
    table.menu("Settings")
    table.button("Download for offline play").click()
    expect(table.button("Cancel")).to_have_count(0, timeout=PYTHON_PATIENCE_MS)
    expect_offline_play(table, outcome)
    table.page.keyboard.press("Escape")
    return table


def ask_worker(page, requests):
    """Puts requests straight to a worker such as the page's own. Each reply also has the `ms` that it took."""
    script = f"/assets/{next(page_folder().glob('assets/worker-*.js')).name}"
    return json.loads(page.evaluate(_ASK_WORKER, [script, list(map(json.dumps, requests))]))


def play_here(table, slot, act):
    """Does something that changes the match, and gives it as it is then saved. No reply passes the network."""
    version = saved(table, slot)["match"]["version"]
    act()
    match = saved(table, slot, lambda save: save["match"]["version"] > version)["match"]
    table.wait_for_phase(match["phase"])
    return match


def idle_move(table, slot):
    """Draws from the stock and throws that card, which loses a match in a few hands."""
    match = saved(table, slot)["match"]
    if match["phase"] == "hand_over":
        table.panel("review").wait_for()
        return play_here(table, slot, table.button(re.compile("^Next hand")).click)
    if match["phase"] == "draw":
        return play_here(table, slot, lambda: table.pile("stock").click(force=True))
    drawn = table.card(match["moves"][-1]["card"])
    # A hint may have selected it already.
    if drawn.get_attribute("aria-pressed") != "true":
        drawn.click()
    return play_here(table, slot, table.button("Discard").click)
