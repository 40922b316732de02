"""Sort, and the places of the hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.policy import KNOCK_AT_ONCE


def sort_three_times(table):
    orders = []
    for _ in range(3):
        table.button("Sort").click()
        orders.append(" ".join(table.cards()))
    return orders


@pytest.mark.slow
def test_sort_cycles_in_every_phase_and_plays_no_card(table):
    table.preset(speed="fast").open_numbered(KNOCK_AT_ONCE)
    assert sort_three_times(table) == [
        "3S 7S TS 7H 5C 7C TC AD 2D TD",
        "AD 2D 3S 5C 7S 7H 7C TS TC TD",
        "7S 7H 7C TS TC TD AD 2D 3S 5C",
    ]
    table.draw("upcard")
    assert len(set(sort_three_times(table))) == 3
    table.knock("5C")
    table.button("Close").click()
    assert len(set(sort_three_times(table))) == 3
    table.answer_to(table.button("Next hand").click)
    assert len(set(sort_three_times(table))) > 1
    assert table.moves_sent == ["draw", "knock", "next-hand"]


@pytest.mark.slow
def test_a_card_can_be_discarded_from_each_of_the_eleven_places(table):
    table.open_numbered()
    for place in range(11):
        table.draw()
        card = table.cards()[place]
        match = table.discard(card)
        assert (match["moves"][1]["card"], sorted(table.cards())) == (card, sorted(match["cards"]))
        table.page.keyboard.press("r")
        table.answer_to(table.button("Restart").click)
        table.wait_for_phase("draw")


@pytest.mark.slow
def test_buttons_can_stand_in_for_dragging(table):
    first, second, *rest = table.preset(moveButtons=True).open_numbered().cards()
    table.card(first).click()
    table.button("Move card right").click()
    assert table.cards() == [second, first, *rest]
    table.button("Move card left").click()
    assert table.cards() == [first, second, *rest]
    expect(table.card(first)).to_have_attribute("aria-pressed", "true")
