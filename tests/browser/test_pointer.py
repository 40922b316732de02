"""Touch and dragging."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import PHONE, centre, drag, drag_through, swipe, tap_twice
from tests.browser.policy import KNOCK_AT_ONCE, has_a_choice, next_move
from tests.browser.table import FINISHED

pytestmark = pytest.mark.slow


def play_a_hand(table, draw, discard, press):
    match = table.preset(speed="fast").open_numbered(27, "learner").match()
    while match["phase"] not in FINISHED:
        route, body = next_move(match)
        if route == "draw":
            table.wait_for_phase("draw")
            match = table.answer_to(lambda body=body: draw(table.pile(body["source"])))
            assert match["moves"][-1]["source"] == body["source"]
        elif route == "discard":
            match = table.answer_to(lambda body=body: discard(table.card(body["card"])))
            assert body["card"] not in match["cards"]
        else:
            press(table.card(body["discard"]))
            last = table.button(re.compile("^(Knock|Gin)$"))
            if has_a_choice(match, body["discard"]):
                press(last)
                last = table.button(re.compile("^Knock with"))
            match = table.answer_to(lambda last=last: press(last))
    assert "discard" in table.moves_sent
    assert len(table.moves_sent) == sum(move["seat"] == "you" for move in match["moves"])
    expect(table.panel("review").locator(".showdown")).to_be_visible()


def test_a_hand_by_touch(new_table):
    table = new_table(**PHONE)

    def tap(control):
        control.tap()

    def discard(card):
        card.tap()
        table.button("Discard").tap()

    play_a_hand(table, draw=tap, discard=discard, press=tap)


def test_a_hand_by_dragging(table):
    play_a_hand(
        table,
        draw=lambda pile: drag(table, pile, table.page.locator("[data-hand]")),
        discard=lambda card: drag(table, card, table.pile("upcard")),
        press=lambda control: control.click(),
    )


def test_a_hand_arranged_by_dragging_stays_so(table):
    first, *rest = table.open_numbered().cards()
    drag(table, table.card(first), table.card(rest[-1]))
    assert table.cards() == [*rest, first]
    expect(table.page.locator("[aria-pressed=true]")).to_have_count(0)
    drawn = table.draw()["moves"][-1]["card"]
    assert table.reload().cards() == [*rest, first, drawn]


def test_a_finger_drags_to_draw_reorder_and_discard(new_table):
    table = new_table(**PHONE).open_numbered()
    hand = centre(table.page.locator("[data-hand]"))
    table.answer_to(lambda: swipe(table, centre(table.pile("stock")), hand))
    card = table.cards()[-1]
    swipe(table, centre(table.card(card)), centre(table.card(table.cards()[0])))
    expect(table.page.locator("[data-card]").first).to_have_attribute("data-card", card)
    match = table.answer_to(lambda: swipe(table, centre(table.card(card)), centre(table.pile("upcard"))))
    assert match["moves"][1]["card"] == card


def test_a_drag_that_ends_nowhere_plays_nothing(table):
    table.open_numbered()
    drag(table, table.pile("stock"), table.page.locator(".scoreboard"))
    table.draw()
    card = table.card(table.cards()[0])
    resting = card.locator(".card").bounding_box()
    drag(table, card, table.page.locator(".scoreboard"))
    assert (table.moves_sent, card.locator(".card").bounding_box()) == (["draw"], resting)
    expect(table.page.locator("dialog")).to_have_count(0)


def test_a_finger_shows_its_press_before_it_lifts(new_table):
    table = new_table(**PHONE).open_numbered(27, "learner")
    sort, session = table.button("Sort"), table.page.context.new_cdp_session(table.page)
    x, y = centre(sort)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(sort).to_have_attribute("data-touched", "")
    expect(sort).to_have_css("filter", "brightness(0.85)")
    session.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    expect(sort).not_to_have_attribute("data-touched", "")


def test_a_card_that_slips_just_above_the_hand_is_not_discarded(new_table):
    table = new_table(size=(740, 340)).open_numbered()
    table.draw()
    under_the_pile = centre(table.pile("upcard"))[0]
    for edge in (table.card(table.cards()[0]), table.page.locator("[data-hand]")):
        start = centre(table.card(table.cards()[0]))
        drag_through(table, start, (under_the_pile, start[1]), (under_the_pile, edge.bounding_box()["y"] - 3))
    assert table.moves_sent == ["draw"]
    table.answer_to(lambda: drag(table, table.card(table.cards()[0]), table.pile("upcard")))


def test_a_discard_dragged_across_the_hand_leaves_it_sorted(new_table):
    table = new_table(size=(390, 844)).open_numbered()
    table.draw()
    *kept, last = table.cards()
    way = [centre(table.card(last)), centre(table.card(kept[1])), centre(table.pile("upcard"))]
    table.answer_to(lambda: drag_through(table, *way))
    table.button("Sort").click()
    # Sort takes a hand that was arranged by dragging back to melds first.
    expect(table.page.locator("#announcer")).to_have_text("Sorted by suit.")


def test_a_double_tap_is_told_by_time_and_distance(new_table):
    table = new_table(size=(390, 844), is_impatient=True).open_numbered(KNOCK_AT_ONCE)
    table.answer_to(lambda: tap_twice(table, centre(table.pile("upcard"))))
    expect(table.line).not_to_contain_text("You have drawn")
    tap_twice(table, centre(table.card("5C")))
    tap_twice(table, centre(table.button("Knock")))
    expect(table.page.locator("button:hover")).to_have_text("Knock with 3")
    table.button("Cancel").click()
    table.answer_to(lambda: tap_twice(table, centre(table.button("Discard"))))
    assert not re.search("Wait for|Draw first", table.line.inner_text())
    assert table.moves_sent == ["draw", "discard"]


def test_a_finger_taps_while_another_rests_on_the_felt(new_table):
    table = new_table(**PHONE, is_impatient=True).open_numbered()
    session, resting = table.page.context.new_cdp_session(table.page), {"x": 15, "y": 300, "id": 0}

    def tap(control):
        x, y = centre(control)
        finger = {"x": x, "y": y, "id": 1}
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [resting, finger]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [finger]})

    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [resting]})
    card = table.answer_to(lambda: tap(table.pile("stock")))["cards"][0]
    table.wait_for_phase("discard")
    tap(table.card(card))
    assert table.answer_to(lambda: tap(table.button("Discard")))["moves"][1]["card"] == card


# Both presses are made in the instant that the review comes up, however busy this machine is.
PRESS_LATE = """() => new Promise((done) => {
  const presses = [new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }),
    new KeyboardEvent("keydown", { key: "n", bubbles: true, cancelable: true })];
  new MutationObserver((_, observer) => {
    const next = document.querySelector("[data-panel=review] .primary");
    if (!next) return;
    observer.disconnect();
    for (const press of presses) next.dispatchEvent(press);
    done();
  }).observe(document.body, { childList: true, subtree: true });
})"""


def test_a_skip_that_comes_too_late_does_not_deal_the_next_hand(new_table):
    table = new_table(is_impatient=True).preset(speed="fast").open_numbered(KNOCK_AT_ONCE)
    table.draw("upcard")
    table.page.evaluate(f"() => {{ window.pressed = ({PRESS_LATE})(); }}")
    [option, *_] = (match := table.match())["knock_options"]
    table.api("POST", f"/matches/{match['id']}/knock", {"discard": option["discard"], "melds": option["melds"]})
    table.page.evaluate("pressed")
    expect(table.panel("review").locator(".lesson .lead")).to_be_visible()
    assert table.moves_sent == ["draw"]
