"""A page that the browser is translating."""

import pytest
from playwright.sync_api import expect

from tests.browser.policy import KNOCK_AT_ONCE

# As Chrome's translator does, or else with the very text node moved inside.
TRANSLATE = """(keepsNodes) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("font, svg")) texts.push(walker.currentNode);
  for (const text of texts) {
    const font = document.createElement("font");
    text.replaceWith(font);
    font.append(keepsNodes ? text : text.data);
  }
}"""
TEXT = """() => [...document.querySelectorAll("main, dialog")].map((part) => part.textContent)
  .join().replace(/\\d+:\\d\\d/g, "")"""


def texts_through_a_hand(table, between):
    table.preset(speed="fast", tracker=True).open_numbered(KNOCK_AT_ONCE)
    steps = [
        lambda: table.draw("upcard"),
        lambda: table.card("3S").click(),
        lambda: table.open_declaration("5C"),
        lambda: table.page.keyboard.press("ArrowDown"),
        lambda: (table.confirm_declaration(), table.unfold_review()),
        lambda: (table.answer_to(table.button("Next hand").click), table.wait_for_phase("draw")),
        lambda: (table.draw(), table.wait_for_phase("discard")),
    ]
    texts = []
    for step in steps:
        between(table.page)
        step()
        texts.append(table.page.evaluate(TEXT))
    return texts


@pytest.mark.slow
def test_play_goes_on_and_no_text_is_stale_or_doubled(new_table):
    plain = texts_through_a_hand(new_table(), lambda page: None)
    for keeps_nodes in (False, True):
        table = new_table()
        assert texts_through_a_hand(table, lambda page, keeps=keeps_nodes: page.evaluate(TRANSLATE, keeps)) == plain
        # What hasn't changed stays translated.
        expect(table.button("Sort").locator("font")).to_have_count(1)
