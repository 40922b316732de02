"""A walk through every screen and panel, for the checks that all of them must pass."""

import json
import re

from playwright.sync_api import expect

from tests.browser.policy import GIN_AT_ONCE, KNOCK_AT_ONCE, SOUND
from tests.browser.stored import play_turn
from tests.browser.test_learn import finish_the_last_lesson
from tests.support.friends import Friend, play_until
from tools.course.__main__ import FILE as COURSE

PHONES = [(320, 568), (390, 720), (390, 844), (667, 375), (740, 340)]
SIZES = [*PHONES, (820, 1180), (1024, 768), (1440, 900), (2560, 1440)]
KNOCK_OR_WAIT = "1-master-85-40-8CAD2D3D7DJDQDKD7H8H9H-KSQH4SU9CTS6D2SKCQS5CS-0095"
# Stopping the page's whole clock would stop axe too, so only timers as long as a beat are held.
HOLD_BEATS = """() => {
  const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
  window.setTimeout = (work, ms) => {
    if (!(ms >= 700 && ms <= 2500)) return set(work, ms);
    const id = set(() => {});
    held.set(id, work);
    return id;
  };
  window.clearTimeout = (id) => (held.delete(id), clear(id));
  window.nextBeatUnless = (text) => {
    if (document.querySelector(".banner").textContent.includes(text)) return true;
    for (const [id, work] of [...held]) held.delete(id) && work();
  };
}"""


def before_a_match(table):
    table.visit()
    table.page.get_by_role("radio", name="Master").wait_for()
    yield "lobby"
    table.page.get_by_role("radio", name="Numbered").check()
    yield "lobby-numbered"
    table.button("Watch how to play").click()
    table.button("Pause").click()
    for name, title in [
        ("demo", "Knock"),
        ("demo-declare", "Declare"),
        ("demo-score", "Score"),
        ("demo-end", "Your turn"),
    ]:
        while table.page.locator(".said").inner_text() != title:
            table.button("Next step").click()
        yield name


def lessons(table):
    table.visit().button("Learn to play").click()
    table.button("Next").click()
    yield "lesson-values"
    table.visit("/#/learn/3").button("Next").click()
    table.pile("stock").click()
    for _ in range(2):
        table.make({"action": "discard", "card": "9C"})
    yield "lesson-slip"
    table.visit("/#/learn/5").button("Next").click()
    table.card("3D").click()
    yield "lesson-knock"
    table.visit("/#/learn/7").button("Next").click()
    table.page.locator(".spread").wait_for()
    yield "lesson-layoff"
    table.card("9H").click()
    yield "lesson-undercut"
    table.button("Deadwood").click()
    table.panel("glossary").wait_for()
    yield "glossary"


def the_course(table):
    steps = json.loads(COURSE.read_text(encoding="utf-8"))["chapters"]["safety"]["steps"]
    finish_the_last_lesson(table.preset(speed="fast"))
    yield "lesson-end"
    table.button("The course").click()
    table.way("Safe discards").wait_for()
    yield "course"
    reading = next(index for index, step in enumerate(steps) if "pick" in step)
    table.visit(f"/#/course/safety/{reading + 1}").page.locator("[data-choice]").first.click()
    yield "course-pick"
    table.button("Check").click()
    yield "course-their-hand"
    table.visit(f"/#/course/safety/{len(steps)}").button("Show me").wait_for()
    yield "course-position"
    table.button("Show me").click()
    yield "course-answer"
    table.button("Next").press("Enter")
    table.button("Next chapter").wait_for()
    yield "course-chapter-done"


def a_hand(table):
    table.preset(speed="fast").open_numbered(KNOCK_AT_ONCE)
    yield "draw"
    table.draw("upcard")
    table.card("5C").click()
    yield "selected"
    table.button("Knock").click()
    yield "declare"
    table.confirm_declaration()
    table.page.locator(".lesson .lead").wait_for()
    yield "review"
    table.button("Close").click()
    yield "hand-over"
    table.page.locator(".scoreboard").click()
    yield "score-sheet"
    table.open_numbered(GIN_AT_ONCE, "learner").draw("upcard")
    table.card("5H").click()
    yield "gin-marked"
    table.button("Knock").click()
    yield "pass-up-gin"
    table.button("Cancel").click()


