"""Turns, declarations and reviews, by mouse."""

import re

import pytest
from playwright.sync_api import expect

from gin_rummy import Seat, new_match
from tests.browser.policy import GIN_AT_ONCE, KNOCK_AT_ONCE


def test_a_first_visit_needs_one_press_and_a_return_visit_none(table):
    table.visit()
    expect(table.page.get_by_role("radio", name="Ranked")).to_be_checked()
    table.button("Play").click()
    match = table.wait_for_cards().draw()
    assert match["mode"] == "ranked"
    assert sorted(table.reload().cards()) == sorted(match["cards"])


def test_a_tap_only_selects_and_shows_the_deadwood_that_would_be_left(table):
    match = table.open_numbered().draw()
    drawn = match["moves"][-1]["card"]
    expect(table.card(drawn)).to_have_accessible_name(re.compile("just drawn"))
    card, after = match["discard_options"][0].values()
    resting = table.card(card).bounding_box()["y"]

    table.card(card).click()
    expect(table.card(card)).to_have_attribute("aria-pressed", "true")
    expect(table.page.locator(".deadwood strong")).to_have_text([str(match["deadwood"]), str(after)])
    assert table.card(card).bounding_box()["y"] < resting
    table.card(card).click()
    expect(table.card(card)).to_have_attribute("aria-pressed", "false")
    assert table.moves_sent == ["draw"]


def test_a_control_that_cannot_be_used_says_why(table):
    def refuses(control, reason):
        expect(control).to_be_disabled()
        control.click(force=True)
        expect(table.line).to_contain_text(reason)

    table.open_numbered()
    refuses(table.button("Discard"), "Draw first")
    match = table.draw("upcard")
    refuses(table.pile("stock"), "You have drawn")
    refuses(table.button("Discard"), "First select")
    expect(table.card(match["locked_card"])).to_have_accessible_name(re.compile("can’t be returned"))
    table.card(match["locked_card"]).click()
    refuses(table.button("Discard"), "can’t go back")
    table.card(match["discard_options"][0]["card"]).click()
    refuses(table.button("Knock"), "A knock needs 10 or less")
    assert table.moves_sent == ["draw"]


def test_a_double_tap_sends_one_move(table):
    table.open_numbered(KNOCK_AT_ONCE)
    table.answer_to(table.pile("upcard").dblclick)
    table.card("5C").click()
    table.page.set_viewport_size({"width": 390, "height": 844})
    table.button("Knock").dblclick()  # The declaration's own button opens under the second tap.
    table.button("Cancel").click()
    table.answer_to(table.button("Discard").dblclick)
    assert table.moves_sent == ["draw", "discard"]


def test_the_declaration_lists_layouts_and_cancel_changes_nothing(table):
    before = table.open_numbered(KNOCK_AT_ONCE).draw("upcard")
    cards = table.cards()
    table.open_declaration("5C")
    layouts = table.panel("declare").locator(".choice")
    expect(layouts.locator("strong")).to_have_text(["Deadwood 3", "Deadwood 9"])
    expect(layouts.first.locator("small").get_by_role("img", name="four of diamonds")).to_be_visible()
    expect(layouts.last.locator("small").get_by_role("img", name="four of diamonds")).to_have_count(0)

    table.button("Cancel").click()
    assert (table.cards(), table.match()["version"]) == (cards, before["version"])

    table.button("Knock").click()
    layouts.last.click()
    match = table.confirm_declaration()
    assert table.api("GET", f"/matches/{match['id']}/hands/1/review")["you"]["deadwood"] == 9


def test_discarding_with_gin_in_hand_asks_first(table):
    table.preset(speed="fast").open_numbered(GIN_AT_ONCE).draw("upcard")
    table.card("9D").click()
    table.button("Discard").click()
    expect(table.panel("confirm")).to_contain_text("Pass up gin?")
    table.button("Cancel").click()
    assert table.moves_sent == ["draw"]
    table.button("Gin").click()
    expect(table.panel("review").locator(".sum")).to_contain_text("25 Gin bonus")


@pytest.mark.slow
def test_gin_may_be_passed_up(table):
    table.open_numbered(GIN_AT_ONCE).draw("upcard")
    table.card("9D").click()
    table.button("Discard").click()
    assert table.answer_to(table.button("Discard anyway").click)["moves"][1]["action"] == "discard"


