"""When to knock."""

from collections.abc import Iterator

from gin_rummy import Knock, View
from gin_rummy.explain.wording import LONGEST_LIST, spelled
from tools.course import club, facts
from tools.course.facts import gin_cards_after, least_left, may_knock, named, thrown_in
from tools.course.finding import Finder, Twins, by_the_rules, replacements
from tools.course.steps import Steps, exchanged

SUMMARY = "When to end the hand, and when to play on"
RULE = "Play on with three live gin cards, or with over 5 deadwood once the stock is down to 20. Otherwise knock."
LIMIT = "Waiting pays best against someone who knocks early, as Careful does. Against a patient player, knock sooner."


def teach(steps: Steps, finder: Finder) -> View:
    view, twin = finder.twins(_twins)
    caption = f"You can knock with {least_left(view)}, for the difference in deadwood."
    steps.say(view, "A knock wins little", f"{caption} Gin would pay all of theirs, and 25 more.")
    steps.say(
        view,
        "Count your gin cards",
        f"Throw {thrown_in(view).label} and play on. {gin_cards_in(view)}",
        [thrown_in(view)],
    )
    caption = "While you wait, your low count guards you. If they knock with as much or more, you undercut them for 25."
    steps.say(view, "Waiting is safer than it looks", caption)
    new, old = exchanged(twin, view)
    steps.say(twin, f"Now {new.label} for {old.label}", _explain(twin, view), [new])
    late = finder.position(_is_too_late)
    caption = f"You can knock with {least_left(late)}, but the stock is down to {late.stock_count}."
    steps.say(late, "Late knocks get undercut", f"{caption} They have had time to get lower, so play on.")
    return late


def practise(steps: Steps, finder: Finder) -> None:
    steps.solve([finder.twins(_twins) for _ in range(3)], _explain)


def gin_cards_in(view: View) -> str:
    """Says what would give gin after the discard of the rules of thumb."""
    cards = gin_cards_after(view, thrown_in(view))
    if len(cards) > LONGEST_LIST:
        return f"Any of {spelled(len(cards))} live cards would then give you gin."
    return f"{named(cards, 'or')} would then give you gin."


def most_gin_cards(view: View) -> int:
    return max(len(gin_cards_after(view, card)) for card in view.discard_options())


def _is_too_late(view: View) -> bool:
    return (
        may_knock(view)
        and not isinstance(by_the_rules(view), Knock)
        and most_gin_cards(view) < club.GIN_CARDS_TO_PLAY_ON
    )


def _twins(view: View) -> Iterator[Twins]:
    """The first has the gin cards to play on, and the second hasn't."""
    is_early = view.stock_count > club.LATE_STOCK
    if is_early and may_knock(view) and len(gin_cards_after(view, thrown_in(view))) >= club.GIN_CARDS_TO_PLAY_ON:
        for twin in replacements(view, facts.dealt_or_drawn(view)):
            if (
                may_knock(twin)
                and isinstance(by_the_rules(twin), Knock)
                and most_gin_cards(twin) < club.GIN_CARDS_TO_PLAY_ON
            ):
                yield Twins(view, twin)


def _explain(view: View, _twin: View) -> str:
    if not isinstance(by_the_rules(view), Knock):
        return f"{gin_cards_in(view)} That is worth waiting for."
    few = ("No draw", "Only one card", "Only two cards")[most_gin_cards(view)]
    return f"{few} could give you gin, and their deadwood falls with every turn. Take the points now."
