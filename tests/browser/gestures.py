"""What a mouse and fingers do, beyond a click."""

import time

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}

# Playwright aims and presses in no time. On a quick machine the page would take two presses near one spot for a double
# tap, or a press on what has only just appeared for a late one, and ignore it. With this script, a key, or a press
# that was aimed anew, is stamped a second later.
UNHURRIED = """{
  let pauses = 0;
  addEventListener("pointermove", () => { pauses += 1; }, true);
  addEventListener("touchstart", () => { pauses += 1; }, true);
  const delay = (event, seconds) =>
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 1000 * seconds });
  addEventListener("click", (event) => delay(event, pauses), true);
  addEventListener("keydown", (event) => delay(event, 1), true);
}"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_through(table, start, *points):
    table.page.mouse.move(*start)
    table.page.mouse.down()
    for point in points:
        table.page.mouse.move(*point, steps=3)
    table.page.mouse.up()


def drag(table, source, target):
    drag_through(table, centre(source), centre(target))


def swipe(table, start, end):
    session = table.page.context.new_cdp_session(table.page)
    halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, points in [("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


def tap_twice(table, point):
    """A double tap as iOS reports it: two first clicks. They are stamped 150 ms apart, however busy this machine is."""
    session, began = table.page.context.new_cdp_session(table.page), time.time()
    for tap in range(2):
        for kind in ("mousePressed", "mouseReleased"):
            place = {"x": point[0] + 3 * tap, "y": point[1], "timestamp": began + 0.15 * tap}
            session.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **place})
    session.detach()
