import pytest

from tests.browser.policy import KNOCK_AT_ONCE


@pytest.mark.slow
def test_a_hand_is_played_to_a_knock_reviewed_and_found_again_after_a_reload(window):
    window.visit(f"/?match={KNOCK_AT_ONCE}&opponent=careful").wait_for_phase("draw")
    window.click('[data-pile="upcard"]')
    window.wait_for_phase("discard")
    held = window.cards()
    window.reload().wait_for_phase("discard")
    assert (window.cards(), len(held)) == (held, 11)

    window.click('[data-hand] [data-card="5C"]')
    window.press("Knock")
    window.find("dialog[open]")
    window.press("Knock with")
    window.until(lambda: "28" in window.find('[data-panel="review"]').text, "score in the review")

    window.reload().find('main[data-phase="hand_over"]')
