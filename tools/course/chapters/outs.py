"""Counting outs."""

from collections.abc import Iterator

from gin_rummy import Card, CardSet, Discard, Match, Phase, View
from gin_rummy.engine.draws import draws_to, meld_makers
from gin_rummy.explain.facts import relatives
from gin_rummy.explain.wording import counted, spelled
from gin_rummy.game.puzzles import Answer, answer_of
from tools.course import club, facts
from tools.course.facts import count_after, loose_cards, named, outs_after, thrown_in
from tools.course.finding import Finder, Twins, by_the_rules, replacements
from tools.course.steps import Pick, Steps, exchanged

SUMMARY = "Which cards are worth keeping, and which only seem so"
RULE = "Keep the hand with the least deadwood, after taking off two points for each live out."
LIMIT = "Late in a hand there are few draws left, so outs count for less and a low count for more."
_CHOICES = 6


def teach(steps: Steps, finder: Finder) -> View:
    view, question = finder.find(_outs_to_pick).view, finder.find(_outs_to_pick)
    out = min(draws_to(view.cards, view.unseen_cards).new_meld_cards)
    pair = facts.partners(out, view.cards)
    caption = f"An out is a card that would meld if you drew it. {out.label} is one, as it would join {named(pair)}."
    steps.say(view, "Outs", caption, pair)
    dead = min(_dead_outs(view))
    pair = facts.partners(dead, view.cards)
    caption = f"{dead.label} would join {named(pair)}, but it is buried in the discards. Only an unseen out is live."
    steps.say(view, "Live and dead", caption, pair)
    steps.pick("Try it", question)

    view, twin = finder.twins(_twins)
    best, highest = thrown_in(view), thrown_in(twin)
    more = outs_after(view, best) - outs_after(view, highest)
    caption = f"It is tempting to throw {highest.label}, your highest. But you would lose {named(more)} as outs."
    steps.say(view, "Points or outs?", caption, [highest])
    steps.say(view, "An out is worth two points", _explain(view, twin), [best])
    new, old = exchanged(twin, view)
    steps.say(twin, f"Now {new.label} for {old.label}", _explain(twin, view), [highest])
    return twin


def practise(steps: Steps, finder: Finder) -> None:
    steps.pick("Count the outs", finder.find(_outs_to_pick))
    steps.solve([finder.twins(_twins) for _ in range(3)], _explain)


def _dead_outs(view: View) -> CardSet:
    return draws_to(view.cards, view.pile_cards).outs


def _outs_to_pick(match: Match) -> Pick | None:
    view = match.view()
    makers = CardSet.from_mask(meld_makers(view.cards.mask))
    if view.phase is not Phase.DRAW or makers & (view.known_cards | view.discard_pile[-1]):
        return None
    draws, dead = draws_to(view.cards, view.unseen_cards), _dead_outs(view)
    near = [card for card in view.unseen_cards - makers if relatives(card, loose_cards(view))]
    is_plain = all(facts.partners(card, view.cards) <= loose_cards(view) for card in dead | draws.new_meld_cards)
    if not (is_plain and draws.new_meld_cards and dead and 3 <= len(draws.outs) < _CHOICES - len(dead)):
        return None
    choices = CardSet([*draws.outs, *dead, *near][:_CHOICES])
    are_gone = "it is" if len(dead) == 1 else "they are"
    why = f"You have {spelled(len(draws.outs))}: {named(draws.outs)}."
    why += f" You could have used {named(dead)} too, but {are_gone} dead."
    notes = {card: "live" if card in draws.outs else "dead" if card in dead else "no meld" for card in choices}
    return Pick(view, "Which of these are live outs for you? Press each one.", choices, draws.outs, why, notes)


def _twins(view: View) -> Iterator[Twins]:
    """In the first a high card is kept for its outs. In the second its partner is another card."""
    if not facts.is_plain_discard(view) or answer_of(view, by_the_rules(view)) is not Answer.OTHER_CARD:
        return
    best = thrown_in(view)
    highest, *tied = (card for card in view.discard_options() if answer_of(view, Discard(card)) is Answer.HIGHEST)
    is_about_safety = relatives(highest, view.known_cards) or relatives(best, view.known_cards)
    if tied or is_about_safety or highest.points <= best.points or not _is_well_ahead(view, best, highest):
        return
    partners = relatives(highest, loose_cards(view) & facts.dealt_or_drawn(view)) - best
    for twin in replacements(view, partners):
        is_alike = twin.cards - loose_cards(twin) == view.cards - loose_cards(view) and facts.is_plain_discard(twin)
        is_opposite = is_alike and thrown_in(twin) is highest and answer_of(twin, Discard(highest)) is Answer.HIGHEST
        if is_opposite and _is_well_ahead(twin, highest, best):
            yield Twins(view, twin)


def _is_well_ahead(view: View, card: Card, rival: Card) -> bool:
    return count_after(view, card) + club.POINTS_AN_OUT <= count_after(view, rival)


def _explain(view: View, twin: View) -> str:
    def leaves(card: Card) -> str:
        outs = counted(len(outs_after(view, card)), "out")
        return (
            f"{card.label} leaves {view.discard_options()[card]} deadwood and {outs}: call it {count_after(view, card)}"
        )

    return f"Throwing {leaves(thrown_in(view))}. Throwing {leaves(thrown_in(twin))}."
