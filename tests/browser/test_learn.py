"""Learn to play, and the words that can be pressed. The lessons' own rules are tested in Node."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import centre, tap_twice
from tools.tutorials.__main__ import FOLDER

STEPS = json.loads((FOLDER / "learn.json").read_text(encoding="utf-8"))["steps"]


def do(table, task):
    if task.get("move") in ("stock", "upcard"):
        table.pile(task["move"]).click()
    elif "move" in task:
        table.make({"action": task["move"], "card": task["cards"][0]})
    else:
        for card in task["cards"]:
            table.card(card).click()


def follow(table, steps):
    """Goes through the steps, and stops at the last."""
    for step in [step for step in steps[:-1] if not step.get("isBrief")]:
        expect(table.line).to_contain_text(re.sub("[♣♦♥♠]", "", step["caption"]))
        expect(table.page.locator("main :focus")).to_have_count(1)
        if "task" in step:
            do(table, step["task"])
        else:
            table.page.keyboard.press("n")


def finish_the_last_lesson(table):
    starts = [index for index, step in enumerate(STEPS) if "lesson" in step]
    follow(table.visit(f"/#/learn/{len(starts)}"), STEPS[starts[-1] :])


@pytest.mark.slow
def test_a_beginner_goes_through_the_lessons_with_no_connection_and_into_a_practice_match(table):
    table.watchdog.requests_may_fail = True
    table.preset(speed="fast").visit().button("Learn to play").click()
    table.wait_for_cards()
    assert not re.search(
        "deadwood|knock|stock|upcard|discard|meld", table.page.locator("main").aria_snapshot(), re.IGNORECASE
    )
    table.page.context.set_offline(True)
    follow(table, STEPS)
    table.page.context.set_offline(False)
    assert table.moves_sent == []

    table.button("Play Learner").click()
    expect(table.page.locator(".mode")).to_have_text("Practice")
    [match] = table.api("GET", "/matches")["items"]
    assert (match["opponent"], match["mode"]) == ("learner", "practice")
    table.button("Deadwood").click()
    expect(table.panel("glossary")).to_contain_text("in no set or run")


@pytest.mark.slow
def test_a_double_tap_on_next_skips_no_step(new_table):
    starts = [index for index, step in enumerate(STEPS) if "lesson" in step]
    start = next(index for index in starts if not {"task", "isBrief"} & {*STEPS[index], *STEPS[index + 1]})
    table = new_table(is_impatient=True).visit(f"/#/learn/{starts.index(start) + 1}").wait_for_cards()
    tap_twice(table, centre(table.button("Next")))
    expect(table.line).to_contain_text(re.sub("[♣♦♥♠]", "", STEPS[start + 1]["caption"]))


@pytest.mark.slow
def test_the_demonstration_outlasts_a_tap_outside_and_ends_at_the_live_match(table):
    table.visit().start("Careful", "Ranked").visit("/#/watch").button("Pause").click()
    while not table.panel("demo").count():
        table.button("Next step").click()
    table.page.mouse.click(2, 2)
    while not table.button("Resume match").count():
        table.button("Next step").click()
    table.button("Resume match").click()
    expect(table.page.locator(".mode")).to_have_text("Ranked")
    assert len(table.api("GET", "/matches")["items"]) == 1
