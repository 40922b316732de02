"""Checking the coach: the play so far, their hand, how it ends, and playing on."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.policy import SOUND
from tests.browser.stored import expect_cards


@pytest.mark.slow
def test_a_verdict_is_checked_by_keyboard_and_played_on_without_touching_the_match(table):
    analysis = table.review_a_careless_hand()
    error = next(decision for decision in analysis["decisions"] if decision["grade"] not in SOUND)
    before, keys = table.match(), table.page.keyboard
    table.button("Replay").click()
    table.button("Next error").click()
    expect(table.page.locator(".plaque")).to_contain_text("You 0, Learner 0")
    keys.press("l")
    panel = table.panel("evidence")
    expect(panel.locator("tbody tr")).to_have_count(error["move_index"] // 2 + 1)

    keys.press("Tab")
    keys.press("ArrowRight")
    real = analysis["frames"][error["move_index"]]["opponent"]["cards"]
    expect(panel.locator(".beliefs .real")).to_have_count(10)
    assert sorted(panel.locator(".beliefs .real").evaluate_all("all => all.map(e => e.dataset.belief)")) == sorted(real)
    expect(panel.locator(f"[data-belief='{real[0]}'] .spoken")).to_have_text(re.compile(r"of \w+: .*%, really theirs"))
    keys.press("ArrowRight")
    expect(panel.get_by_role("list", name="How it ends")).to_have_count(len(error["options"]))
    expect(panel.locator(".how-it-ends > li").nth(1)).to_contain_text("Your move")

    table.button("Play on from here").press("Enter")
    expect_cards(table, error["position"]["cards"])
    review = table.play_on_to_the_end(error["best"])
    outcomes = table.panel("endings").locator(".outcome")
    expect(outcomes.first).to_contain_text(error["grade"].title())
    expect(outcomes.last).to_contain_text(str(review["points"]))
    expect(table.panel("endings")).to_contain_text("One deal proves nothing")
    table.button("Done").click()
    expect(table.page.get_by_role("slider", name="Move")).to_have_value(str(error["move_index"] + 1))
    assert (table.moves_sent, table.match()["version"]) == ([], before["version"])


@pytest.mark.slow
def test_a_live_hand_can_be_looked_into_only_after_a_hint(table):
    table.open_numbered().draw()
    table.button("Coach").click()
    expect(table.button("Look closer")).to_have_count(0)
    table.button("Hint").click()
    expect(table.look_closer("Their hand").locator(".belief.held[data-belief]")).to_have_count(11)
    expect(table.page.locator(".beliefs .real")).to_have_count(0)


@pytest.mark.slow
def test_a_drill_keeps_its_answer_until_it_is_found_and_is_still_there_after_playing_on(table):
    own = [set(drill["table"]["cards"]) for drill in table.open_numbered(7, "learner").blunder_into_drills(1)]
    table.visit("/#/drills").button("Show me").wait_for()
    # A position that is only mixed in has no hidden cards to play on with.
    while set(cards := table.cards()) not in own:
        table.button("Show me").click()
        table.button("Next").press("Enter")
        table.button("Show me").wait_for()
    table.look_closer("Their hand").locator(".beliefs").wait_for()
    expect(table.page.locator(".beliefs .real")).to_have_count(0)
    expect(table.look_closer("How it ends")).to_contain_text("Find your move first")
    expect(table.button("Play on from here")).to_have_count(0)
    table.button("Close").click()

    table.button("Show me").click()
    table.button("Options").wait_for()
    table.look_closer()
    table.button("Play on from here").click()
    expect(table.line).to_contain_text("counts for nothing")
    expect_cards(table, cards)
    table.button("Leave").click()
    table.button("Close").click()
    expect(table.line).to_contain_text("The answer")