def test_the_review_shows_layoffs_and_the_sum_and_opens_again_from_the_score_sheet(table):
    table.preset(speed="fast").open_numbered(KNOCK_AT_ONCE).draw("upcard")
    table.knock("5C")
    review = table.panel("review")
    expect(review.get_by_role("img", name="three of diamonds, four of diamonds laid off, five of")).to_be_visible()
    expect(review.locator(".sum strong")).to_have_text(["31", "3", "28"])

    table.answer_to(table.button("Next hand").click)
    table.page.get_by_role("button", name="Score sheet").click()
    table.button("Hand 1").click()
    expect(review.locator(".sum strong")).to_have_text(["31", "3", "28"])


def test_the_review_gives_each_of_the_opponents_reasons(table):
    match = table.open_numbered().fast_forward(until=["hand_over"])
    moves = table.api("GET", f"/matches/{match['id']}/hands/1/review")["moves"]
    reasons = [re.sub("[♣♦♥♠]", "", move["reason"]) for move in moves if move["seat"] == "opponent"]
    assert reasons
    expect(table.page.locator(".reason")).to_have_text(reasons)


def test_the_opponents_turn_is_shown_card_by_card_and_takes_input_meanwhile(table):
    table.page.clock.install()
    table.open_numbered().draw()
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 60)
    card = table.cards()[-1]
    table.discard(card)
    fan = table.page.locator(".fan .card")
    expect(table.pile("upcard").locator(".place").last).to_have_attribute("data-glide", card)
    expect(fan).to_have_count(10)
    table.page.clock.run_for(800)
    expect(fan).to_have_count(11)
    expect(table.line).to_contain_text(re.compile("Careful (took|drew)"))

    assert table.draw()["phase"] == "discard"
    expect(fan).to_have_count(10)


def test_a_press_on_an_upcard_that_is_about_to_change_takes_nothing(table):
    table.page.clock.install()
    table.open_numbered(611, "learner").draw()
    table.stop_the_clock()
    match = table.discard(table.cards()[-1])
    table.page.clock.run_for(500)
    table.pile("upcard").click(force=True)
    expect(table.pile("upcard").locator(".place").last).to_have_attribute("data-glide", match["upcard"])

    # Nor does a press that began before the new card could be seen.
    table.page.clock.run_for(100)
    table.page.keyboard.press("Shift")
    table.page.mouse.down()
    table.page.clock.run_for(1000)
    table.wait_for_phase("draw")
    table.page.mouse.up()
    table.page.clock.run_for(1000)
    assert table.moves_sent == ["draw", "discard"]
    assert table.draw("upcard")["locked_card"] == match["upcard"]


def test_a_hands_end_is_played_out_on_the_felt_and_a_press_skips_it(table):
    table.page.clock.install()
    table.open_numbered(KNOCK_AT_ONCE).draw("upcard")
    table.stop_the_clock()
    with table.page.expect_response("**/review"):
        table.knock("5C")
    expect(table.page.locator(".banner")).to_contain_text("You knock")
    table.run_the_clock_until("with 3 deadwood")
    expect(table.page.locator(".spread .card")).to_have_count(10)
    table.run_the_clock_until("laid off 4 5")
    expect(table.page.locator(".hand .received")).to_have_count(2)
    expect(table.page.locator(".scoreboard strong")).to_have_text(["0", "0"])
    expect(table.page.locator("#announcer")).to_contain_text("laid off four of diamonds five of diamonds")
    table.page.mouse.click(30, 300)
    expect(table.panel("review").locator(".lesson .lead")).to_be_visible()
    expect(table.panel("review").locator(".turns")).to_be_hidden()
    expect(table.page.locator(".scoreboard strong")).to_have_text(["28", "0"])


def test_arrows_choose_a_layout_at_once_and_the_table_keeps_to_the_one_declared(table):
    table.open_numbered(KNOCK_AT_ONCE).draw("upcard")
    table.open_declaration("5C")
    table.page.keyboard.press("ArrowDown")
    expect(table.button("Knock with 9")).to_be_focused()
    table.answer_to(lambda: table.page.keyboard.press("Enter"))
    table.reload().wait_for_phase("hand_over")
    expect(table.page.locator("[data-deadwood]")).to_have_text("9")
    expect(table.page.locator(".bracket")).to_have_text(["set", "set"])


def test_face_down_cards_give_nothing_away(table):
    table.open_numbered(7)
    hand = new_match("match-7").hand
    html = table.page.content()
    assert [card for card in (*hand.cards[Seat.SECOND], *hand.stock) if f'"{card}"' in html] == []
    backs = table.page.locator(".fan .card, [data-pile=stock] .card").evaluate_all("all => all.map(e => e.outerHTML)")
    assert len(set(backs)) == 1
