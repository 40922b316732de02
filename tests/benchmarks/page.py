"""The page on a phone: a first visit's bytes, taps and the deal, years of saves, and play with no server."""

import json
import os
import select
import socket
import socketserver
import statistics
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.offline import ask_worker, download, idle_move
from tests.browser.policy import next_move
from tests.browser.stored import saved
from tests.browser.table import Table
from tests.support.server import Server

PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
SLOWDOWN = 4
ROUNDS = 8
DAYS = 3650

# The Event Timing API gives the time from an input to the frame that shows it, in steps of 8 ms, from 16 ms up.
TIME_TAPS = """
window.taken = {};
new PerformanceObserver((list) => {
  for (const { interactionId, name, duration } of list.getEntries()) if (interactionId) taken[name] = duration;
}).observe({ type: "event", durationThreshold: 16 });
"""
AT_REST = "() => !document.querySelector('[aria-busy=true]') && document.getAnimations().length === 0"
FRAMES_OF_NEXT_DEAL = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const moving = () => document.getAnimations().length;
  const times = [];
  while (moving() < 20) await frame();
  while (moving()) times.push(await frame());
  return times;
}"""

# When the cards first show, how long the last press took to change the phase, and the longest task.
TIME_TABLE = """
window.times = { longestTask: 0 };
addEventListener("pointerdown", () => { times.pressed = performance.now(); }, true);
new MutationObserver((changes) => {
  if (document.querySelector("[data-hand] [data-card]")) times.cards ??= performance.now();
  if (changes.some((change) => change.attributeName)) times.move = performance.now() - times.pressed;
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-phase"] });
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) times.longestTask = Math.max(times.longestTask, duration);
}).observe({ type: "longtask" });
"""
COPY_A_SAVE = """async (days) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open("gin-rummy"));
  const records = () => database.transaction("records", "readwrite").objectStore("records");
  const { format, value } = JSON.parse((await done(records().get(IDBKeyRange.bound("match:", "match;")))).text);
  const reviews = await done(records().get(IDBKeyRange.bound("reviews:", "reviews;")));
  for (let day = 1; day < days; day += 1) {
    const match = { ...value.match, id: `day-${day}`, number: 1000 + day };
    const save = { ...value, match, state: "synced", playedAt: value.playedAt - day * 864e5 };
    const store = records();
    store.put(reviews, `reviews:${match.started_at}/${match.id}`);
    const text = JSON.stringify({ format, value: save });
    await done(store.put({ text, recency: -save.playedAt }, `match:${match.id}`));
  }
}"""


@contextmanager
def counting_proxy(port):
    """Yields an address that relays to the server, and a list of the sizes of all that came back through it."""
    sizes = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)) as server:
                while True:
                    source = select.select([server, self.request], [], [])[0][0]
                    if not (data := source.recv(65536)):
                        return
                    if source is server:
                        sizes.append(len(data))
                    (self.request if source is server else server).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}", sizes
        proxy.shutdown()


def start_before_the_feed_is_read(table):
    """Deals, and then lets the feed catch up. The two would otherwise race, and the feed be read once or twice."""
    held = []
    table.page.route("**/feed?*", lambda route: held.append(route))
    table.start()
    with table.page.expect_request(lambda request: "cursor=" in request.url and not request.url.endswith("wait=0")):
        table.page.route("**/feed?*", lambda route: route.continue_())
        for route in held:
            route.continue_()


def first_visit_bytes(browser, server, *, service_workers):
    """Up to the answer to a first move, headers and API replies included.

    With `service_workers="allow"`, also the copy of the whole app that is made in the background for use offline.
    """
    with (
        counting_proxy(server.port) as (url, sizes),
        browser.new_context(**PHONE, service_workers=service_workers) as context,
    ):
        table = Table(context.new_page(), url, watchdog=None).visit()
        if service_workers == "allow":
            # Routing turns off the browser's cache, which the copy is partly made from.
            table.start()
        else:
            start_before_the_feed_is_read(table)
            # What the page fetches once the move is made is part of the background.
            table.page.route("**/assets/*", lambda route: route.abort())
        table.draw()
        if service_workers == "allow":
            table.page.evaluate("navigator.serviceWorker.ready")
        return sum(sizes)


def tap_ms(table, control):
    """From the touch to the frame that shows the press, and the longest that any event of the tap waits for a frame."""
    table.page.wait_for_function(AT_REST)
    table.page.evaluate("taken = { pointerdown: 16 }")
    control.tap()
    table.page.wait_for_timeout(500)  # Entries arrive only after the frame has been shown.
    taken = table.page.evaluate("taken")
    return taken["pointerdown"], max(taken.values())


def time_a_turn(table):
    taps = {"Draw": tap_ms(table, table.pile("stock"))}
    table.wait_for_phase("discard")
    taps["Select"] = tap_ms(table, table.card(table.cards()[-1]))
    taps["Sort"] = tap_ms(table, table.button("Sort"))
    taps["Discard"] = tap_ms(table, table.button("Discard"))
    table.wait_for_phase("draw")
    taps["Menu"] = tap_ms(table, table.button("Menu"))
    return taps


def deal_frame_rate(table):
    table.button("Restart").tap()
    table.page.evaluate(f"() => {{ window.dealFrames = ({FRAMES_OF_NEXT_DEAL})(); }}")
    table.button("Restart").tap()
    times = table.page.evaluate("dealFrames")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def report_speed(browser, server):
    with browser.new_context(**PHONE) as context:
        table = Table(context.new_page(), server.url, watchdog=None)
        table.page.add_init_script(TIME_TAPS)
        table.open_numbered().page.evaluate("navigator.serviceWorker.ready")
        context.new_cdp_session(table.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        turns, rates = zip(*[(time_a_turn(table), deal_frame_rate(table)) for _ in range(ROUNDS)], strict=True)

    print(f"With the CPU slowed {SLOWDOWN} times, over {ROUNDS} rounds:")
    for name in turns[0]:
        for place, what in enumerate(("press", "slowest event")):
            times = [turn[name][place] for turn in turns]
            print(f"  {name:8}{what:14} median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    print(f"  The deal: median {statistics.median(rates):.0f} frames a second, worst {min(rates):.0f}")


def start_and_move_ms(table):
    """The medians of a reload up to the cards, and of a draw up to its answer on the table."""
    starts, moves = [], []
    for _ in range(ROUNDS):
        starts.append(table.reload().page.evaluate("times.cards"))
        table.page.wait_for_function(AT_REST)
        table.page.wait_for_timeout(500)
        table.draw()
        table.wait_for_phase("discard")
        moves.append(table.page.evaluate("times.move"))
        table.button("Coach").click()
        table.answer_to(table.button("Undo").click)
    return statistics.median(starts), statistics.median(moves)


def report_saves(playwright, server):
    # On disk, as a private profile keeps its database in memory.
    options = {"executable_path": find_chromium(playwright), "args": FLAGS, **PHONE}
    with (
        tempfile.TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(profile, **options) as context,
    ):
        table = Table(context.new_page(), server.url, watchdog=None)
        table.page.add_init_script(TIME_TABLE)
        table.open_numbered(141, "learner").fast_forward()
        saved(table, "learner/141", lambda save: save["match"]["winner"])
        one = start_and_move_ms(table.open_numbered())
        table.page.evaluate(COPY_A_SAVE, DAYS)
        many = start_and_move_ms(table)
    for what, few, all_ in zip(("Start-up", "A move"), one, many, strict=True):
        print(f"{what}: {few:.0f} ms with one finished save, {all_:.0f} ms with {DAYS:,} ({all_ / few:.2f} times)")


def saved_table_ms(table):
    """From opening the address until the cards show, once the last visit's worker has had time to end."""
    times = []
    for _ in range(ROUNDS):
        table.page.goto(f"{table.url}/manifest.webmanifest")
        table.page.wait_for_timeout(2500)
        times.append(table.visit().wait_for_cards().page.evaluate("times.cards"))
    return statistics.median(times)


