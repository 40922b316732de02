"""What must hold on every screen and panel: it fits each size of window, with notices too, and axe finds nothing."""

import json
import subprocess
from functools import cache
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.tour import SIZES, TOURS
from tests.frontend.test_node import node

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# What a 1280×720 and a 1024×768 window leave at 200% zoom.
ZOOMED = [(640, 360), (512, 384)]
# axe reads the fill colour of text, which Chromium reports as it was before colours were forced.
REPORT_FORCED_COLOURS = """() => {
  for (const element of document.querySelectorAll("#page *")) {
    element.style.webkitTextFillColor = getComputedStyle(element).color;
  }
}"""


@cache
def longest_texts():
    return json.loads(subprocess.check_output([node(), Path(__file__).with_name("longest_texts.js")]))


def layout_faults(table, sizes):
    faults = []
    for width, height in sizes:
        table.page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}×{height}: {fault}" for fault in table.page.evaluate(LAYOUT_FAULTS, longest_texts())]
    return faults


def axe_faults(table):
    # Unlike `Axe.run`, this loads the script once for each document, and brings back only the violations.
    if not table.page.evaluate("'axe' in window"):
        table.page.evaluate(Axe().axe_script)
    options = {"runOnly": AXE_RULES, "resultTypes": ["violations"]}
    found = table.page.evaluate("async options => (await axe.run(options)).violations", options)
    return [f"{violation['id']}: {node['html']}" for violation in found for node in violation["nodes"]]


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS)
def test_everything_fits_and_axe_finds_nothing(table, tour):
    faults, sizes = [], ZOOMED + SIZES[::-1]
    for stop in tour(table):
        # The smallest size comes last, so that axe sees the panels scrolling and the tour goes on in it.
        faults += [f"{stop}: {fault}" for fault in layout_faults(table, sizes) + axe_faults(table)]
    assert faults == []


@pytest.mark.slow
def test_the_table_fits_with_eleven_cards_at_every_size_and_at_double_zoom(table):
    table.open_numbered().draw()
    table.card(table.cards()[0]).click()
    assert layout_faults(table, SIZES + ZOOMED) + axe_faults(table) == []


@pytest.mark.slow
def test_the_layout_check_notices_a_button_that_has_fallen_off(table):
    table.open_numbered().button("Sort").evaluate("button => button.style.translate = '0 200px'")
    assert "320×568: Sort is out of reach" in layout_faults(table, SIZES[:1])


@pytest.mark.slow
def test_the_layout_check_notices_a_notice_that_takes_the_cards_room(table):
    table.open_numbered().page.evaluate("document.styleSheets[0].insertRule('.notice { height: 20rem }')")
    faults = layout_faults(table, [(667, 375)])
    assert faults
    assert all("crowded" in fault for fault in faults)


@pytest.mark.slow
def test_forced_colours_keep_the_selection_the_focus_and_the_suits(new_table):
    table = new_table(forced_colors="active").preset(tracker=True).open_numbered()
    table.draw()
    table.page.keyboard.press("ArrowDown")
    table.page.keyboard.press("Space")
    chosen = table.page.locator("[aria-pressed=true]")
    expect(chosen).to_have_css("outline-style", "solid")
    expect(chosen).not_to_have_css("outline-color", "rgba(0, 0, 0, 0)")
    expect(chosen.locator(".card")).to_have_css("outline-style", "solid")
    colours = table.page.locator("[data-card] .card-art").evaluate_all("all => all.map(e => getComputedStyle(e).color)")
    assert len(set(colours)) == 2
    table.page.evaluate(REPORT_FORCED_COLOURS)
    assert axe_faults(table) == []
