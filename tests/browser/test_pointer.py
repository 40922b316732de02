"""Touch and dragging."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.policy import has_a_choice, next_move
from tests.browser.table import FINISHED

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(table, source, target):
    end = centre(target)
    table.page.mouse.move(*centre(source))
    table.page.mouse.down()
    table.page.mouse.move(*end, steps=3)
    table.page.mouse.up()


def swipe(table, start, end):
    session = table.page.context.new_cdp_session(table.page)
    halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, points in [("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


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
                last = table.button(re.compile("^(Knock with|Declare gin)"))
            match = table.answer_to(lambda last=last: press(last))
    assert "discard" in table.moves_sent
    assert len(table.moves_sent) == sum(move["seat"] == "you" for move in match["moves"])
    expect(table.panel("review").locator(".showdown")).to_be_visible()


@pytest.mark.slow
def test_a_hand_by_touch(new_table):
    table = new_table(**PHONE)

    def tap(control):
        control.tap()

    def discard(card):
        card.tap()
        table.button("Discard").tap()

    play_a_hand(table, draw=tap, discard=discard, press=tap)


@pytest.mark.slow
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


@pytest.mark.slow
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
