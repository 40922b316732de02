"""Playing to the score."""

from collections.abc import Iterator, Sequence
from functools import partial

from gin_rummy import Knock, View
from gin_rummy.engine.match import WINNING_SCORE
from gin_rummy.explain.wording import counted
from tools.course import club
from tools.course.chapters.knocking import gin_cards_in
from tools.course.facts import gin_cards_after, least_left, may_knock, thrown_in
from tools.course.finding import Finder, Twins, by_the_rules
from tools.course.steps import Steps

SUMMARY = "The same cards, and a different move"
RULE = "From 90, knock as soon as you can. From 70 to 89, or 30 behind, play on with even one live gin card."
LIMIT = "The score tips close choices. For most of a match, the first four rules are all that you need."
Score = tuple[int, int]


def teach(steps: Steps, finder: Finder) -> View:
    view, twin = finder.twins(partial(_twins, scores=[(95, 84), (72, 84)]))
    caption = "Points matter only for reaching 100 first. Before you knock or wait, ask how many you still need."
    steps.say(view, "Look at the score", caption)
    steps.say(view, f"At {view.score}–{view.other_score}, knock", _explain(view, twin))
    steps.say(twin, f"At {twin.score}–{twin.other_score}, play on", _explain(twin, view), [thrown_in(twin)])
    behind = twin._replace(score=40, other_score=84)
    caption = (
        "Far behind, you would need one small win after another, and they need only one or two. Go for the big hand."
    )
    steps.say(behind, "When you trail", caption)
    return behind


def practise(steps: Steps, finder: Finder) -> None:
    scores = [[(97, 90), (35, 30)], [(94, 76), (41, 76)], [(98, 88), (74, 88)]]
    steps.solve([finder.twins(partial(_twins, scores=pair)) for pair in scores], _explain)


def _twins(view: View, scores: Sequence[Score]) -> Iterator[Twins]:
    """The same cards call for a knock at the first score, and for playing on at the second."""
    if may_knock(view):
        first, second = (view._replace(score=own, other_score=other) for own, other in scores)
        plays_on = not isinstance(by_the_rules(second), Knock)
        if plays_on and len(gin_cards_after(second, thrown_in(second))) >= _gin_cards_needed(second):
            yield Twins(first, second)


def _gin_cards_needed(view: View) -> int:
    needs_gin = view.score >= club.A_GIN_FROM_HOME or view.other_score - view.score >= club.FAR_BEHIND
    return 1 if needs_gin else club.GIN_CARDS_TO_PLAY_ON


def _explain(view: View, _twin: View) -> str:
    needed = counted(WINNING_SCORE - view.score, "point")
    if view.score >= club.NEARLY_HOME:
        risk = "Waiting would risk the match for a bonus that you don’t need."
        return f"You need only {needed}, so a knock with {least_left(view)} should do. {risk}"
    if view.score >= club.A_GIN_FROM_HOME:
        return f"You need {needed}: gin should reach that, and a knock may not. {gin_cards_in(view)}"
    if _gin_cards_needed(view) == 1:
        return f"You trail by {view.other_score - view.score}, and need a big hand. {gin_cards_in(view)}"
    return f"Nobody is near 100, so play for points. {gin_cards_in(view)}"
