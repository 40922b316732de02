"""Study from end to end. Its controllers are tested in `tests/frontend/study.test.js`."""

import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import create_engine, update

from gin_rummy.store.tables import DRILLS
from tests.browser.policy import SOUND
from tests.browser.stored import expect_cards, play_turn


def let_a_minute_pass(server, drills):
    engine = create_engine(server.database_url)
    with engine.begin() as connection:
        own = DRILLS.c.id.in_([drill["id"] for drill in drills])
        connection.execute(update(DRILLS).where(own).values(due_at=DRILLS.c.due_at - 60_000))
    engine.dispose()


def ranking(table):
    table.button("Moves").click()
    return table.panel("options").locator("tbody").all_inner_texts()


@pytest.mark.slow
def test_a_blunder_reaches_history_weaknesses_and_drills_and_only_a_missed_drill_comes_back(table, server):
    page = table.page
    drills = table.open_numbered(7, "learner").blunder_into_drills(2)
    worst = table.api("GET", f"/players/me/history/{table.match()['id']}")["worst_moves"][0]
    assert worst["grade"] == "blunder"

    table.menu("My games")
    page.locator(".past-match .row").click()
    expect(page.locator(".score-sheet tbody tr").nth(worst["hand_number"] - 1).locator(".blunder")).to_be_visible()
    page.locator(".worst-moves").get_by_role("button", name="Replay").first.click()
    expect(table.line).to_contain_text("Blunder")
    expect(table.line).to_contain_text(re.sub("[♣♦♥♠]", "", worst["reason"]))
    table.button("Leave the replay").click()
    page.locator(".worst-moves").wait_for()
    table.button("Back").click()
    expect(page.locator(".past-match .row")).to_be_focused()
    page.keyboard.press("Escape")
    table.menu("Improve")

    table.way("Progress").click()
    expect(page.locator(f"[data-kind={worst['kind']}]")).to_be_visible()
    table.button("Back").click()

    table.way("Drills").click()
    for place, drill in enumerate(drills):
        options = table.api("POST", "/tools/analysis", {"position": drill["position"]})["options"]
        expect_cards(table, drill["table"]["cards"])
        if place == 0:
            table.make(next(option["move"] for option in options if option["grade"] not in SOUND))
            expect(table.line).to_contain_text("There is better")
        table.make(options[0]["move"])
        expect(page.locator(".corner")).to_contain_text("Back tomorrow" if place else "Back in a minute")
        # By key, as presses on one spot in quick succession count as one.
        table.button(re.compile("^(Next|Done)$")).press("Enter")
    in_round = int(page.locator(".plaque strong").inner_text().split()[-1])
    for _ in range(len(drills), in_round):
        table.button("Show me").press("Enter")
        expect(page.locator(".corner")).to_contain_text("Mixed in")
        table.button(re.compile("^(Next|Done)$")).press("Enter")
    expect(page.locator("main")).to_contain_text(f"{len(drills) - 1} of {in_round} solved")

    let_a_minute_pass(server, drills)
    table.button("More drills").click()
    expect(page.locator(".plaque")).to_contain_text(re.compile("Drill 1 of [12] "))
    expect_cards(table, drills[0]["table"]["cards"])


@pytest.mark.slow
def test_a_positions_link_opens_the_same_ranking_in_a_fresh_browser_and_a_damaged_one_says_why(table, new_table):
    table.visit("/#/board").page.get_by_label("Type or paste").fill("♣A23 ♦25 ♥589T ♠5")
    table.button("Add").click()
    expect(table.page.locator("[data-pick].cards")).to_have_count(10)
    table.page.locator("[data-pick=KS]").click()
    table.page.get_by_role("radio", name="Discards").check()
    table.page.locator("[data-pick=KD]").click()
    table.button("Rank the moves").click()
    moves = ranking(table)
    expect(table.panel("options")).to_contain_text("The score is 0–0.")
    table.button("Close").click()
    table.button("Share this position").click()
    link = table.page.get_by_label("Its link").input_value().removeprefix(table.url)

    fresh = new_table().visit(link)
    assert (ranking(fresh), len(moves) >= 11) == (moves, True)

    fresh.watchdog.requests_may_fail = True
    fresh.visit(link.replace("AC", "<img src=x>"))
    expect(fresh.page.locator(".desk-message")).to_contain_text("This line is damaged")
    expect(fresh.page.get_by_label("Type or paste")).to_have_value(re.compile("<img src=x>2C3C"))


@pytest.mark.slow
def test_a_match_begun_on_one_device_is_finished_on_a_linked_one(table, new_table):
    begun = play_turn(table.preset(speed="fast").visit().start("Learner", "Ranked"))
    table.your_player()
    table.button("Link a device").click()
    table.button("Show a code").click()
    code = table.page.locator(".link-code strong").inner_text()

    other = new_table(size=(390, 844)).preset(speed="fast").visit()
    other.your_player()
    other.button("Link a device").click()
    other.page.get_by_label("The code").fill(code.lower())
    other.button("Link").click()
    other.button("Yes, link").click()
    other.button("See your matches").click()
    other.button("Resume against Learner").click()
    expect_cards(other, begun["cards"])
    play_turn(other)
    ended = other.fast_forward()
    assert ended["id"] == begun["id"]

    table.visit("/#/history")
    expect(table.page.locator(".past-match .score")).to_have_text("{you}–{opponent}".format(**ended["score"]))
