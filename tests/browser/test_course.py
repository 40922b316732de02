"""The course from end to end. Each chapter's own rules are tested in Node."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_learn import finish_the_last_lesson
from tools.course.__main__ import FILE

STEPS = json.loads(FILE.read_text(encoding="utf-8"))["chapters"]["outs"]["steps"]


@pytest.mark.slow
def test_a_newcomer_goes_on_from_learn_to_play_through_the_first_chapter_with_no_connection(table):
    page, table.watchdog.requests_may_fail = table.page, True
    table.preset(speed="fast").visit().button("Learn to play").click()
    finish_the_last_lesson(table.wait_for_cards())
    table.button("The course").click()
    table.way("Counting outs").click()
    page.context.set_offline(True)
    for number, step in enumerate(STEPS, 1):
        expect(page.locator(".plaque")).to_contain_text(f"Step {number} of")
        expect(page.locator("main :focus")).to_have_count(1)
        if "options" in step:
            table.make(step["options"][0]["move"])
            expect(table.line).to_contain_text("Well found")
        elif "pick" in step:
            for card in step["pick"]["answer"]:
                page.locator(f"[data-choice='{card}']").click()
            table.button("Check").click()
            expect(table.line).to_contain_text("That’s right")
        table.button("Next").press("Enter")
    asked = sum("why" in step for step in STEPS)
    expect(page.locator("main")).to_contain_text(f"{asked} of {asked} right")

    with page.expect_response(lambda reply: reply.url.endswith("/lessons") and reply.request.method == "POST"):
        page.context.set_offline(False)
    assert table.api("GET", "/players/me/lessons")["chapters"] == ["outs"]
    table.button("Next chapter").click()
    expect(page.locator(".plaque")).to_contain_text("The upcard")
    table.button("Leave").click()
    expect(table.way("Counting outs")).to_contain_text("Done")
    table.visit("/#/course?kind=hasty_knock")
    expect(page.locator(".plaque")).to_contain_text("When to knock")
