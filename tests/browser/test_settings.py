"""Music, Effects, Reduced motion and the looks of the cards."""

import pytest
from playwright.sync_api import expect

from tests.browser.policy import KNOCK_AT_ONCE

# Puts an analyser before the speakers, and keeps the loudest sample that passes through it.
LISTEN = """
window.heard = { peak: 0, blocks: 0 };
window.AudioContext = class extends AudioContext {
  #tap = new AnalyserNode(this, { fftSize: 8192 });
  constructor() {
    super();
    this.#tap.connect(super.destination);
    const samples = new Float32Array(8192);
    setInterval(() => {
      this.#tap.getFloatTimeDomainData(samples);
      heard.now = Math.max(...samples.map(Math.abs));
      heard.peak = Math.max(heard.peak, heard.now);
      heard.blocks += 1;
    }, 30);
  }
  get destination() { return this.#tap; }
};
"""

# Keeps the properties of every animation and transition that starts.
WATCH_MOTION = """
window.animated = new Set();
const note = (animation) => animation.effect.getKeyframes().flatMap(Object.keys).forEach((key) => animated.add(key));
const { animate } = Element.prototype;
Element.prototype.animate = function (...parameters) {
  const animation = animate.apply(this, parameters);
  note(animation);
  return animation;
};
new MutationObserver(() => document.getAnimations().forEach(note))
  .observe(document, { subtree: true, childList: true, attributes: true });
"""
KEYFRAME_TIMING = {"offset", "computedOffset", "easing", "composite"}


def switch(table, name):
    return table.page.get_by_role("switch", name=name)


def set_switch(table, name, on):
    table.menu("Settings")
    switch(table, name).set_checked(on)
    table.button("Close").click()
    table.button("Resume").click()


def wait_for_sound(table):
    table.page.wait_for_function("() => heard.peak > 0.001")


def assert_silent_through_a_sort(table):
    table.page.wait_for_function("() => heard.now === 0")
    table.page.evaluate("heard.peak = 0")
    table.button("Sort").click()
    table.page.evaluate("heard.blocks = 0")
    table.page.wait_for_function("() => heard.blocks > 12")
    assert table.page.evaluate("heard.peak") == 0


@pytest.mark.slow
def test_the_three_settings_are_independent_and_survive_a_reload(new_table):
    table = new_table(reduced_motion="no-preference").open_numbered()
    wanted = {"Music": False, "Effects": True, "Reduced motion": False}
    table.menu("Settings")
    for changed in wanted:
        wanted[changed] = not wanted[changed]
        switch(table, changed).click()
        table.reload().menu("Settings")
        assert {name: switch(table, name).is_checked() for name in wanted} == wanted


def test_effects_sound_when_on_and_not_when_off(table):
    table.page.add_init_script(LISTEN)
    table.open_numbered()
    assert table.page.evaluate("heard.peak") == 0
    table.draw()
    table.button("Sort").click()
    wait_for_sound(table)
    set_switch(table, "Effects", False)
    assert_silent_through_a_sort(table)


@pytest.mark.slow
def test_music_sounds_when_on_and_not_when_off(table):
    table.page.add_init_script(LISTEN)
    set_switch(table.preset(effects=False).open_numbered(), "Music", True)
    wait_for_sound(table)
    set_switch(table, "Music", False)
    assert_silent_through_a_sort(table)


def properties_animated_in_a_hand(table):
    table.page.add_init_script(WATCH_MOTION)
    table.preset(speed="fast").open_numbered(KNOCK_AT_ONCE).button("Sort").click()
    table.draw("upcard")
    table.knock("5C")
    table.page.locator("[data-layoff]").first.wait_for()
    for name in ["Replay", "Next move", "Leave the replay"]:
        table.button(name).click()
    table.answer_to(table.button("Next hand").click)
    table.wait_for_phase("draw")
    table.menu("Settings")
    switch(table, "Larger indices").click()
    return set(table.page.evaluate("[...animated]")) - KEYFRAME_TIMING


@pytest.mark.slow
def test_things_move_by_transform_and_opacity_alone(new_table):
    assert properties_animated_in_a_hand(new_table(reduced_motion="no-preference")) == {"transform", "opacity"}


@pytest.mark.slow
def test_reduced_motion_starts_from_the_system_and_nothing_moves(new_table):
    table = new_table(reduced_motion="reduce")
    assert properties_animated_in_a_hand(table) == set()
    expect(switch(table, "Reduced motion")).to_be_checked()


@pytest.mark.slow
def test_four_colour_suits_and_larger_indices_change_the_cards(table):
    def colours():
        return set(
            table.page.locator("[data-card] .card-art").evaluate_all("all => all.map(e => getComputedStyle(e).color)")
        )

    def index_height():
        return table.page.locator("[data-card] .art-index").first.bounding_box()["height"]

    table.open_numbered(KNOCK_AT_ONCE)
    usual_height = index_height()
    assert len(colours()) == 2
    set_switch(table, "Four-colour suits", True)
    set_switch(table, "Larger indices", True)
    assert len(colours()) == 4
    assert index_height() > usual_height * 1.2
