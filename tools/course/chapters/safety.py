"""Safe discards, and reading their hand."""

from collections.abc import Iterator

from gin_rummy import Card, CardSet, Match, Phase, Position, Seat, View, examine
from gin_rummy.explain.danger import refused_by_them
from gin_rummy.explain.facts import relatives, trios_with
from gin_rummy.explain.wording import meld_name, percent
from tools.course import club, facts
from tools.course.facts import count_after, loose_cards, named, thrown_in, ways_of
from tools.course.finding import OPPONENT, Finder, Twins, replacements
from tools.course.steps import Pick, Steps, exchanged

SUMMARY = "Read their hand from their play, and don’t feed it"
RULE = "Of two equal discards, throw the one with fewer ways to meld. A way that uses their pickup counts as three."
LIMIT = "Safety settles close choices. Don’t break up a good hand of your own to starve theirs."
LIKELY, UNLIKELY = 0.6, 0.15
"""The coach's chances for the cards that are to be picked, and for the others."""
_CHOICES = 6


def teach(steps: Steps, finder: Finder) -> View:
    shown, question = finder.find(_hand_to_read), finder.find(_hand_to_read)
    view, (taken,) = shown.view, shown.view.known_cards
    caption = "A sound player takes a card to meld it, so they hold two that go with it, in a set or a run."
    steps.say(view, "A pickup talks", f"Careful took {taken.label}. {caption}")
    steps.say(view, "Rule out what you can see", f"Look through your hand and the discards. {_deduction(view)}")
    thrown = named(list(refused_by_them(view)[0])[:3])
    caption = f"They threw {thrown}. People throw what doesn’t fit, so cards near those are less likely to be theirs."
    steps.say(view, "So does a discard", caption)
    steps.pick("Try it", question)

    view, twin = finder.twins(_twins)
    best, other = thrown_in(view), thrown_in(twin)
    caption = "A discard has up to six ways to meld: three in sets, three in runs. Cards in sight rule some out."
    steps.say(view, "Count the ways", caption, [best, other])
    for shown_view, rival, title in ((view, twin, "Their pickup counts triple"), (twin, view, "Another pickup")):
        notes = {card: str(ways_of(shown_view, card)) for card in (best, other)}
        steps.say(shown_view, title, _explain(shown_view, rival), [thrown_in(shown_view)], notes)
    return twin


def practise(steps: Steps, finder: Finder) -> None:
    for _ in range(2):
        steps.pick("Read their hand", finder.find(_hand_to_read))
    steps.solve([finder.twins(_twins) for _ in range(3)], _explain)


def _deduction(view: View) -> str:
    (taken,) = view.known_cards
    (meld,) = trios_with(taken, view.unseen_cards)
    return f"The only meld still open to {taken.label} was {meld_name(meld)}."


def _hand_to_read(match: Match) -> Pick | None:
    """They have taken one card, and the cards in sight leave it one way to meld."""
    view, their_hand = match.view(), match.hand.cards[Seat.SECOND]
    if view.phase is not Phase.DRAW or len(view.known_cards) != 1:
        return None
    (taken,) = view.known_cards
    melds, thrown = trios_with(taken, view.unseen_cards), refused_by_them(view)[0]
    if len(melds) != 1 or not melds[0] <= their_hand or len(relatives(taken, view.unseen_cards)) < 4:
        return None
    answer, beliefs = melds[0] - taken, examine(Position.of(view, OPPONENT)).beliefs
    unlikely = CardSet(card for card in view.unseen_cards - their_hand if beliefs[card] <= UNLIKELY)
    decoys = relatives(taken, unlikely)
    others = [*decoys, *(card for card in unlikely - decoys if relatives(card, thrown))]
    if min(beliefs[card] for card in answer) < LIKELY or not decoys or len(answer) + len(others) < _CHOICES:
        return None
    choices = CardSet([*answer, *others][:_CHOICES])
    question = f"Careful took {taken.label}. They hold two of these cards: press the two."
    why = f"{_deduction(view)} The figures are the coach’s chances, and their real hand is face up."
    notes = {card: percent(beliefs[card]).replace("under ", "<").replace("over ", ">") for card in choices}
    return Pick(view, question, choices, answer, why, notes, their_hand)


def _twins(view: View) -> Iterator[Twins]:
    """Two discards are equal but for their danger. Their pickup points to one, and then to the other."""
    if not facts.is_plain_discard(view) or len(view.known_cards) != 1:
        return
    best = thrown_in(view)
    for rival in loose_cards(view) - best:
        is_equal = rival is not view.locked_card and count_after(view, rival) == count_after(view, best)
        if is_equal and relatives(rival, view.known_cards) and _is_much_safer(view, best, rival):
            for twin in replacements(view, view.known_cards, relatives(best, view.unseen_cards)):
                is_opposite = thrown_in(twin) is rival and _is_much_safer(twin, rival, best)
                if is_opposite and rival.rank != best.rank and count_after(twin, rival) == count_after(twin, best):
                    yield Twins(view, twin)


def _is_much_safer(view: View, card: Card, rival: Card) -> bool:
    return ways_of(view, card) + club.WAYS_A_PICKUP <= ways_of(view, rival)


def _explain(view: View, twin: View) -> str:
    best, rival, (taken, _) = thrown_in(view), thrown_in(twin), exchanged(view, twin)
    few = f"only {ways_of(view, best)}" if ways_of(view, best) else "none"
    ways = f"{rival.label} counts {ways_of(view, rival)} ways to meld, and {best.label} has {few}"
    return f"{named([best, rival])} cost you the same. They took {taken.label}, so {ways}."
