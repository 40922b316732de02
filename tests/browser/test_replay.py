"""Replay and Try again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.policy import GIN_AT_ONCE, SOUND
from tests.browser.stored import expect_cards
from tests.browser.table import FINISHED


def expect_step(table, analysis, step):
    frame = analysis["frames"][step]
    expect(table.page.get_by_role("slider", name="Move")).to_have_value(str(step))
    expect(table.pile("stock")).to_have_attribute("aria-label", f"Stock, {frame['stock_count']} cards")
    assert sorted(table.cards()) == sorted(frame["you"]["cards"])


def shown_in_fan(table):
    return sorted(table.page.locator(".fan .place").evaluate_all("all => all.map(place => place.dataset.glide)"))


def errors_of(analysis):
    return [decision for decision in analysis["decisions"] if decision["grade"] not in SOUND]


@pytest.mark.slow
def test_a_replay_steps_by_buttons_keys_and_chart_and_can_hide_the_opponents_cards(table):
    analysis = table.review_a_careless_hand()
    last, keys = len(analysis["frames"]) - 1, table.page.keyboard
    table.button("Replay").click()
    expect_step(table, analysis, 0)
    table.button("Next move").click()
    expect_step(table, analysis, 1)
    table.button("Previous move").click()
    table.button("Next error").click()
    error = errors_of(analysis)[0]
    expect_step(table, analysis, error["move_index"] + 1)
    expect(table.line).to_contain_text(error["grade"].title())
    expect(table.page.locator("#announcer")).to_contain_text(f"{error['grade'].title()}, ")

    for key, step in [("End", last), ("ArrowRight", last), ("ArrowLeft", last - 1), ("Home", 0), ("ArrowLeft", 0)]:
        keys.press(key)
        expect_step(table, analysis, step)
    keys.press("e")
    expect_step(table, analysis, error["move_index"] + 1)
    keys.press("End")
    keys.press("e")
    expect(table.line).to_contain_text("no error of yours after this move")
    chart = table.page.locator(".timeline .chart").bounding_box()
    table.page.mouse.click(chart["x"] + chart["width"] * 3 / last, chart["y"] + chart["height"] / 2)
    expect_step(table, analysis, 3)

    # The third move is the opponent's draw from the stock.
    assert shown_in_fan(table) == sorted(analysis["frames"][3]["opponent"]["cards"])
    expect(table.line.locator(".chip").first).to_be_visible()
    table.button("Show Learner’s cards").click()
    expect(table.line).to_have_text("Learner drew from the stock.")
    assert all(place.startswith("fan-") for place in shown_in_fan(table))

    keys.press("v")
    expect(table.button("Show Learner’s cards")).to_have_attribute("aria-pressed", "true")

    keys.press("Escape")
    expect(table.panel("review")).to_be_visible()
    assert table.moves_sent == []


@pytest.mark.slow
def test_try_again_hides_the_answer_takes_any_sound_move_and_leaves_the_match_alone(table):
    analysis = table.review_a_careless_hand()
    table.answer_to(table.button("Next hand").click)
    before = table.match()
    table.page.locator(".scoreboard").click()
    table.button("Hand 1").click()
    table.unfold_review()
    table.button("Try again").first.click()
    error = errors_of(analysis)[0]
    expect_cards(table, error["position"]["cards"])
    expect(table.line).to_contain_text("Find a better move")
    assert all(place.startswith("fan-") for place in shown_in_fan(table))

    table.card(error["played"]["card"]).focus()
    table.page.keyboard.press("d")
    expect(table.line).to_contain_text("There is better")
    expect(table.line.locator(".chip")).to_have_count(1)
    least_sound = [option for option in error["options"] if option["grade"] in SOUND][-1]
    table.make(least_sound["move"])
    expect(table.line).to_contain_text("Well found")
    expect(table.line.locator(".grade")).to_contain_text(least_sound["grade"].title())
    expect(table.page.locator(":focus")).to_have_text(re.compile("Next error|Done"))

    table.button("Leave the replay").click()
    table.button("Back").click()
    table.button("Close").click()
    expect_cards(table, before["cards"])
    assert (table.moves_sent, table.match()["version"]) == (["next-hand"], before["version"])


@pytest.mark.slow
def test_a_gin_that_was_passed_up_can_be_declared_again_or_shown(table):
    match = table.open_numbered(GIN_AT_ONCE, "learner").draw("upcard")
    table.api("POST", f"/matches/{match['id']}/discard", {"card": "KD"})
    table.fast_forward(until=FINISHED)
    table.unfold_review()
    table.page.locator(".verdict.blunder").first.get_by_role("button", name="Try again").click()
    table.make({"action": "knock", "card": "9D"})
    expect(table.line).to_contain_text("Well found: go gin, discarding 9")

    table.button("Replay").click()
    table.button("Next move").click()
    table.button("Try again").click()
    table.button("Show me").click()
    expect(table.line).to_contain_text("The answer: go gin, discarding 9")
    expect(table.card("9D")).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_try_again_shows_the_discards_and_the_lesson_and_returns_to_its_place_in_the_review(table):
    error = errors_of(table.review_a_careless_hand())[-1]
    table.button("Try again").last.click()
    discarded = table.page.locator("[data-tracked]:has(.discarded)")
    expect(discarded.first).to_be_visible()
    tracked = discarded.evaluate_all("cells => cells.map(cell => cell.dataset.tracked)")
    assert sorted(tracked) == sorted(error["position"]["discard_pile"])
    table.page.set_viewport_size({"width": 390, "height": 664})
    expect(table.page.locator(".discards")).to_be_in_viewport(ratio=1)
    table.button("Show me").click()
    expect(table.line).to_contain_text(re.sub("[♣♦♥♠]", "", error["reason"]))

    table.button("Done").click()
    expect(table.button("Try again").last).to_be_focused()
    expect(table.button("Try again").last).to_be_in_viewport()
