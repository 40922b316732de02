"""The upcard."""

from collections.abc import Iterator
from functools import partial

from gin_rummy import CardSet, Phase, View, deadwood
from gin_rummy.engine.draws import draws_to, meld_makers
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.explain.facts import relatives
from gin_rummy.explain.wording import meld_name, spelled
from gin_rummy.opponents.plain_moves import TAKE_UPCARD, deadwood_with_upcard, upcard_meld
from tools.course import facts
from tools.course.facts import loose_cards, named
from tools.course.finding import Finder, Twins, by_the_rules, replacements
from tools.course.steps import Steps

SUMMARY = "When a card that you can see beats one that you can’t"
RULE = "Take the upcard only when it melds. Leave one that merely trims your deadwood, or makes a pair."
LIMIT = "A hand with hardly any outs is the exception: there an upcard that adds three or more is worth taking."
_TEMPTING_SAVING = 4


def teach(steps: Steps, finder: Finder) -> View:
    view, twin = finder.twins(partial(_twins, is_low=True))
    sure, low = twin.discard_pile[-1], view.discard_pile[-1]
    pair, odds = facts.partners(sure, twin.cards), f"{len(_outs(twin))} of the {len(twin.unseen_cards)} unseen cards"
    steps.say(twin, "A sure thing", f"{sure.label} melds with {named(pair)}, so take it. Only {odds} would meld.", pair)
    cut = f"from {deadwood(view.cards)} to {deadwood_with_upcard(view)}"
    caption = f"It melds with nothing, but it tempts: swapping it for a high card would cut your deadwood {cut}."
    steps.say(view, f"Now it is {low.label}", caption)
    caption = f"The stock may bring any of {spelled(len(_outs(view)))} outs, and often a low card anyway."
    steps.say(view, "It costs a draw", f"You get one draw a turn, and melds win hands. {caption}")
    caption = "They see what you take, and will hold back the cards that go with it. The stock tells them nothing."
    steps.say(view, "It gives you away", caption)
    return view


def practise(steps: Steps, finder: Finder) -> None:
    steps.solve([finder.twins(partial(_twins, is_low=is_low)) for is_low in (True, False, False)], _explain)


def _outs(view: View) -> CardSet:
    return draws_to(view.cards, view.unseen_cards).outs


def _twins(view: View, is_low: bool) -> Iterator[Twins]:
    """In the first the upcard tempts, by being low or by going with a card. In the second it melds."""
    if view.phase is not Phase.DRAW or meld_makers(view.cards.mask) & (upcard := view.discard_pile[-1]).bit:
        return
    saving = deadwood(view.cards) - deadwood_with_upcard(view)
    tempts = saving >= _TEMPTING_SAVING if is_low else saving >= 0 and relatives(upcard, loose_cards(view))
    if not tempts or deadwood_with_upcard(view) <= KNOCK_LIMIT:
        return
    if is_low:
        twins = replacements(view, [upcard], draws_to(view.cards, view.unseen_cards).new_meld_cards)
    else:
        strays = (card for card in loose_cards(view) & facts.dealt_or_drawn(view) if not relatives(card, view.cards))
        twins = replacements(view, strays, relatives(upcard, view.unseen_cards))
    for twin in twins:
        is_alike = twin.cards - loose_cards(twin) == view.cards - loose_cards(view)
        if is_alike and by_the_rules(twin) == TAKE_UPCARD and upcard_meld(twin):
            yield Twins(view, twin)


def _explain(view: View, _twin: View) -> str:
    upcard = view.discard_pile[-1]
    if meld := upcard_meld(view):
        cut = f"from {deadwood(view.cards)} to {deadwood_with_upcard(view)}"
        return f"It makes {meld_name(meld)}, and cuts your deadwood {cut}."
    return f"{upcard.label} melds with nothing yet, and the stock may bring any of {spelled(len(_outs(view)))} outs."