def report_offline(browser, server):
    with counting_proxy(server.port) as (url, sizes), browser.new_context(**PHONE) as context:
        table = Table(context.new_page(), url, watchdog=None).preset(speed="fast")
        table.page.add_init_script(TIME_TABLE)
        table.open_numbered(7, "master").page.evaluate("navigator.serviceWorker.ready")
        without = saved_table_ms(table)
        sizes.clear()
        download(table)
        print(f"Offline play is a download of {sum(sizes) / 1e6:.1f} MB")

        server.stop()
        shown = saved_table_ms(table)
        print(f"  A saved table shows in {shown:.0f} ms, against {without:.0f} ms online before the download")
        table.reload().page.evaluate("times.longestTask = 0")
        while idle_move(table, "master/7")["phase"] != "hand_over":
            pass
        print(f"  The page's longest task in a hand: {table.page.evaluate('times.longestTask') or 'under 50'} ms")

        table.page.goto(f"{url}/manifest.webmanifest")
        [first] = ask_worker(table.page, [{"method": "GET", "path": "/opponents"}])
        answers, analyses = zip(*(time_a_hand(table.page, number) for number in range(1, ROUNDS + 1)), strict=True)
    answers = [ms for hand in answers for ms in hand]
    print(f"  The worker is ready in {first['ms'] / 1000:.1f} s")
    for what, times in (("Master's answer", answers), ("A hand's analysis", analyses)):
        print(f"  {what}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def time_a_hand(page, number):
    def ask(method, path, body):
        [reply] = ask_worker(page, [{"method": method, "path": path, "body": json.dumps(body), "transcript": kept}])
        return json.loads(reply["body"]), next(iter(reply["transcripts"].values()), kept), reply["ms"]

    kept, answers = None, []
    match, kept, _ = ask("POST", "/matches", {"opponent": "master", "mode": "numbered", "number": number})
    while not match["hands"]:
        route, body = next_move(match)
        match, kept, ms = ask("POST", f"/matches/{match['id']}/{route}", body)
        answers += [ms] * (route == "discard")
    return answers, ask("GET", f"/matches/{match['id']}/hands/1/analysis", {})[2]


def report_first_visit(browser, server):
    first, whole = (first_visit_bytes(browser, server, service_workers=rule) for rule in ("block", "allow"))
    print(f"A first visit reaches its first move on {first / 1000:.1f} kB")
    print(f"The copy for use offline adds {(whole - first) / 1000:.1f} kB in the background")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/game.sqlite3") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f}")
        reports = {
            "bytes": lambda: report_first_visit(browser, server),
            "taps": lambda: report_speed(browser, server),
            "saves": lambda: report_saves(playwright, server),
            "offline": lambda: report_offline(browser, server),
        }
        for name, report in reports.items():
            if name in (sys.argv[1:] or reports):
                report()


if __name__ == "__main__":
    main()
