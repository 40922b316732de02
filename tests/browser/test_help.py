"""Hint, Undo and the card tracker."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.policy import KNOCK_AT_ONCE
from tests.browser.stored import expect_cards, notice, play_turn

pytestmark = pytest.mark.slow

WARNING = "After a hint or an undo, this match will set no record."


def tracked(table, state, within="main"):
    cells = table.page.locator(f"{within} [data-tracked]:has(.{state})")
    return sorted(cells.evaluate_all("cells => cells.map(cell => cell.dataset.tracked)"))


def ask_for_hint(table):
    table.button("Coach").click()
    table.button("Hint").click()


def test_a_hint_warns_first_then_lists_the_best_moves_and_selects_the_first(table):
    table.open_numbered().draw()
    table.page.keyboard.press("c")
    coach = table.panel("coach")
    expect(coach).to_contain_text(WARNING)
    table.page.keyboard.press("Enter")
    assert not table.match()["assisted"]

    with table.page.expect_response("**/hint") as reply:
        table.button("Hint").click()
    options = reply.value.json()["options"]
    expect(coach.locator(".hints li")).to_contain_text([re.sub("[♣♦♥♠]", "", each["reason"]) for each in options])
    losses = [-float(text.replace("−", "-")) for text in coach.locator(".hints .grade b").all_inner_texts()]
    assert losses == pytest.approx([option["loss"] for option in options if option["grade"] != "best"], abs=0.051)
    assert table.match()["assisted"]

    table.button("To the table").click()
    expect(table.card(options[0]["move"]["card"])).to_have_attribute("aria-pressed", "true")
    expect(table.line).to_contain_text("Hint: discard")
    table.answer_to(table.button("Discard").click)
    table.button("Coach").click()
    expect(coach).to_contain_text("This match has had help")
    expect(coach.locator(".hints")).to_have_count(0)


def test_a_hint_leaves_the_hand_in_view_and_takes_the_place_of_an_earlier_refusal(new_table):
    table = new_table(size=(320, 568))
    table.open_numbered().button("Discard").click(force=True)
    expect(table.line).to_contain_text("Draw first")
    ask_for_hint(table)
    table.page.locator(".hints").wait_for()
    coach, hand = table.panel("coach").bounding_box(), table.page.locator("[data-hand]").bounding_box()
    assert coach["y"] + coach["height"] <= hand["y"] + 1
    table.button("To the table").click()
    expect(table.line).to_contain_text("Hint: ")


def test_a_double_tap_on_hint_leaves_the_hint_open(new_table):
    table = new_table(size=(390, 844)).open_numbered()
    ask_for_hint(table)
    table.panel("coach").locator(".hints").wait_for()
    table.page.mouse.down(click_count=2)
    table.page.mouse.up(click_count=2)
    expect(table.page.locator("button:hover")).to_have_text("To the table")
    assert table.panel("coach").locator(".hints").is_visible()


def test_z_warns_before_the_first_undo_and_then_undoes_at_once(table):
    dealt = table.open_numbered().match()
    play_turn(table)
    table.page.keyboard.press("z")
    expect(table.panel("coach")).to_contain_text(WARNING)
    table.answer_to(table.button("Undo").click)
    table.answer_to(lambda: table.page.keyboard.press("z"))
    expect_cards(table, dealt["cards"])
    table.page.keyboard.press("z")
    expect(table.line).to_contain_text("You haven’t moved yet")
    assert table.moves_sent == ["draw", "discard", "undo", "undo"]


def test_the_declaration_opens_on_the_layout_that_the_hint_named(table):
    options = table.open_numbered(KNOCK_AT_ONCE).draw("upcard")["knock_options"]
    smallest, larger = sorted((each for each in options if each["discard"] == "5C"), key=lambda each: each["deadwood"])

    def prefer_the_larger_layout(route):
        hint = route.fetch().json()
        hint["options"][0]["move"] |= {"action": "knock", "card": "5C", "melds": larger["melds"]}
        route.fulfill(json=hint)

    table.open_declaration("5C")
    expect(table.button(f"Knock with {smallest['deadwood']}")).to_be_visible()
    table.button("Cancel").click()
    table.page.route("**/hint", prefer_the_larger_layout)
    ask_for_hint(table)
    table.button("To the table").click()
    table.button("Knock").click()
    expect(table.button(f"Knock with {larger['deadwood']}")).to_be_visible()


def test_a_hint_that_arrives_after_a_restart_is_dropped(table):
    held = []
    table.page.route("**/hint", lambda route: held.append((route, route.fetch())))
    table.open_numbered()
    ask_for_hint(table)
    table.button("Close").click()
    table.menu("Restart")
    table.answer_to(table.button("Restart").click)
    [(route, response)] = held
    with table.page.expect_request_finished(lambda request: request.url.endswith("/hint")):
        route.fulfill(response=response)
    table.button("Coach").click()
    expect(table.panel("coach")).to_contain_text(WARNING)
    expect(table.panel("coach").locator(".hints")).to_have_count(0)


def test_undo_takes_back_one_move_at_a_time(table):
    dealt = table.open_numbered().match()
    drawn = table.draw()
    table.discard(drawn["cards"][0])
    for earlier in (drawn, dealt):
        table.button("Coach").click()
        table.answer_to(table.button("Undo").click)
        table.wait_for_phase(earlier["phase"])
        expect_cards(table, earlier["cards"])
        expect(table.page.locator("#announcer")).to_contain_text("Your move was taken back.")
        expect(table.line).to_contain_text("Your move was taken back.")

    table.button("Coach").click()
    table.button("Undo").click(force=True)
    expect(table.panel("coach")).to_contain_text("You haven’t moved yet")
    assert table.moves_sent == ["draw", "discard", "undo", "undo"]


def test_offline_a_hint_says_why_not_and_an_undo_waits(table):
    table.watchdog.requests_may_fail = True
    dealt = table.open_numbered().match()
    table.draw()
    table.card(dealt["cards"][0]).click()
    table.button("Coach").click()
    table.button("Hint").wait_for()
    table.page.context.set_offline(True)
    table.button("Hint").click()
    expect(table.panel("coach")).to_contain_text("can't be reached")
    expect(table.panel("coach")).to_contain_text(WARNING)
    table.button("Undo").click()
    expect(notice(table, "move_waiting")).to_be_visible()
    expect(table.line).to_contain_text("Taking back your move")
    expect(table.card(dealt["cards"][0])).to_have_attribute("aria-pressed", "false")

    table.page.context.set_offline(False)
    expect_cards(table, dealt["cards"])
    match = table.match()
    assert (match["version"], match["assisted"]) == (dealt["version"] + 2, True)


def test_a_ranked_match_offers_the_tracker_and_no_help(new_table):
    table = new_table(size=(320, 568)).visit().start("Learner", "Ranked")
    table.page.keyboard.press("c")
    expect(table.page.locator(".corner .button")).to_have_count(1)
    table.preset(tracker=True).reload().button("Card tracker").click()
    expect(table.panel("coach").get_by_role("button")).to_have_count(1)
    assert tracked(table, "held", within="dialog") == sorted(table.cards())


def test_the_tracker_follows_visible_play(table):
    table.preset(speed="fast").open_numbered()
    expect(table.page.locator(".tracker")).to_have_count(0)
    table.menu("Settings")
    table.page.get_by_role("switch", name="Card tracker").check()
    table.button("Close").click()
    table.button("Resume").click()
    while not (match := play_turn(table))["known_cards"]:
        pass
    table.wait_for_phase("draw")

    seen = {"held": match["cards"], "discarded": match["discard_pile"], "known": match["known_cards"]}
    assert {state: tracked(table, state) for state in seen} == {state: sorted(cards) for state, cards in seen.items()}
    assert len(tracked(table, "unseen")) == 52 - sum(map(len, seen.values()))
    expect(table.page.locator(f'[data-tracked="{match["known_cards"][0]}"]')).to_contain_text("Careful’s")
    shapes = (
        "spot => ['borderRadius', 'backgroundImage', 'outlineStyle'].map(name => getComputedStyle(spot)[name]).join()"
    )
    assert len({table.page.locator(f"td .{state}").first.evaluate(shapes) for state in [*seen, "unseen"]}) == 4