def a_hands_end(table):
    table.open_numbered(KNOCK_AT_ONCE).draw("upcard")
    table.page.evaluate(HOLD_BEATS)
    with table.page.expect_response("**/review"):
        table.knock("5C")
    yield "ending-call"
    for name, text in [("reveal", "with 3 deadwood"), ("score", "28 points")]:
        table.page.wait_for_function("text => nextBeatUnless(text)", arg=text, polling=200)
        yield f"ending-{name}"


def the_menu(table):
    table.open_numbered(7).draw()
    table.button("Menu").click()
    yield "menu"
    for item, *more in [["Play"], ["Help", "Rules"], ["Settings", "Your player", "Make a recovery"], ["Restart"]]:
        table.button(item).click()
        yield item.lower()
        for name in more:
            table.button(re.compile(f"^{name}")).click()
            yield name.lower().replace(" ", "-")
        while table.page.locator("dialog").count() > 1:
            table.page.keyboard.press("Escape")
    table.button("Resume").click()
    table.watchdog.requests_may_fail = True
    table.page.context.set_offline(True)
    table.card(table.cards()[-1]).click()
    table.button("Discard").click()
    table.page.locator("[data-notice]").wait_for()
    yield "offline"
    table.page.context.set_offline(False)


def folded_notices(table):
    table.watchdog.requests_may_fail = True
    table.page.add_init_script("Object.defineProperty(window, 'indexedDB', { value: undefined })")
    table.preset(quiet=True).open_numbered(999_999).draw()
    table.page.context.set_offline(True)
    table.card(table.cards()[-1]).click()
    table.button("Discard").click()
    table.page.locator("[data-notice]").nth(1).wait_for(state="attached")
    yield "notices-folded"
    table.button("More").click()
    expect(table.page.locator("[data-notice=storage_blocked]")).to_be_visible()
    table.button("Less").click()
    table.button("More").click()
    table.button("Dismiss").click()
    expect(table.button("More")).to_have_count(0)
    expect(table.page.locator("[data-notice=move_waiting]")).to_be_visible()


def a_win(table):
    table.visit().win_a_ranked_match()
    yield "last-review"
    table.button("See the result").click()
    table.page.get_by_text("Luck is what").wait_for()
    yield "result"
    table.button("Check the deal").click()
    table.page.get_by_text("Hand 1 agrees").click()
    yield "check-deal"
    table.button("Close").click()
    table.page.keyboard.press("Escape")
    expect(table.progress("records").locator("tbody tr").first).to_be_visible()
    yield "records"
    table.progress("statistics").get_by_text("The chart as a table").click()
    yield "statistics"


def help_in_a_hand(table):
    table.preset(speed="fast", tracker=True, moveButtons=True).open_numbered(7)
    for _ in range(3):
        play_turn(table)
    table.draw()
    table.button("Coach").click()
    yield "coach"
    table.button("Hint").click()
    table.page.locator(".hints").wait_for()
    yield "hint"
    table.button("To the table").click()
    yield "tracker"
    table.watchdog.requests_may_fail = True
    table.page.context.set_offline(True)
    table.button("Discard").click()
    table.page.locator("[data-notice]").wait_for()
    yield "tracker-offline"


def a_replay(table):
    analysis = table.review_a_careless_hand()
    error = next(decision for decision in analysis["decisions"] if decision["grade"] not in SOUND)
    table.page.get_by_text("The chart as a table").click()
    table.button("Options").nth(1).click()
    table.page.locator(".options .played button").click()
    yield "grades"
    table.button("Replay").click()
    yield "replay"
    table.button("Next error").click()
    yield "replay-error"
    table.button("Try again").click()
    yield "try-again"
    table.make(error["played"])
    yield "try-again-wrong"
    table.button("Show me").click()
    yield "try-again-answer"
    table.button("Replay").click()
    table.page.keyboard.press("End")
    yield "replay-end"


def a_closer_look(table):
    analysis = table.review_a_careless_hand()
    table.button("Try again").last.click()
    table.button("Show me").click()
    table.look_closer()
    yield "play-so-far"
    table.look_closer("Their hand").locator(".beliefs").wait_for()
    yield "their-hand"
    table.look_closer("How it ends").locator(".endings").first.wait_for()
    yield "how-it-ends"
    table.button("Play on from here").click()
    expect(table.line).to_contain_text("counts for nothing")
    yield "play-on"
    error = [decision for decision in analysis["decisions"] if decision["grade"] not in SOUND][-1]
    table.play_on_to_the_end(error["best"])
    yield "both-endings"
    table.button("Close").click()
    yield "play-on-over"


