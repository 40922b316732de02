"""What a first visit transfers, how soon a tap shows on a slow phone, and the deal's frame rate."""

import os
import select
import socket
import socketserver
import statistics
import tempfile
import threading
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.table import Table
from tests.support.server import Server

PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
SLOWDOWN = 4
ROUNDS = 8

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


@contextmanager
def counting_proxy(port):
    """Yields an address that relays to the server, and a list of the sizes of all that came back through it."""
    sizes = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(ConnectionError):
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


def first_visit_bytes(browser, server, *, service_workers):
    """Up to the answer to a first move, headers and API replies included.

    With `service_workers="allow"`, also the copy of the whole app that is made in the background for use offline.
    """
    with (
        counting_proxy(server.port) as (url, sizes),
        browser.new_context(**PHONE, service_workers=service_workers) as context,
    ):
        table = Table(context.new_page(), url, watchdog=None).visit().start()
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


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/game.sqlite3") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f}")
        first, whole = (first_visit_bytes(browser, server, service_workers=rule) for rule in ("block", "allow"))
        print(f"A first visit reaches its first move on {first / 1000:.1f} kB")
        print(f"The copy for use offline adds {(whole - first) / 1000:.1f} kB in the background")
        report_speed(browser, server)


if __name__ == "__main__":
    main()
