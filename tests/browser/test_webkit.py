"""Where WebKit goes its own way."""

import pytest
from selenium.webdriver import ActionChains, Keys

STYLE = "return getComputedStyle(arguments[0])[arguments[1]]"
# The download itself is held back, as it would open a window of the browser's own.
WATCH_DOWNLOADS = """
window.revoked = [];
URL.revokeObjectURL = (url) => revoked.push(url);
HTMLAnchorElement.prototype.click = function () { window.downloaded = this.href; };
"""
ADD_AUDIO_SESSION = "Object.defineProperty(navigator, 'audioSession', { value: { type: 'auto' } })"


def check_only_the_top_panel_shows_and_one_opened_by_mouse_has_no_focus_ring(window):
    def ring():
        return window.run(STYLE, window.driver.switch_to.active_element, "outlineStyle")

    window.press("Menu")
    menu = window.find('[data-panel="menu"]')
    assert ring() == "none"
    window.press("Help")
    window.find('[data-panel="help"]')
    assert (window.run(STYLE, menu, "visibility"), ring()) == ("hidden", "none")
    ActionChains(window.driver).send_keys(Keys.TAB).perform()
    window.until(lambda: ring() == "solid", "focus ring for the keyboard")
    window.press("Close")
    window.until(lambda: window.run(STYLE, menu, "visibility") == "visible", "Menu")


def check_dragging_selects_no_text(window):
    line, count = window.find(".said"), window.find("[data-deadwood]")
    for start in (window.find("[data-hand] [data-card]"), window.find(".corner p")):
        ActionChains(window.driver).click_and_hold(start).move_to_element(line).move_to_element(
            count
        ).release().perform()
        assert window.run("return getSelection().toString()") == ""


def check_an_export_stays_readable_and_music_is_not_for_the_silent_switch_to_mute(window):
    window.run(WATCH_DOWNLOADS + ADD_AUDIO_SESSION)
    window.press("Menu")
    window.press("Settings")
    window.press("Your player")
    window.press("Export")
    window.until(lambda: window.run("return window.downloaded"), "download")
    assert window.run("return [revoked, navigator.audioSession.type]") == [[], "ambient"]
    window.press("Close")
    window.click("#music")
    window.until(lambda: window.run("return navigator.audioSession.type") == "playback", "playback")


@pytest.mark.slow
def test_webkit_behaves_as_the_other_engines_do(webkit):
    """One test, as starting the browser is most of the cost."""
    for check in (
        check_only_the_top_panel_shows_and_one_opened_by_mouse_has_no_focus_ring,
        check_dragging_selects_no_text,
        check_an_export_stays_readable_and_music_is_not_for_the_silent_switch_to_mute,
    ):
        webkit.visit("/?match=7&opponent=careful").wait_for_phase("draw")
        check(webkit)