def study(table):
    page = table.page
    table.open_numbered(7, "learner").blunder_into_drills(1)
    table.menu("Improve")
    page.get_by_text("to put right").wait_for()
    yield "improve"
    table.button("Back").click()
    table.menu("Home")
    table.way("Drills.* to put right").wait_for()
    yield "home"
    table.menu("My games")
    table.button("Resume against Learner").wait_for()
    yield "my-games"
    page.locator(".past-match .row").click()
    page.locator(".worst-moves").wait_for()
    yield "marked-score-sheet"
    table.visit("/#/progress/weaknesses").button("Practise these").wait_for()
    yield "weaknesses"
    table.visit("/#/drills").button("Show me").wait_for()
    yield "drill"
    table.button("Show me").click()
    table.button("Options").wait_for()
    yield "drill-answer"
    table.button("Options").click()
    table.button("The board").click()
    table.button("Moves").wait_for()
    yield "board"
    table.button("Moves").click()
    yield "board-moves"
    table.button("Close").click()
    table.button("Edit").click()
    page.locator("[data-pick].cards").first.wait_for()
    yield "board-set-up"
    page.go_back()
    table.button("Leave").press("Enter")
    table.button("Close").press("Enter")
    expect(table.line).to_contain_text("The answer")
    table.visit("/#/link").button("Show a code").click()
    page.locator(".link-code").wait_for()
    yield "link"


def a_long_verdict(table):
    table.visit(f"/#/board/{KNOCK_OR_WAIT}").button("Moves").wait_for()
    yield "board-knock"
    table.button("More").click()
    yield "whole-line"
    table.button("Close").click()
    table.button("Edit").click()
    table.page.get_by_role("heading", name="The order of play").scroll_into_view_if_needed()
    yield "order-of-play"


def many_layouts(table):
    cards = ["AS", "2S", "3S", "AH", "2H", "3H", "AD", "2D", "3D", "4C", "KC"]
    ranking = table.page.request.post(f"{table.url}/api/v1/tools/analysis", data={"cards": cards}).json()
    table.visit(f"/#/board/{ranking['position']}").button("Moves").wait_for()
    table.card("KC").focus()
    table.page.keyboard.press("k")
    table.page.locator(".declarations .choice").nth(5).wait_for()
    yield "six-layouts"


def with_a_friend(table):
    table.watchdog.requests_may_fail = True
    friend = Friend(table.url, name="Augustina Featherstonehaugh")
    table.preset(speed="fast").visit().button("Friends").click()
    table.page.get_by_label("Your name").fill("Hana")
    table.button("Invite a friend").click()
    table.page.get_by_text("works only on this computer").click()
    yield "invitation"
    match = friend.invite()
    table.visit(f"/#/friend/join/{match['invite']}").button("Join").wait_for()
    yield "welcome"
    table.button("Join").click()
    table.wait_for_cards()
    yield "friends-turn"
    table.menu("Friends")
    table.page.locator(".friends li").nth(1).wait_for()
    yield "friends"
    table.button("Close").click()
    table.button("Resume").click()
    match = play_until(friend, Friend(table.url, table.token), match, ["hand_over", "match_over"])
    table.panel("review").wait_for()
    friend.send(match, "resign")
    expect(table.panel("review")).to_contain_text("resigned, so you win")
    table.button("See the result").click()
    table.page.locator(".side-by-side").get_by_text(" played ").wait_for()
    yield "friend-result"
    table.visit("/#/friend").page.locator("[data-friend] .row").click()
    table.page.locator(".side-by-side").get_by_text(" played ").wait_for()
    yield "friendship"
    table.button("Play").click()
    table.button("Withdraw offer").wait_for()
    yield "offer"
    table.visit(f"/#/friend/{friend.invite()['id']}").button("Link a device").wait_for()
    yield "somebody-else"


TOURS = [
    before_a_match,
    lessons,
    the_course,
    a_hand,
    a_hands_end,
    the_menu,
    folded_notices,
    a_win,
    help_in_a_hand,
    a_replay,
    a_closer_look,
    study,
    a_long_verdict,
    many_layouts,
    with_a_friend,
]
