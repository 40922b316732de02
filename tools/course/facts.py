"""What a player can count in a position, as the chapters quote it."""

from collections.abc import Iterable

from gin_rummy import Card, CardSet, Draw, Phase, Source, View
from gin_rummy.engine.draws import draws_to
from gin_rummy.engine.melds import best_layout, meld_with
from gin_rummy.engine.showdown import KNOCK_LIMIT
from gin_rummy.explain.wording import by_rank, listed
from tools.course import club
from tools.course.finding import by_the_rules


def named(cards: Iterable[Card], last_link: str = "and") -> str:
    return listed(by_rank(cards), last_link)


def thrown_in(view: View) -> Card:
    """Gives the card that the rules of thumb throw."""
    move = by_the_rules(view)
    assert not isinstance(move, Draw)
    return move.card


def loose_cards(view: View) -> CardSet:
    return best_layout(view.cards).deadwood_cards


def dealt_or_drawn(view: View) -> CardSet:
    """Gives the cards that never lay on the pile, so that exchanging one leaves the play as it was."""
    taken = CardSet(card for _, move, card in view.history if card and move == Draw(Source.UPCARD))
    return view.cards - taken


def partners(card: Card, cards: CardSet) -> CardSet:
    return (meld_with(card, cards | card) or CardSet()) - card


def least_left(view: View) -> int:
    return min(view.discard_options().values())


def is_plain_discard(view: View) -> bool:
    return view.phase is Phase.DISCARD and least_left(view) > KNOCK_LIMIT


def may_knock(view: View) -> bool:
    """Tells whether there is a knock short of gin, with only one way to declare it."""
    if view.phase is not Phase.DISCARD or not 0 < least_left(view) <= KNOCK_LIMIT:
        return False
    options = view.knock_options()
    return sum(option.discard is options[0].discard for option in options) == 1


def outs_after(view: View, discard: Card) -> CardSet:
    return draws_to(view.cards - discard, view.unseen_cards).outs


def gin_cards_after(view: View, discard: Card) -> CardSet:
    return draws_to(view.cards - discard, view.unseen_cards).gin_cards


def count_after(view: View, discard: Card) -> int:
    """Gives the deadwood that a discard leaves, less what the first rule of thumb allows for its outs."""
    return view.discard_options()[discard] - club.POINTS_AN_OUT * len(outs_after(view, discard))


def ways_of(view: View, card: Card) -> int:
    return club.ways(card.index, view.unseen_cards.mask, view.known_cards.mask)
