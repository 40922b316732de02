"""Playing with keys alone, and what a screen reader is told."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.policy import KNOCK_AT_ONCE, has_a_choice, next_move

pytestmark = pytest.mark.slow

RANKS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

# Runs after each render, as mutation observers do.
WATCH_FOCUS = """() => {
  window.focusLosses = 0;
  const check = () => { window.focusLosses += document.activeElement === document.body; };
  new MutationObserver(check).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def spoken(card):
    return f"{RANKS['A23456789TJQK'.index(card[0])]} of {SUITS[card[1]]}"


def press(table, *keys):
    for key in keys:
        table.page.keyboard.press(key)


def reach(table, control, key):
    """Presses a key until the control has the focus."""
    target = control.element_handle()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        press(table, key)
    raise AssertionError(f"{key} never reached {control}")


def announced(table):
    return table.page.locator("#announcer")


def make_move(table, match):
    route, body = next_move(match)
    if route == "draw":
        table.wait_for_phase("draw")
        reach(table, table.pile(body["source"]), "ArrowRight")
    elif route == "next-hand":
        table.panel("review").wait_for()
        reach(table, table.button("Next hand"), "Tab")
    else:
        reach(table, table.card(body.get("card") or body["discard"]), "ArrowLeft")
        press(table, "Space")
        reach(table, table.button("Discard" if route == "discard" else re.compile("^(Knock|Gin)$")), "Tab")
        if route == "knock" and has_a_choice(match, body["discard"]):
            press(table, "Enter")
    return table.answer_to(lambda: press(table, "Enter"))


def assert_told(told, moves):
    for move in moves:
        assert (spoken(move["card"]) if move["card"] else "drew from the stock") in told


def test_a_whole_match_by_keyboard_with_every_move_told_and_focus_never_lost(table):
    table.preset(speed="fast").visit()
    table.page.get_by_role("radio", name="Careful").wait_for()
    table.page.evaluate(WATCH_FOCUS)
    reach(table, table.page.get_by_role("radio", name="Learner"), "Shift+Tab")
    press(table, "ArrowRight", "Tab", "ArrowLeft", "Tab")
    table.page.keyboard.type("93\n")
    match = table.wait_for_cards().match()

    while match["phase"] != "match_over":
        before, match = match, make_move(table, match)
        told = announced(table).inner_text()
        assert_told(told, match["moves"][len(before["moves"]) if before["phase"] != "hand_over" else 0 :])
        if len(match["hands"]) > len(before["hands"]):
            assert f"You have {match['score']['you']}, Careful has {match['score']['opponent']}" in told

    assert "won the match" in told
    reach(table, table.button("See the result"), "Tab")
    press(table, "Enter")
    expect(table.page.locator(".final strong")).to_have_text([str(points) for points in match["score"].values()])
    assert table.page.evaluate("focusLosses") == 0


def test_arrows_move_over_the_piles_and_both_rows(new_table):
    table = new_table(size=(320, 568)).open_numbered()
    cards = table.cards()
    expect(table.pile("stock")).to_be_focused()
    press(table, "ArrowRight")
    expect(table.pile("upcard")).to_be_focused()
    press(table, "ArrowRight")
    expect(table.card(cards[0])).to_be_focused()
    press(table, "ArrowDown")
    expect(table.card(cards[5])).to_be_focused()
    press(table, "ArrowUp", "ArrowUp")
    expect(table.pile("stock")).to_be_focused()
    press(table, "ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowRight")
    assert table.cards() == [*cards[:8], cards[9], cards[8]]
    expect(table.card(cards[9])).to_be_focused()


def test_escape_opens_menu_and_closes_the_top_panel_returning_the_focus(table):
    table.open_numbered()
    press(table, "Escape")
    reach(table, table.button("Settings"), "Shift+Tab")
    press(table, "Enter", "?")
    expect(table.panel("rules")).to_be_visible()
    press(table, "Escape")
    expect(table.panel("settings")).to_be_visible()
    press(table, "Escape")
    expect(table.button("Settings")).to_be_focused()
    press(table, "Escape")
    expect(table.pile("stock")).to_be_focused()


def test_letters_draw_discard_knock_sort_and_read_out(table):
    cards = table.preset(speed="fast").open_numbered(KNOCK_AT_ONCE).cards()
    press(table, "o")
    assert table.cards() != cards
    press(table, "h")
    expect(announced(table)).to_contain_text("Set: seven of clubs, seven of hearts, seven of spades.")
    press(table, "t")
    expect(announced(table)).to_contain_text("The upcard is the three of diamonds. The stock has 31 cards.")
    table.answer_to(lambda: press(table, "u"))
    expect(table.card("2D")).to_have_accessible_name("two of diamonds, in a run")
    table.card("5C").focus()
    table.answer_to(lambda: press(table, "k", "Enter"))
    table.panel("review").wait_for()
    table.answer_to(lambda: press(table, "n"))
    table.answer_to(lambda: press(table, "S"))
    table.answer_to(lambda: press(table, "ArrowDown", "ArrowRight", "d"))
    expect(table.page.locator("[data-card]:focus")).to_have_count(1)
    assert table.moves_sent == ["draw", "knock", "next-hand", "draw", "discard"]


def test_a_letter_of_another_script_plays_by_its_place_on_the_keyboard(table):
    session = table.open_numbered().page.context.new_cdp_session(table.page)
    key = {"type": "keyDown", "key": "ы", "code": "KeyS"}
    assert table.answer_to(lambda: session.send("Input.dispatchKeyEvent", key))["moves"][0]["source"] == "stock"


def test_no_shortcut_fires_with_a_modifier_or_while_typing(table):
    cards = table.open_numbered().cards()
    press(table, "Alt+o", "Meta+r", "Control+?", "Alt+s")
    expect(table.page.locator("dialog")).to_have_count(0)
    table.menu("Play")
    table.page.get_by_label("Match number").press_sequentially("r?o")
    expect(table.page.get_by_label("Match number")).to_have_value(re.compile(r"r\?o"))
    expect(table.panel("new-match")).to_be_visible()
    assert (table.cards(), table.moves_sent) == (cards, [])


def test_letter_shortcuts_can_be_turned_off(table):
    cards = table.preset(letterShortcuts=False).open_numbered().cards()
    press(table, "o", "s", "r", "?")
    expect(table.page.locator("dialog")).to_have_count(0)
    assert (table.cards(), table.moves_sent) == (cards, [])
    press(table, "Escape")
    expect(table.panel("menu")).to_be_visible()


def test_a_held_key_sends_one_move(table):
    table.open_numbered(KNOCK_AT_ONCE).draw("upcard")
    table.card("5C").click()
    table.button("Knock").focus()
    for _ in range(4):
        table.page.keyboard.down("Enter")
    table.page.keyboard.up("Enter")
    expect(table.panel("declare")).to_be_visible()
    assert table.moves_sent == ["draw"]
